"""When two positions are the same, and when two plays come to the same thing."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.board import BY_BLOCKER, BY_LEADER, Board
from bonepile.engine.ends import count_of, free_arms, free_sides, openings, unopened_arms
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import ON_END, kind_of
from bonepile.engine.opening import copy_board
from bonepile.engine.rng import Rng, scrambled
from bonepile.engine.tiles import is_double, last_half, upright

_WORD: Final = (1 << 28) - 1


def _random_keys() -> vec[i64]:
    """Of 56 bits, so that the keys of all the ends add up within 63."""
    rng = Rng(0)
    return vec[i64]([rng.below(1 << 28) << 28 | rng.below(1 << 28) for _ in range(512)])


_END_KEYS: Final = _random_keys()


def position_key(board: LineBoard) -> i64:
    """A hash of all that the rest of a hand and its score depend on, but the boneyard's order.

    A new option that adds to a board's state must add to this too.
    """
    keys = _END_KEYS
    key: i64 = 0
    index: i64
    # A sum, because the order of the ends does not matter.
    for index in range(board.end_count):
        end = board.ends[index]
        shape = free_arms(end) << 2 | free_sides(end)
        counts_twice = i64(board.scores_fives and is_double(end))
        key += keys[counts_twice << 8 | shape << 4 | last_half(end)]
    key = scrambled(key) + _state_of_turn(board)
    key = scrambled(key) + (board.lead_bonus_due << 8 | board.next_draw)
    for index in range(board.players * board.numbers):
        key = scrambled(key) + board.holds[index]
    for index in range(board.players):
        key = scrambled(key) + (board.scores[index] & _WORD)
    return scrambled(scrambled(key))


def _state_of_turn(board: LineBoard) -> i64:
    state = board.turn << 4 | board.passes
    state = state << 5 | board.spinners_left
    state = state << 2 | i64(board.can_draw()) << 1 | i64(board.may_pass_lead)
    # Positions that differ only in who led or blocked are one, unless the rules ask.
    if board.blocked_tie == BY_LEADER:
        state |= (board.leader + 1) << 16
    if board.pass_bonus or board.blocked_winner == BY_BLOCKER or board.blocked_tie == BY_BLOCKER:
        state |= (board.blocker + 1) << 20
    return state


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
