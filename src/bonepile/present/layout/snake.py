"""The two-ended games: one end winds down the table and the other up, so they never meet."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from bonepile.engine.rules import Rules
from bonepile.game.tabletop import End, Train
from bonepile.present.layout.frame import ASPECT, usual_height
from bonepile.present.layout.model import (
    Box,
    LaidTile,
    Layout,
    OpenEnd,
    Shape,
    Spot,
    open_end,
    tidy,
)

# A wide table has few rows, so one that is only begun wastes more of it.
_AREA_OF_A_TILE: dict[Shape, float] = {"wide": 6.8, "tall": 5.4}
_LEAST_REACH: dict[Shape, int] = {"wide": 9, "tall": 5}


class _Tip(NamedTuple):
    """One end, worked out as if it set off to the right and wound downwards."""

    side: int
    """-1 for the end that really sets off to the left and winds upwards."""
    reach: int
    x: float
    y: float
    """With `x`, the centre of the open half."""
    is_crosswise: bool
    way: int = 1
    """1 to the right and -1 to the left; in a bend, the way that the next row will run."""
    bend: bool = False


def _step(tip: _Tip, crosswise: bool) -> tuple[Spot, _Tip]:
    """The next tile's spot, and the end that it leaves."""
    side, reach, x, y, is_crosswise, way, bend = tip
    along, turns = 0 if way > 0 else 180, False
    if bend and crosswise:
        spot, x, y = Spot(x, y + 1, along), x + way / 2, y + 1
    elif bend:
        spot, x, y = Spot(x + way / 2, y + 1, along), x + way, y + 1
    elif crosswise:
        spot, x = Spot(x + way, y, 90), x + way
    elif x * way + 2.5 <= reach:
        spot, x = Spot(x + 1.5 * way, y, along), x + 2 * way
    else:
        drop = 2.0 if is_crosswise else 1.5
        spot, y, way, turns = Spot(x, y + drop, 90), y + drop + 0.5, -way, True
    spot = Spot(tidy(spot.x * side), tidy(spot.y * side), tidy((spot.angle + 90 - 90 * side) % 360))
    return spot, _Tip(side, reach, x, y, crosswise and not bend, way, turns)


class _Room(NamedTuple):
    """What an open end keeps free for its next tile."""

    place: OpenEnd
    extent: tuple[float, float, float, float]
    """The left, top, right and bottom."""
    after_tile: _Tip
    after_double: _Tip


@lru_cache(maxsize=16_384)
def _room_at(tip: _Tip, doubles_cross: bool) -> _Room:
    """Cached, because the ends pass through the same few places at every table."""
    tile, after_tile = _step(tip, False)
    double, after_double = _step(tip, doubles_cross)
    xs: list[float] = []
    ys: list[float] = []
    for spot in (tile, double):
        wide, high = (0.5, 1.0) if spot.angle % 180 else (1.0, 0.5)
        xs += (spot.x - wide, spot.x + wide)
        ys += (spot.y - high, spot.y + high)
    extent = min(xs), min(ys), max(xs), max(ys)
    return _Room(open_end(tile, double), extent, after_tile, after_double)


class Snake:
    def __init__(self, rules: Rules, shape: Shape) -> None:
        self._shape = shape
        self._doubles_cross = rules.join == "match"
        width = usual_height(rules, shape, _AREA_OF_A_TILE[shape]) * ASPECT[shape]
        self._reach = max(_LEAST_REACH[shape], round(width / 2))
        self._lead = OpenEnd((0, 0), Spot(0, 0, 0), Spot(0, 0, 90 if self._doubles_cross else 0))
        self._tiles: list[LaidTile] = []
        self._open: dict[str, list[_Room]] = {}
        self._extent = (-1.0, -1.0, 1.0, 1.0)

    def lay(self, first: int, second: int, end: str | None, move: int) -> None:
        crosswise = first == second and self._doubles_cross
        if end is None:
            spot = self._lead.double if crosswise else self._lead.tile
            for side, name in ((1, f"{first}-{second}"), (-1, f"{second}-{first}")):
                self._add_end(
                    name, _Tip(side, self._reach, 0.0 if crosswise else 0.5, 0.0, crosswise)
                )
        else:
            taken = self._open[end].pop(0)
            if not self._open[end]:
                del self._open[end]
            spot = taken.place.double if crosswise else taken.place.tile
            self._add_end(
                f"{first}-{second}", taken.after_double if crosswise else taken.after_tile
            )
        self._tiles.append(LaidTile(*spot, first, second, move))

    def layout(self, ends: tuple[End, ...], trains: tuple[Train, ...]) -> Layout:
        left, top, right, bottom = self._extent
        bounds = Box(tidy(left), tidy(top), tidy(right - left), tidy(bottom - top))
        places = {end.name: _place(self._open[end.name]) for end in ends}
        lead = None if self._tiles else self._lead
        return Layout(self._shape, bounds, tuple(self._tiles), places, lead)

    def _add_end(self, name: str, tip: _Tip) -> None:
        room = _room_at(tip, self._doubles_cross)
        self._open.setdefault(name, []).append(room)
        old, new = self._extent, room.extent
        self._extent = (
            min(old[0], new[0]),
            min(old[1], new[1]),
            max(old[2], new[2]),
            max(old[3], new[3]),
        )


def _place(rooms: list[_Room]) -> OpenEnd:
    place = rooms[0].place
    return place._replace(spare=(rooms[1].place.tile,)) if len(rooms) > 1 else place
