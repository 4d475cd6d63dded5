"""A tile, as programs see it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple, Self

from bonepile.engine.tiles import first_half, last_half


class _Halves(NamedTuple):
    high: int
    low: int


class Tile(_Halves):
    """A domino. `Tile(4, 6) == Tile(6, 4)`, and `str(tile)` is its notation, `6-4`."""

    __slots__ = ()

    def __new__(cls, high: int, low: int) -> Self:
        return super().__new__(cls, max(high, low), min(high, low))

    @property
    def weight(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"<Tile {self}>"


_TILES = tuple(Tile(first_half(code), last_half(code)) for code in range(256))
tile_text = {tile: str(tile) for tile in _TILES}.__getitem__
"""`str(tile)`, several times as fast."""


def tile_of(code: int) -> Tile:
    """The tile of an engine code, whichever way round that is."""
    return _TILES[code & 255]


def tiles_of(codes: Iterable[int]) -> tuple[Tile, ...]:
    """Tiles in the order of a hand: highest first."""
    return tuple([_TILES[code] for code in sorted(codes, reverse=True)])


@cache
def oriented_text(code: int) -> str:
    return f"{first_half(code)}-{last_half(code)}"
