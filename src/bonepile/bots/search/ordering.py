"""Which move the solver tries first. It sees every tile, so it can count the replies."""

from typing import Final

from mypy_extensions import i64

from bonepile.engine.bits import bit, bit_count
from bonepile.engine.ends import end_tile
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import lays_tile, place_of
from bonepile.engine.tiles import first_half, is_double, is_matador, last_half, weight

_MOVE_BITS: Final = 20
_FAVOURITE: Final = 100_000
_USUAL: Final = 10_000


def order_moves(board: LineBoard, count: i64, favourite: i64) -> None:
    """Sort `board.moves` by insertion. A move of the oriented tile `favourite` goes first."""
    moves = board.moves
    index: i64
    for index in range(count):
        move = moves[index]
        promise = i64(_FAVOURITE) if move & 255 == favourite else _promise(board, move)
        entry = promise << _MOVE_BITS | move
        at = index
        while at and moves[at - 1] < entry:
            moves[at] = moves[at - 1]
            at -= 1
        moves[at] = entry
    for index in range(count):
        moves[index] &= bit(_MOVE_BITS) - 1


def _promise(board: LineBoard, move: i64) -> i64:
    """Few replies count most: such a move is often best, and is always quick to search."""
    if not lays_tile(move):
        return 0
    following = board.seat_after(board.turn)
    outer = last_half(move)
    promise = _USUAL + weight(move) + 6 * i64(is_double(move))
    promise -= 16 * _answers(board, following, outer)
    promise += 2 * _edge(board, board.answer_to(outer))
    if board.end_count == 2:
        other = last_half(board.ends[i64(end_tile(board.ends[0]) == place_of(move))])
        if other != outer:
            promise -= 16 * _answers(board, following, other)
    if is_matador(move, board.join_sum):
        return promise - 24
    return promise - 4 * _edge(board, first_half(move))


def _answers(board: LineBoard, seat: i64, end_number: i64) -> i64:
    answer = board.answer_to(end_number)
    return bit_count(board.held(seat, answer)) if answer < board.numbers else i64(0)


def _edge(board: LineBoard, number: i64) -> i64:
    """How many more tiles of a number the mover's side holds than the other."""
    if number == board.numbers:
        return 0
    edge: i64 = 0
    seat: i64
    for seat in range(board.players):
        held = bit_count(board.held(seat, number))
        edge += -held if (seat ^ board.turn) & 1 else held
    return edge
