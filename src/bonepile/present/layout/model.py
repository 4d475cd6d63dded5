"""A laid-out table, as plain data.

The unit is half a tile, so a tile is 2 by 1. x grows to the right and y downwards. An angle is in
degrees, clockwise from the x axis as in SVG, and points from a tile's first half to its second.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Shape = Literal["wide", "tall"]
SHAPES: tuple[Shape, ...] = ("wide", "tall")

Point = tuple[float, float]
Path = tuple[Point, ...]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Spot(NamedTuple):
    """Where a tile would lie: its centre and its angle."""

    x: float
    y: float
    angle: float


class LaidTile(NamedTuple):
    x: float
    y: float
    angle: float
    first: int
    """The half that touches the tile before it; for the lead, the high half."""
    second: int
    move: int | None
    """The index in `View.history` of the move that laid it; None for a round's engine.

    It is negative for a tile that lay there before the history begins.
    """


class OpenEnd(NamedTuple):
    label: Point
    """The centre of a free square of side 1."""
    tile: Spot
    """Where the next tile will lie, unless it is a double."""
    double: Spot
    spare: tuple[Spot, ...] = ()
    """The room kept for a double's other open sides, arms or toes."""


class FoldedTiles(NamedTuple):
    """The folded middle of a train."""

    tiles: int
    label: Point
    path: Path


class TrainRow(NamedTuple):
    """The band of the table that one train lies in."""

    name: str
    owner: int | None
    box: Box
    caption: Box
    """Free room for the owner's name."""
    marker: Point | None
    open_double: Spot | None
    gap: FoldedTiles | None


class Layout(NamedTuple):
    shape: Shape
    bounds: Box
    """Holds every tile, label and next tile, with no margin."""
    tiles: tuple[LaidTile, ...]
    """In the order they were laid, without those in a train's gap."""
    ends: Mapping[str, OpenEnd]
    """By `End.name`."""
    lead: OpenEnd | None = None
    """Where the lead will lie, while the table is empty."""
    connectors: tuple[Path, ...] = ()
    """Lines that join a tile, or an open end's next tile, to the one before it."""
    rows: tuple[TrainRow, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The layout as compact JSON-ready data: boxes, points, spots and tiles are arrays."""
        return {
            "shape": self.shape,
            "bounds": self.bounds,
            "tiles": list(self.tiles),
            "ends": {name: _end_dict(end) for name, end in self.ends.items()},
            "lead": self.lead and _end_dict(self.lead),
            "connectors": list(self.connectors),
            "rows": [_row_dict(row) for row in self.rows],
        }


def open_end(tile: Spot, double: Spot) -> OpenEnd:
    """With its label on the half that will touch the tile before."""
    turn = tile.angle * math.pi / 180
    label = tidy(tile.x - math.cos(turn) / 2), tidy(tile.y - math.sin(turn) / 2)
    return OpenEnd(label, tile, double)


def tidy(number: float) -> int | float:
    """A coordinate in its shortest form, so that it takes few characters in JSON and SVG."""
    if (whole := int(number)) == number:
        return whole
    if number * 2 == int(number * 2):
        return number
    rounded = round(number, 3)
    return int(rounded) if rounded == int(rounded) else rounded


def _end_dict(end: OpenEnd) -> dict[str, Any]:
    written: dict[str, Any] = {"label": end.label, "tile": end.tile, "double": end.double}
    if end.spare:
        written["spare"] = end.spare
    return written


def _row_dict(row: TrainRow) -> dict[str, Any]:
    return row._asdict() | {"gap": row.gap and row.gap._asdict()}
