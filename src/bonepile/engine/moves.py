"""Moves as integers: the kind, then the place (an end or a train), then the oriented tile.

The low byte of a play is its tile, so the functions of `tiles` read a play as they read a tile.
"""

from typing import Final

from mypy_extensions import i64

ON_END: Final = 0x00000
ON_TRAIN: Final = 0x10000
LEAD: Final = 0x20000
DRAW: Final = 0x30000
PASS: Final = 0x40000
STOP: Final = 0x50000

MEXICAN: Final = 10
"""The Mexican train's place. A player's train has the number of their seat."""


def on_end(tile: i64, end: i64) -> i64:
    """Lay an oriented tile against `end`, an oriented tile on the table."""
    return ON_END | (end & 255) << 8 | tile


def on_train(tile: i64, train: i64) -> i64:
    return ON_TRAIN | train << 8 | tile


def kind_of(move: i64) -> i64:
    return move & 0xF0000


def place_of(move: i64) -> i64:
    return move >> 8 & 255


def lays_tile(move: i64) -> bool:
    return move < DRAW
