"""Sixteen-bit masks, with one bit for each number or seat."""

from typing import Final

from mypy_extensions import i64

# mypyc has no count-trailing-zeros, so a de Bruijn product picks one hex digit of this table.
_DE_BRUIJN: Final = 0x09AF
_POSITIONS: Final = 0x0125396BF48AE7DC


def lowest_bit(mask: i64) -> i64:
    """The position of the lowest set bit of a mask that is not empty."""
    digit: i64 = ((mask & -mask) * _DE_BRUIJN >> 12) & 15
    positions: i64 = _POSITIONS
    return (positions >> (60 - 4 * digit)) & 15


def highest_bit(mask: i64) -> i64:
    mask |= mask >> 1
    mask |= mask >> 2
    mask |= mask >> 4
    return bit_count(mask | mask >> 8) - 1


def bit_count(mask: i64) -> i64:
    mask -= (mask >> 1) & 0x5555
    mask = (mask & 0x3333) + ((mask >> 2) & 0x3333)
    mask = (mask + (mask >> 4)) & 0x0F0F
    return (mask + (mask >> 8)) & 31


def bit(position: i64) -> i64:
    one: i64 = 1
    return one << position


def positions(mask: int) -> tuple[int, ...]:
    return tuple([position for position in range(16) if mask >> position & 1])
