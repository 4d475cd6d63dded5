"""Which parts of the table are taken, as bits of one integer.

A tile is 4 cells by 2, and coordinates here count cells. A `Mask` is a set of cells near a point,
so that one `&` with the table as seen from that point tests a whole shape.
"""

from __future__ import annotations

from typing import Final

Rect = tuple[int, int, int, int]
"""Left, top, right, bottom."""
Mask = int

SIGHT: Final = 28
"""How far a mask reaches from its point."""
# On a table wider than this, rows run into each other: free cells look taken, never the reverse.
_STRIDE: Final = 224


def mask_of(*rects: Rect) -> Mask:
    mask = 0
    for left, top, right, bottom in rects:
        start, stop = max(left, -SIGHT) + SIGHT, min(right, SIGHT) + SIGHT
        row = (1 << max(start, stop)) - (1 << start)
        for y in range(max(top, -SIGHT) + SIGHT, min(bottom, SIGHT) + SIGHT):
            mask |= row << y * _STRIDE
    return mask


class Reservation:
    """Cells, by how strongly they are held."""

    def __init__(self, solid: Mask, needed: Mask = 0, wanted: Mask = 0) -> None:
        self.solid = solid
        """Under a tile, or kept for one."""
        self.needed = needed
        """Where the tiles after an open end's next would lie."""
        self.wanted = wanted
        """In an open end's way further on."""


class Occupancy:
    """Every reservation on the table, added together."""

    def __init__(self) -> None:
        self._origin = 0
        # Solid cells, then the needed and the wanted. Several ends can claim one of those, so each
        # kind has two planes that count them, modulo four.
        self._planes = [0, 0, 0, 0, 0]

    def seen_from(self, x: int, y: int) -> Reservation:
        shift = self._shift_to(x, y)
        solid, needed, needed_twice, wanted, wanted_twice = self._planes
        return Reservation(
            solid >> shift, (needed | needed_twice) >> shift, (wanted | wanted_twice) >> shift
        )

    def solid_from(self, x: int, y: int) -> Mask:
        shift = self._shift_to(x, y)
        return self._planes[0] >> shift

    def add(self, x: int, y: int, reserved: Reservation) -> None:
        shift, planes = self._shift_to(x, y), self._planes
        planes[0] |= reserved.solid << shift
        for plane, mask in ((1, reserved.needed), (3, reserved.wanted)):
            if cells := mask << shift:
                planes[plane + 1] ^= planes[plane] & cells
                planes[plane] ^= cells

    def remove(self, x: int, y: int, reserved: Reservation) -> None:
        """Take back an `add`."""
        shift, planes = self._shift_to(x, y), self._planes
        planes[0] ^= reserved.solid << shift
        for plane, mask in ((1, reserved.needed), (3, reserved.wanted)):
            if cells := mask << shift:
                planes[plane] ^= cells
                planes[plane + 1] ^= planes[plane] & cells

    def _shift_to(self, x: int, y: int) -> int:
        shift = self._origin + y * _STRIDE + x
        if shift >= 0:
            return shift
        self._origin -= shift
        self._planes[:] = [plane << -shift for plane in self._planes]
        return 0
