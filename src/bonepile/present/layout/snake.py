"""The two-ended games: one end winds down the table and the other up, so they never meet."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.game.tabletop import End, Train
from bonepile.present.layout.frame import ASPECT, usual_height
from bonepile.present.layout.model import Box, LaidTile, Layout, OpenEnd, Shape, Spot, tidy

# A wide table has few rows, so one that is only begun wastes more of it.
_AREA_OF_A_TILE: dict[Shape, float] = {"wide": 6.8, "tall": 5.4}
_LEAST_REACH: dict[Shape, int] = {"wide": 9, "tall": 5}


class _Tip:
    """One end, worked out as if it set off to the right and wound downwards.

    `x, y` is the centre of the open half. `way` is 1 to the right and -1 to the left; in a bend,
    it is the way that the next row will run.
    """

    __slots__ = ("bend", "is_crosswise", "place", "reach", "side", "way", "x", "y")
    place: OpenEnd
    """Where its next tile will lie."""

    def __init__(self, side: int, x: float, reach: float, *, is_crosswise: bool) -> None:
        self.side = side
        self.reach = reach
        self.x, self.y = x, 0.0
        self.way = 1
        self.bend = False
        self.is_crosswise = is_crosswise

    def step(self, *, crosswise: bool) -> tuple[Spot, float, float, int, bool]:
        """The next tile's spot, and the `x`, `y`, `way` and `bend` that it leaves."""
        x, y, way = self.x, self.y, self.way
        along = 0 if way > 0 else 180
        if self.bend and crosswise:
            return Spot(x, y + 1, along), x + way / 2, y + 1, way, False
        if self.bend:
            return Spot(x + way / 2, y + 1, along), x + way, y + 1, way, False
        if crosswise:
            return Spot(x + way, y, 90), x + way, y, way, False
        if x * way + 2.5 <= self.reach:
            return Spot(x + 1.5 * way, y, along), x + 2 * way, y, way, False
        if self.is_crosswise:
            return Spot(x, y + 2, 90), x, y + 2.5, -way, True
        return Spot(x, y + 1.5, 90), x, y + 2, -way, True

    def spot(self, *, crosswise: bool) -> Spot:
        x, y, angle = self.step(crosswise=crosswise)[0]
        return Spot(tidy(x * self.side), tidy(y * self.side), (angle + 90 - 90 * self.side) % 360)

    def advance(self, *, crosswise: bool) -> None:
        was_in_bend = self.bend
        _, self.x, self.y, self.way, self.bend = self.step(crosswise=crosswise)
        self.is_crosswise = crosswise and not was_in_bend


class Snake:
    def __init__(self, rules: Rules, shape: Shape) -> None:
        self._shape = shape
        self._doubles_cross = rules.join == "match"
        width = usual_height(rules, shape, _AREA_OF_A_TILE[shape]) * ASPECT[shape]
        self._reach = max(_LEAST_REACH[shape], round(width / 2))
        self._lead = OpenEnd((0, 0), Spot(0, 0, 0), Spot(0, 0, 90 if self._doubles_cross else 0))
        self._tiles: list[LaidTile] = []
        self._tips: dict[str, list[_Tip]] = {}
        self._extent = (-1.0, -1.0, 1.0, 1.0)

    def lay(self, first: int, second: int, end: str | None, move: int) -> None:
        crosswise = first == second and self._doubles_cross
        if end is None:
            spot = Spot(0, 0, 90 if crosswise else 0)
            for side, name in ((1, f"{first}-{second}"), (-1, f"{second}-{first}")):
                tip = _Tip(side, 0 if crosswise else 0.5, self._reach, is_crosswise=crosswise)
                self._tips.setdefault(name, []).append(tip)
                self._make_room(tip)
        else:
            tip = self._tips[end].pop(0)
            spot = tip.place.double if crosswise else tip.place.tile
            tip.advance(crosswise=crosswise)
            self._tips[f"{first}-{second}"] = [tip]
            self._make_room(tip)
        self._tiles.append(LaidTile(*spot, first, second, move))

    def layout(self, ends: tuple[End, ...], trains: tuple[Train, ...]) -> Layout:
        left, top, right, bottom = self._extent
        return Layout(
            shape=self._shape,
            bounds=Box(tidy(left), tidy(top), tidy(right - left), tidy(bottom - top)),
            tiles=tuple(self._tiles),
            ends={end.name: self._open_end(self._tips[end.name]) for end in ends},
            lead=None if self._tiles else self._lead,
        )

    def _open_end(self, tips: list[_Tip]) -> OpenEnd:
        place = tips[0].place
        return place._replace(spare=(tips[1].place.tile,)) if tips[1:] else place

    def _make_room(self, tip: _Tip) -> None:
        left, top, right, bottom = self._extent
        tile = tip.spot(crosswise=False)
        double = tip.spot(crosswise=True) if self._doubles_cross else tile
        tip.place = OpenEnd(tile.first_half(), tile, double)
        for x, y, angle in (tile, double):
            wide, high = (0.5, 1) if angle % 180 else (1, 0.5)
            left, right = min(left, x - wide), max(right, x + wide)
            top, bottom = min(top, y - high), max(bottom, y + high)
        self._extent = left, top, right, bottom
