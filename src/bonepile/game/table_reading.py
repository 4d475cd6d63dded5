"""The tiles on a table, as somebody lists them who did not see them played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from bonepile.engine import moves
from bonepile.engine.board import Board
from bonepile.engine.opening import Opening, copy_board, engine_tile, open_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, flipped, is_matador, set_size, upright
from bonepile.errors import AmbiguousMoveError, IllegalMoveError, NotationError, RulesError
from bonepile.game.move import Move, move_of
from bonepile.game.notation.parsing import TypedMove, split_moves
from bonepile.game.notation.resolving import resolve, typed_move
from bonepile.game.numbers import check_hand_number
from bonepile.game.phrases import quoted
from bonepile.game.tile import tile_of
from bonepile.i18n import msg

_LONGEST_LIST = 2000


def laid_out(rules: Rules, table: object, hand_number: int = 0) -> list[Move]:
    """The full move of each tile, in an order in which each joins those before it.

    A tile with no place goes on the one listed before it, if its first half joins that. So a
    line can be listed from end to end, as it lies. A tile that joins nothing yet waits its turn.
    """
    opening = Opening(check_hand_number(rules, hand_number), 0, (0,) * rules.players)
    board = open_board(rules, opening, (UNKNOWN,) * set_size(rules.max_pip))
    waiting = _listed_tiles(board, table)
    lies_as_listed = not any(typed.names_a_place for typed in waiting)
    if lies_as_listed and board.join_sum and (line := _from_end_to_end(board, waiting)):
        return list(map(move_of, line))
    laid: list[int] = []
    while waiting:
        faults: dict[TypedMove, IllegalMoveError | AmbiguousMoveError] = {}
        previous = None
        for typed in waiting:
            if is_matador(typed.tile, board.join_sum) and not lies_as_listed:
                previous = None  # It would join anything, so that shows nothing.
            try:
                move = _placed(board, typed, previous)
            except (IllegalMoveError, AmbiguousMoveError) as error:
                faults[typed], previous = error, None
                continue
            board.set_down(move)
            laid.append(move)
            previous = moves.LEAD | typed.tile if moves.kind_of(move) == moves.LEAD else move
        if len(faults) == len(waiting):
            raise _first_fault(faults)
        waiting = list(faults)
    return list(map(move_of, laid))


def _from_end_to_end(empty: Board, listed: Sequence[TypedMove]) -> list[int] | None:
    """A matador joins anything, but only on the side nearer the lead. So the lead must be found."""
    tiles = [typed.tile for typed in listed]
    for lead, first in enumerate(tiles):
        board, laid = copy_board(empty), [moves.LEAD | upright(first)]
        board.set_down(laid[0])
        back = [flipped(tile) for tile in reversed(tiles[: lead + 1])]
        for end, tile in (*pairwise(tiles[lead:]), *pairwise(back)):
            if not _holding(board, tile).allows(move := moves.on_end(tile, end)):
                break
            board.set_down(move)
            laid.append(move)
        else:
            return laid
    return None


def _listed_tiles(board: Board, table: object) -> Sequence[TypedMove]:
    """Draws, passes and a round's engine may be in the list, and add nothing."""
    items = split_moves(table, board.max_pip) if isinstance(table, str) else table
    if not isinstance(items, Iterable):
        raise NotationError(
            msg("Expected a list of moves, not {given}.", given=quoted(table)), "bad-move"
        )
    engine = TypedMove(tile=engine_tile(board.rules, board.hand_number))
    tiles: dict[int, TypedMove] = {}
    for item in islice(items, _LONGEST_LIST):
        typed = typed_move(board, item)
        if typed.word != UNKNOWN or typed == engine:
            continue
        if upright(typed.tile) in tiles or board.is_laid(typed.tile):
            raise RulesError(
                msg("{tile} is on the table twice.", tile=tile_of(typed.tile)), "bad-position"
            )
        tiles[upright(typed.tile)] = typed
    return list(tiles.values())


def _holding(board: Board, tile: int) -> Board:
    """A copy on which the seat on turn has the tile, and may lay it at any end."""
    supposed = copy_board(board)
    supposed.open_every_end()
    supposed.reveal(supposed.turn, upright(tile))
    return supposed


def _placed(board: Board, typed: TypedMove, previous: int | None) -> int:
    supposed = _holding(board, typed.tile)
    if previous is not None and not typed.names_a_place:
        on_train = moves.kind_of(previous) == moves.ON_TRAIN
        place = moves.place_of(previous) if on_train else previous
        following = (moves.on_train if on_train else moves.on_end)(typed.tile, place)
        if supposed.allows(following):
            return following
    return resolve(supposed, typed)


def _first_fault(faults: dict[TypedMove, IllegalMoveError | AmbiguousMoveError]) -> Exception:
    """A tile that is in doubt comes first, since the others may be waiting for it."""
    for error in faults.values():
        if isinstance(error, AmbiguousMoveError):
            return error
    typed, error = next(iter(faults.items()))
    cause = msg(
        "{tile} does not join the rest of the table. {cause}",
        tile=tile_of(typed.tile),
        cause=error.args[0],
    )
    return RulesError(cause, "bad-position")
