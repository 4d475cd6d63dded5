"""Tiles as integers: one hex digit a half.

A tile's code has its high half first, so codes sort in rising order: 0-0, 1-0, 1-1, 2-0.
A tile on the table is *oriented*: its touching half comes first and its open half last.
"""

from typing import Final

from mypy_extensions import i64

UNKNOWN: Final = -1
"""Stands for a face-down tile on a table that is built from one seat's knowledge."""

TILE_CODES: Final = 256
DOUBLE_RANK: Final = 512


def oriented(first: i64, last: i64) -> i64:
    return first << 4 | last


def first_half(tile: i64) -> i64:
    return tile >> 4 & 15


def last_half(tile: i64) -> i64:
    return tile & 15


def flipped(tile: i64) -> i64:
    return oriented(last_half(tile), first_half(tile))


def upright(tile: i64) -> i64:
    """The code of an oriented tile: high half first."""
    return tile & 255 if first_half(tile) >= last_half(tile) else flipped(tile)


def weight(tile: i64) -> i64:
    return first_half(tile) + last_half(tile)


def is_double(tile: i64) -> bool:
    return first_half(tile) == last_half(tile)


def is_matador(tile: i64, join_sum: i64) -> bool:
    """`join_sum` is what touching halves add up to, or 0 where they match."""
    return join_sum != 0 and (weight(tile) == join_sum or weight(tile) == 0)


def heaviness(tile: i64) -> i64:
    """Orders tile codes by weight, and tiles of one weight by their higher half."""
    return weight(tile) << 4 | first_half(tile)


def lead_rank(tile: i64) -> i64:
    """Orders tile codes by their claim to the lead: any double beats every other tile."""
    return heaviness(tile) + (DOUBLE_RANK if is_double(tile) else 0)


def set_size(max_pip: i64) -> i64:
    return (max_pip + 1) * (max_pip + 2) // 2


def tile_set(max_pip: i64, without: i64 = UNKNOWN) -> list[int]:
    """The codes of a whole set in rising order, less one tile if that is named."""
    tiles: list[int] = []
    high: i64
    low: i64
    for high in range(max_pip + 1):
        for low in range(high + 1):
            if oriented(high, low) != without:
                tiles.append(oriented(high, low))
    return tiles
