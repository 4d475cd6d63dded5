"""From what was typed to the one legal move that it means."""

from __future__ import annotations

from bonepile.engine import moves
from bonepile.engine.board import Board
from bonepile.engine.position import distinct_moves
from bonepile.engine.tiles import UNKNOWN, is_double, is_matador, last_half, upright
from bonepile.errors import AmbiguousMoveError, NotationError
from bonepile.game import refusals
from bonepile.game.board_parts import ends_of
from bonepile.game.move import Move, move_of, move_text, train_name
from bonepile.game.notation.parsing import OWN_TRAIN, TypedMove, read_move
from bonepile.game.tabletop import End
from bonepile.game.tile import tile_of
from bonepile.i18n import msg, one_of


def find_move(board: Board, given: Move | str) -> int:
    """The legal move of the seat on turn that `given` means. Raises the reason if there is none."""
    for move in board.legal():
        if move_text(move) == given:  # As programs and pages send it, with nothing to parse.
            return move
    typed = typed_move(board, given)
    if typed.word == moves.DRAW and typed.tile != UNKNOWN:
        raise NotationError(
            msg("A draw names its tile only in a report of a real table. Here, just write draw."),
            "named-draw",
        )
    if isinstance(given, Move) and given.kind == "lead" and board.end_count and not board.ending:
        raise refusals.already_led()  # Its text would read as the short form of a play.
    return resolve(board, typed)


def typed_move(board: Board, given: object) -> TypedMove:
    typed = read_move(str(given) if isinstance(given, Move) else given, board.max_pip)
    return typed._replace(train=board.turn) if typed.train == OWN_TRAIN else typed


def resolve(board: Board, typed: TypedMove) -> int:
    if board.ending:
        raise refusals.hand_is_over()
    legal = board.legal()
    if typed.word != UNKNOWN:
        if typed.word not in legal:
            raise refusals.of_word(board, typed.word)
        return typed.word
    if not board.holds_tile(board.turn, typed.tile):
        raise refusals.of_absent_tile(board, typed.tile)
    plays = [
        move for move in legal if moves.lays_tile(move) and upright(move) == upright(typed.tile)
    ]
    if moves.kind_of(legal[0]) == moves.LEAD:
        if typed.names_a_place or not plays:
            raise refusals.of_lead(typed, legal)
        return plays[0]
    if (exact := _as_written(typed)) in plays:
        return exact
    named = _named_ends(board, typed)
    names = {end.name for end in named}
    plays = [move for move in plays if move_of(move).end in names]
    if not plays:
        raise refusals.of_placement(board, tile_of(typed.tile), named)
    if typed.names_a_place and is_matador(typed.tile, board.join_sum):
        plays = [move for move in plays if move & 255 == typed.tile]
    return _only_reading(board, typed, plays)


def _as_written(typed: TypedMove) -> int:
    if typed.train != UNKNOWN:
        return moves.on_train(typed.tile, typed.train)
    return UNKNOWN if typed.end == UNKNOWN else moves.on_end(typed.tile, typed.end)


def _named_ends(board: Board, typed: TypedMove) -> list[End]:
    ends = ends_of(board)
    if typed.train != UNKNOWN:
        named = [end for end in ends if end.name == train_name(typed.train)]
    elif typed.number != UNKNOWN:
        named = [end for end in ends if end.number == typed.number]
    elif typed.end != UNKNOWN:
        wanted = (tile_of(typed.end), last_half(typed.end))
        named = [end for end in ends if (end.tile, end.number) == wanted]
    else:
        return list(ends)
    if not named:
        raise refusals.of_missing_end(board, typed)
    return named


def _only_reading(board: Board, typed: TypedMove, plays: list[int]) -> int:
    if len(plays) == 1 or len(distinct_moves(board, plays)) == 1:
        return plays[0]
    choices = [move_text(move) for move in plays]
    tile = tile_of(typed.tile)
    turns = is_matador(typed.tile, board.join_sum) and not is_double(typed.tile)
    if turns and not typed.names_a_place:
        why = msg(
            "{tile} is a matador, so say where it goes and which way round (outer half second): "
            "{choices}."
        )
    else:
        why = msg("{tile} fits in more than one place: {choices}.")
    raise AmbiguousMoveError(why.filled(tile=tile, choices=one_of(choices)), choices)
