"""When two plays come to the same thing."""

from bonepile.engine.ends import count_of, openings, unopened_arms
from bonepile.engine.moves import ON_END, kind_of
from bonepile.engine.opening import copy_table
from bonepile.engine.table import Table
from bonepile.engine.tiles import last_half, upright


def outcome_of(table: Table, move: int) -> tuple[int, ...]:
    """A key that is equal for moves of one tile that leave the same position.

    That is: the same open numbers, unopened arms and count of fives, and the same train.
    """
    if kind_of(move) != ON_END:
        return (move,)
    after = copy_table(table)
    after.apply(move)
    ends: list[int] = [after.ends[index] for index in range(after.end_count)]
    key: list[int] = [upright(move), 0]
    key += [0] * (2 * table.numbers)
    for end in ends:
        key[1] += count_of(end) if table.scores_fives else 0
        key[2 + last_half(end)] += openings(end)
        key[2 + table.numbers + last_half(end)] += unopened_arms(end)
    return tuple(key)


def distinct_moves(table: Table, moves: list[int]) -> list[int]:
    """The first of each group of moves that leave the same position."""
    first: dict[tuple[int, ...], int] = {}
    for move in moves:
        first.setdefault(outcome_of(table, move), move)
    return list(first.values())
