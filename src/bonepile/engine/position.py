"""When two plays come to the same thing."""

from bonepile.engine.board import Board
from bonepile.engine.ends import count_of, openings, unopened_arms
from bonepile.engine.moves import ON_END, kind_of
from bonepile.engine.opening import copy_board
from bonepile.engine.tiles import last_half, upright


def move_effect(board: Board, move: int) -> tuple[int, ...]:
    """A key that is equal for moves of one tile that leave the same position.

    That is: the same open numbers, unopened arms and count of fives, and the same train.
    """
    if kind_of(move) != ON_END:
        return (move,)
    after = copy_board(board)
    after.apply(move)
    ends: list[int] = [after.ends[index] for index in range(after.end_count)]
    key: list[int] = [upright(move), 0]
    key += [0] * (2 * board.numbers)
    for end in ends:
        key[1] += count_of(end) if board.scores_fives else 0
        key[2 + last_half(end)] += openings(end)
        key[2 + board.numbers + last_half(end)] += unopened_arms(end)
    return tuple(key)


def distinct_moves(board: Board, moves: list[int]) -> list[int]:
    """The first of each group of moves that leave the same position."""
    first: dict[tuple[int, ...], int] = {}
    for move in moves:
        first.setdefault(move_effect(board, move), move)
    return list(first.values())
