"""A game at a real table, as one of its players reports it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bonepile.engine import moves
from bonepile.engine.board import UNLIMITED, Board
from bonepile.engine.opening import Opening, copy_board
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import UNKNOWN, is_double, lead_rank, upright
from bonepile.errors import BonepileError, IllegalMoveError, NotationError, RulesError
from bonepile.game import refusals
from bonepile.game.deal import check_dealable, read_hand
from bonepile.game.notation.parsing import TypedMove, split_moves
from bonepile.game.notation.resolving import resolve, typed_move
from bonepile.game.numbers import check_seat, whole_number
from bonepile.game.options import check_rules
from bonepile.game.phrases import quoted
from bonepile.game.tile import tile_of


def sight_from_report(
    rules: Rules,
    hand: object,
    reported: Iterable[object],
    seat: int,
    leader: int,
    hand_number: int,
    scores: Sequence[int] | None,
) -> Sight:
    seat = check_seat(check_rules(rules), seat)
    opening = checked_opening(rules, hand_number, leader, scores)
    dealt = read_hand(rules, seat, hand)
    check_dealable(rules, opening.hand_number, dealt)
    sight = Sight(rules, opening, seat, tuple(sorted(dealt)), (), ())
    if isinstance(reported, str):
        reported = split_moves(reported)
    elif not isinstance(reported, Iterable):
        raise NotationError(f"Expected a list of moves, not {quoted(reported)}.", "bad-move")
    for number, given in enumerate(reported, 1):
        try:
            sight = _after(sight, seat, given)
        except BonepileError as error:
            error.args = (f"Move {number} ({quoted(str(given))}): {error}",)
            raise
    return sight


def checked_opening(
    rules: Rules, hand_number: int, leader: int, scores: Sequence[int] | None
) -> Opening:
    return Opening(
        _checked_hand_number(rules, hand_number),
        check_seat(rules, leader, "leader"),
        _checked_scores(rules, scores),
    )


def _checked_hand_number(rules: Rules, given: object) -> int:
    number = whole_number(given)
    limit = rules.rounds or UNLIMITED
    if number is None or not 0 <= number < limit:
        accepted = f"0 to {limit - 1}" if rules.rounds else "0 or more"
        raise RulesError(f"hand_number must be {accepted}, not {quoted(given)}.", "bad-hand-number")
    return number


def _checked_scores(rules: Rules, given: Sequence[int] | None) -> tuple[int, ...]:
    if given is None:
        return (0,) * rules.players
    limit = min(rules.target or UNLIMITED, UNLIMITED)
    numbers = list(map(whole_number, given)) if isinstance(given, Iterable) else []
    scores = [n for n in numbers if n is not None and 0 <= n < limit]
    if not len(scores) == len(numbers) == rules.players:
        raise RulesError(
            f"scores must be {rules.players} numbers from 0 up, each below any target.",
            "bad-scores",
        )
    if any(scores[side[0]] != scores[side[-1]] for side in rules.sides):
        raise RulesError("Partners share one score, so give it for both seats.", "bad-scores")
    return tuple(scores)


def _after(sight: Sight, seat: int, given: object) -> Sight:
    board = sight.board()
    typed = typed_move(board, given)
    if board.ending:
        raise refusals.hand_is_over()
    if board.turn != seat:
        return replace(sight, moves=(*sight.moves, _move_of_another(board, seat, typed)))
    move = resolve(board, typed)
    if move == moves.DRAW:
        if typed.tile == UNKNOWN:
            raise NotationError("Your own draw names its tile, as in draw=6-4.", "unnamed-draw")
        _check_unseen(board, seat, typed.tile)
        earlier_draws = sight.moves.count(moves.DRAW)
        sight = replace(sight, drawn=(*sight.drawn, (earlier_draws, upright(typed.tile))))
    return replace(sight, moves=(*sight.moves, move))


def _move_of_another(board: Board, seat: int, typed: TypedMove) -> int:
    """Check the move on a table where its maker holds just the tile that it needs."""
    supposed = copy_board(board)
    if typed.word == UNKNOWN:
        _check_unseen(board, seat, typed.tile)
        supposed.reveal(board.turn, upright(typed.tile))
    elif typed.tile != UNKNOWN:
        raise NotationError(
            f"It is seat {board.turn}'s turn, and their draws are hidden: just write draw.",
            "named-draw",
        )
    elif not board.end_count and not board.is_round_game:
        raise refusals.must_lead()
    move = resolve(supposed, typed)
    if moves.kind_of(move) == moves.LEAD and board.must_lead_double:
        best = max(board.hand_of(seat), key=lead_rank)
        if is_double(best) and lead_rank(best) > lead_rank(move & 255):
            raise IllegalMoveError(
                f"The highest double must be led, and you hold {tile_of(best)}.", "must-lead-double"
            )
    return move


def _check_unseen(board: Board, seat: int, tile: int) -> None:
    if board.is_laid(tile):
        raise refusals.of_absent_tile(board, tile)
    if board.holds_tile(seat, tile):
        raise IllegalMoveError(f"{tile_of(tile)} is in your own hand.", "in-your-hand")
