"""Which parts of the table are taken, as bits of one integer.

A tile is 4 cells by 2, and coordinates here count cells. A `Mask` is a set of cells near a point,
so that one `&` with the table as seen from that point tests a whole shape.
"""

from __future__ import annotations

Rect = tuple[int, int, int, int]
"""Left, top, right, bottom."""
Mask = int

SIGHT = 28
"""How far a mask reaches from its point."""
# On a table wider than this, rows run into each other: free cells look taken, never the reverse.
_STRIDE = 224


def mask_of(*rects: Rect) -> Mask:
    mask = 0
    for left, top, right, bottom in rects:
        start, stop = max(left, -SIGHT) + SIGHT, min(right, SIGHT) + SIGHT
        row = (1 << max(start, stop)) - (1 << start)
        for y in range(max(top, -SIGHT) + SIGHT, min(bottom, SIGHT) + SIGHT):
            mask |= row << y * _STRIDE
    return mask


class Felt:
    """Solid cells hold a tile or the room kept for one. Wanted cells are in an open end's way."""

    __slots__ = ("_ones", "_origin", "_solid", "_twos")

    def __init__(self) -> None:
        self._origin = 0
        self._solid = 0
        # Several ends can want one cell, so these two count them, modulo four.
        self._ones = 0
        self._twos = 0

    def seen_from(self, x: int, y: int) -> tuple[Mask, Mask]:
        """The solid cells and the wanted ones."""
        shift = self._shift_to(x, y)
        return self._solid >> shift, (self._ones | self._twos) >> shift

    def add(self, x: int, y: int, solid: Mask, wanted: Mask = 0) -> None:
        shift = self._shift_to(x, y)
        self._solid |= solid << shift
        if wanted:
            wanted <<= shift
            self._twos ^= self._ones & wanted
            self._ones ^= wanted

    def remove(self, x: int, y: int, solid: Mask, wanted: Mask = 0) -> None:
        """Take back an `add`."""
        shift = self._shift_to(x, y)
        self._solid ^= solid << shift
        if wanted:
            wanted <<= shift
            self._ones ^= wanted
            self._twos ^= self._ones & wanted

    def _shift_to(self, x: int, y: int) -> int:
        shift = self._origin + y * _STRIDE + x
        if shift >= 0:
            return shift
        self._origin -= shift
        self._solid <<= -shift
        self._ones <<= -shift
        self._twos <<= -shift
        return 0
