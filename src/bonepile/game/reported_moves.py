"""A game at a real table, as one of its players reports it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from bonepile.engine import moves
from bonepile.engine.board import Board
from bonepile.engine.opening import Opening, copy_board
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import UNKNOWN, is_double, lead_rank, upright
from bonepile.errors import BonepileError, IllegalMoveError, NotationError
from bonepile.game import refusals
from bonepile.game.deal import check_dealable, read_hand
from bonepile.game.notation.parsing import TypedMove, split_moves
from bonepile.game.notation.resolving import resolve, typed_move
from bonepile.game.phrases import quoted
from bonepile.game.tile import tile_of
from bonepile.i18n import msg


def first_sight(rules: Rules, opening: Opening, seat: int | None, hand: object) -> Sight:
    """What a seat knows before the first move. A spectator has no hand."""
    dealt = [] if seat is None else read_hand(rules, hand, seat, opening.setup)
    check_dealable(rules, opening.hand_number, dealt, opening.setup)
    return Sight(rules, opening, seat, tuple(sorted(dealt)), (), ())


def after_report(sight: Sight, reported: object) -> Sight:
    """What the seat has seen once these moves are made. Each is checked as far as it can be."""
    if isinstance(reported, str):
        reported = split_moves(reported, sight.rules.max_pip)
    if not isinstance(reported, Iterable):
        raise NotationError(
            msg("Expected a list of moves, not {given}.", given=quoted(reported)), "bad-move"
        )
    board = sight.board()
    made, drawn = list(sight.moves), list(sight.drawn)
    for number, given in enumerate(reported, 1):
        try:
            typed = typed_move(board, given)
            move = _checked_move(board, sight.seat, typed)
        except BonepileError as error:
            error.cause = error.args[0]
            error.args = (
                msg(
                    "Move {number} ({move}): {cause}",
                    number=number,
                    move=quoted(str(given)),
                    cause=error.cause,
                ),
            )
            raise
        if move == moves.DRAW and board.turn == sight.seat:
            drawn.append((made.count(moves.DRAW), upright(typed.tile)))
            board.deal[board.next_draw] = upright(typed.tile)
        made.append(move)
        board.apply(move)
    return replace(sight, moves=tuple(made), drawn=tuple(drawn))


def _checked_move(board: Board, seat: int | None, typed: TypedMove) -> int:
    if board.ending:
        raise refusals.hand_is_over()
    if board.turn != seat:
        return _move_of_another(board, seat, typed)
    move = resolve(board, typed)
    if move == moves.DRAW:
        if typed.tile == UNKNOWN:
            raise NotationError(
                msg("Your own draw names its tile, as in draw=6-4."), "unnamed-draw"
            )
        _check_unseen(board, seat, typed.tile)
    return move


def _move_of_another(board: Board, seat: int | None, typed: TypedMove) -> int:
    """Check the move on a board where its maker holds just the tile that it needs."""
    supposed = copy_board(board)
    if typed.word == UNKNOWN:
        _check_unseen(board, seat, typed.tile)
        if not board.tile_counts[board.turn]:
            raise IllegalMoveError(msg("That player has no tile left to lay."), "not-in-hand")
        supposed.reveal(board.turn, upright(typed.tile))
    elif typed.tile != UNKNOWN:
        raise NotationError(
            msg("It is another player's turn, and their draws are hidden: just write draw."),
            "named-draw",
        )
    elif not (board.end_count or (board.may_pass_lead and typed.word == moves.PASS)):
        raise refusals.must_lead()
    move = resolve(supposed, typed)
    if moves.kind_of(move) == moves.LEAD and board.must_lead_double and seat is not None:
        best = max(board.hand_of(seat), key=lead_rank)
        if is_double(best) and lead_rank(best) > lead_rank(move & 255):
            raise IllegalMoveError(
                msg("The highest double must be led, and you hold {tile}.", tile=tile_of(best)),
                "must-lead-double",
            )
    return move


def _check_unseen(board: Board, seat: int | None, tile: int) -> None:
    if board.is_laid(tile):
        raise refusals.of_absent_tile(board, tile)
    if seat is not None and board.holds_tile(seat, tile):
        raise IllegalMoveError(
            msg("{tile} is in your own hand.", tile=tile_of(tile)), "in-your-hand"
        )
