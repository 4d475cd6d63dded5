"""Open ends as integers: free arms, then free sides, then the oriented tile.

An ordinary tile has one free side. A double has as many as it still takes tiles (its toes, in
Chicken Foot), and a spinner two arms as well, which open once its sides are covered.
"""

from typing import Final

from mypy_extensions import i64

SIDE: Final = 0x100
ARM: Final = 0x1000


def end_tile(end: i64) -> i64:
    return end & 255


def free_sides(end: i64) -> i64:
    return end >> 8 & 15


def free_arms(end: i64) -> i64:
    return end >> 12


def openings(end: i64) -> i64:
    """How many tiles could be laid against this end as it stands."""
    return free_sides(end) if free_sides(end) else free_arms(end)


def unopened_arms(end: i64) -> i64:
    return free_arms(end) if free_sides(end) else i64(0)


def covered_once(end: i64) -> i64:
    return end - (SIDE if free_sides(end) else ARM)


def is_closed(end: i64) -> bool:
    return end < SIDE


def count_of(end: i64) -> i64:
    """What an end adds to the count when scoring fives."""
    if not free_sides(end):
        return 0
    number = end & 15
    return 2 * number if end >> 4 & 15 == number else number
