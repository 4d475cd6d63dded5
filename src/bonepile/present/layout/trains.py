"""Mexican Train: a row for each train.

A row has two tracks. A train runs out along the upper one, turns at the edge and comes back along
the lower, and so on. At each turn the stretch behind it is folded into the gap, so that a train of
any length fits its row and no tile ever has to move.
"""

from __future__ import annotations

import math

from bonepile.engine.rules import Rules
from bonepile.game.tabletop import End, Train
from bonepile.game.tile import Tile
from bonepile.present.layout.model import (
    Box,
    FoldedTiles,
    LaidTile,
    Layout,
    OpenEnd,
    Path,
    Shape,
    Spot,
    TrainRow,
    tidy,
)

_PITCH = 3
_RAIL = -0.5
_GAP_WIDTH = 1.5
_PADDING = 0.125
_NARROWEST = 13
"""Tiles can be read on a phone at this width. More trains make it scroll, and do not shrink it."""
_MOST_IN_A_COLUMN = 6
_COLUMN_GAP = 1.25


class _Track:
    """One train. It starts at `x`. Its upper track is at `y` and its lower at `y + 1`."""

    def __init__(self, x: float, y: int, width: int) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.head_room = 2 * max(1, (width - 10) // 4)
        self.head: list[LaidTile] = []
        self.head_end = x
        self.tail: list[LaidTile] = []
        self.folded = 0
        self.front = x
        self.way = 1
        self._end: OpenEnd | None = None
        self._row: tuple[Train, TrainRow] | None = None

    def next_spot(self, *, is_double: bool) -> Spot:
        y = self.y if self.way > 0 else self.y + 1
        if self._must_turn():
            return Spot(self.front + self.way / 2, self.y + 0.5, 90 if self.way > 0 else 270)
        if is_double:
            return Spot(self.front + self.way / 2, y, 90)
        return Spot(self.front + self.way, y, 0 if self.way > 0 else 180)

    def lay(self, first: int, second: int, move: int) -> None:
        tile = LaidTile(*self.next_spot(is_double=first == second), first, second, move)
        self._end = self._row = None
        if self._must_turn():
            self.folded += len(self.tail)
            self.tail = [tile]
            self.way = -self.way
            return
        self.front += self.way * (1 if first == second else 2)
        if not self.folded and self.front <= self.x + self.head_room:
            self.head.append(tile)
            self.head_end = self.front
        else:
            self.tail.append(tile)

    def open_end(self) -> OpenEnd:
        """This and the row are kept, since a move changes only one train."""
        if self._end is None:
            label = (self.front + self.way / 2, self.y if self.way > 0 else self.y + 1)
            # Only the engine bears an empty train's number twice.
            double = self.next_spot(is_double=bool(self.head))
            self._end = OpenEnd(label, self.next_spot(is_double=False), double)
        return self._end

    def row(self, train: Train) -> TrainRow:
        if self._row is None or self._row[0] is not train:
            self._row = train, self._new_row(train)
        return self._row[1]

    def _new_row(self, train: Train) -> TrainRow:
        last = (self.tail or self.head)[-1] if train.has_open_double else None
        return TrainRow(
            name=train.name,
            owner=train.owner,
            box=Box(self.x - _PADDING, self.y - 1, tidy(self.width + 2 * _PADDING), _PITCH),
            caption=Box(self.x, self.y + 1.125, self.head_room + 1.75, 0.75),
            marker=(self.x + _RAIL, self.y) if train.has_marker else None,
            open_double=last and Spot(last.x, last.y, last.angle),
            gap=self._gap() if self.folded else None,
        )

    def _must_turn(self) -> bool:
        if self.way > 0:
            return self.front + 3 > self.x + self.width
        return self.front - 3 < self.x + self.head_room + _GAP_WIDTH

    def _gap(self) -> FoldedTiles:
        start, stop, y = self.head_end, self.tail[0].x - 0.5, self.y
        if self.way < 0:
            # Above the middle of the track, to clear the doubles that stand up from the lower one.
            above = y - 0.25
            return FoldedTiles(
                self.folded, (start + 1, y - 0.125), ((start, above), (tidy(stop), above))
            )
        bend = tidy(stop - 1)
        path = ((start, y), (bend, y), (bend, y + 1), (tidy(stop), y + 1))
        return FoldedTiles(self.folded, (bend, y), path)


class TrainRows:
    """The engine and all the trains. On a wide table, many trains stand in two columns."""

    def __init__(self, rules: Rules, shape: Shape, engine: Tile) -> None:
        self._shape = shape
        self._trains = rules.players + 1
        columns = 2 if shape == "wide" and self._trains > _MOST_IN_A_COLUMN else 1
        self._rows = -(-self._trains // columns)
        depth, (high, low) = self._rows * _PITCH, engine
        self._is_engine_beside = shape == "wide" and columns == 1
        if self._is_engine_beside:
            self._width = max(22, round(depth * 1.7))
            self._engine = LaidTile(-1.5, tidy((depth - _PITCH) / 2), 90, high, low, None)
        else:
            self._width = _NARROWEST if shape == "tall" else max(_NARROWEST, depth)
            self._engine = LaidTile(0, -2, 0, high, low, None)
        left, top = (-2, -1.0) if self._is_engine_beside else (-1, -2.5)
        right = columns * (self._width + _COLUMN_GAP) - _COLUMN_GAP + _PADDING
        self._bounds = Box(left, top, right - left, depth - 1 - top)
        self._tracks: dict[str, _Track] = {}

    def lay(self, first: int, second: int, end: str | None, move: int) -> None:
        assert end is not None
        self._track(end).lay(first, second, move)

    def layout(self, ends: tuple[End, ...], trains: tuple[Train, ...]) -> Layout:
        tracks = [self._track(train.name) for train in trains]
        tiles = [tile for track in tracks for tile in (*track.head, *track.tail)]
        tiles.sort(key=lambda tile: -math.inf if tile.move is None else tile.move)
        return Layout(
            shape=self._shape,
            bounds=self._bounds,
            tiles=(self._engine, *tiles),
            ends={end.name: self._track(end.name).open_end() for end in ends},
            connectors=tuple([self._rail_to(track.x, track.y) for track in tracks]),
            rows=tuple([track.row(train) for track, train in zip(tracks, trains, strict=True)]),
        )

    def _track(self, name: str) -> _Track:
        if name not in self._tracks:
            column, row = divmod(self._trains - 1 if name == "mex" else int(name[1:]), self._rows)
            x = tidy(column * (self._width + _COLUMN_GAP))
            self._tracks[name] = _Track(x, row * _PITCH, self._width)
        return self._tracks[name]

    def _rail_to(self, x: float, y: int) -> Path:
        rail, level = x + _RAIL, self._engine.y
        if self._is_engine_beside:
            return ((-1, level), (rail, level), (rail, y), (x, y))
        if x:
            return ((1, level), (rail, level), (rail, y), (x, y))
        return ((rail, level + 0.5), (rail, y), (x, y))
