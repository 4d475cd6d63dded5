"""What a good table is, in plane geometry that shares no code with the layout.

It reads a layout as the browser does, from its JSON, and the tiles' order from the history.
"""

import math
from itertools import combinations, pairwise

TOUCH = 0.05
"""Tiles are drawn about this far inside their outline, so a smaller gap cannot be seen."""
OVERLAP = 0.005
SHORT_CONNECTOR = 3.5


def rectangle(x, y, angle, start=-1.0, stop=1.0):
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    corners = ((start, -0.5), (stop, -0.5), (stop, 0.5), (start, 0.5))
    return [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in corners]


def outline(tile):
    return rectangle(*tile[:3])


def half(tile, which):
    return rectangle(*tile[:3], which - 1, which)


def box(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def square(centre, side=1.0):
    return box(centre[0] - side / 2, centre[1] - side / 2, side, side)


def edges(shape):
    return pairwise([*shape, shape[0]])


def overlap(one, other):
    """Whether two convex shapes share more than an edge: no line separates them."""
    for (x0, y0), (x1, y1) in (*edges(one), *edges(other)):
        length = math.hypot(x1 - x0, y1 - y0)
        if length:
            a, b = ([(x * (y1 - y0) - y * (x1 - x0)) / length for x, y in s] for s in (one, other))
            if max(a) <= min(b) + OVERLAP or max(b) <= min(a) + OVERLAP:
                return False
    return True


def _to_edge(point, start, stop):
    (x, y), (x0, y0), (x1, y1) = point, start, stop
    along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / (math.dist(start, stop) ** 2 or 1)
    along = min(1, max(0, along))
    return math.dist(point, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)))


def distance(one, other):
    """Between shapes that do not overlap; a point is a shape with one corner."""
    return min(
        _to_edge(point, *edge)
        for a, b in ((one, other), (other, one))
        for point in a
        for edge in edges(b)
    )


def touch(one, other):
    """Along an edge, or with a corner against an edge. Corner to corner is not enough."""
    corners_meet = sum(math.dist(a, b) < TOUCH for a in one for b in other)
    contacts = sum(
        distance([point], b) < TOUCH for a, b in ((one, other), (other, one)) for point in a
    )
    return contacts > 0 and (corners_meet, contacts) != (1, 2)


def length(path):
    return sum(math.dist(a, b) for a, b in pairwise(path))


def is_double(tile):
    return tile[3] == tile[4]


def joining_part(tile, which):
    return outline(tile) if is_double(tile) else half(tile, which)


def is_crosswise(double, parent):
    """Whether the tile before it meets one of its long sides."""
    return any(
        distance([point], outline(parent)) < TOUCH for point in rectangle(*double[:3], -0.25, 0.25)
    )


class Table:
    """One position: `tiles` by the move that laid them, and the half that each end stands for."""

    def __init__(self, view, layout):
        self.view, self.layout = view, layout
        self.tiles = {tile[5]: tile for tile in layout["tiles"]}
        self.parents = {}
        self.owners = {}
        if view.engine:
            names = [train.name for train in view.trains] or [str(view.engine)]
            self.owners = dict.fromkeys(names, (None, 1))
        for index, event in enumerate(view.history):
            if not event.move.halves:
                continue
            first, second = event.move.halves
            if event.move.end is None:
                self.owners[f"{second}-{first}"] = index, 0
            else:
                self.parents[index] = self.owners[event.move.end]
            self.owners[event.move.end if view.trains else f"{first}-{second}"] = index, 1

    def check(self, changed=None, longest_connector=SHORT_CONNECTOR):
        """`changed` limits the work to the tiles of those moves; the rest were checked before."""
        self.longest_connector = longest_connector
        changed = set(self.tiles) if changed is None else changed
        self.check_tiles_are_those_played()
        for move in sorted(changed, key=lambda move: move or 0):
            tile = self.tiles[move]
            assert self.is_within_bounds(outline(tile)), tile
            assert self.tiles_under(outline(tile), tile) == [tile], f"{tile} overlaps"
            if move in self.parents:
                self.check_join(tile, *self.parents[move])
        self.check_ends()
        self.check_rows()
        if longest_connector == SHORT_CONNECTOR:
            self.check_lines_are_clear()

    def tiles_under(self, shape, centre):
        near = [t for t in self.tiles.values() if math.dist(t[:2], centre[:2]) < 2.3]
        return [tile for tile in near if overlap(shape, outline(tile))]

    def is_within_bounds(self, shape):
        left, top, width, height = self.layout["bounds"]
        return all(
            -TOUCH <= x - left <= width + TOUCH and -TOUCH <= y - top <= height + TOUCH
            for x, y in shape
        )

    def check_tiles_are_those_played(self):
        played = {i: e.move.halves for i, e in enumerate(self.view.history) if e.move.halves}
        if self.view.engine:
            played[None] = tuple(self.view.engine)
        assert len(self.tiles) == len(self.layout["tiles"])
        assert all(tuple(tile[3:5]) == played[move] for move, tile in self.tiles.items())
        folded = [self.view.history[move].move.end for move in played.keys() - self.tiles.keys()]
        gaps = {row["name"]: row["gap"]["tiles"] for row in self.layout["rows"] if row["gap"]}
        assert {name: folded.count(name) for name in folded} == gaps

    def check_join(self, tile, parent_move, which, *, is_drawn=True):
        """A tile meets the half that it was laid against, or something stands in for that."""
        own = joining_part(tile, 0)
        if parent_move not in self.tiles:
            self.check_gap(tile)
            return
        parent = self.tiles[parent_move]
        theirs = joining_part(parent, which)
        if touch(own, theirs):
            return
        may_stand_apart = is_double(parent) or is_double(tile)
        assert may_stand_apart or self.longest_connector > SHORT_CONNECTOR, f"{tile} is not joined"
        if not is_drawn:
            assert distance(own, theirs) <= self.longest_connector + TOUCH
            return
        is_rail = self.view.trains and parent_move is None
        assert any(
            _reaches(path[0], theirs)
            and _reaches(path[-1], own)
            and (is_rail or length(path) <= self.longest_connector)
            for path in self.layout["connectors"]
        ), f"{tile} is not joined to {parent}"

    def check_gap(self, tile):
        train = self.view.history[tile[5]].move.end
        gap = next(row["gap"] for row in self.layout["rows"] if row["name"] == train)
        assert _reaches(gap["path"][-1], joining_part(tile, 0))
        before = self.parents[tile[5]][0]
        while before not in self.tiles:
            before = self.parents[before][0]
        assert before is not None, "the start of a train stays in sight"
        assert _reaches(gap["path"][0], joining_part(self.tiles[before], 1))

    def check_ends(self):
        places = self.layout["ends"]
        assert list(places) == [end.name for end in self.view.ends]
        assert (self.layout["lead"] is None) == bool(self.tiles)
        rooms = []
        for end in self.view.ends:
            place = places[end.name]
            spots = [place["tile"], *place.get("spare", [])]
            assert len(spots) == end.openings
            for spot in spots:
                self.check_join([*spot, 0, 1], *self.owners[end.name])
            if place["double"] != place["tile"]:
                self.check_join([*place["double"], 0, 0], *self.owners[end.name], is_drawn=False)
            shapes = [(outline(spot), spot) for spot in (*spots, place["double"])]
            shapes.append((square(place["label"], 0.7), place["label"]))
            for shape, centre in shapes:
                assert not self.tiles_under(shape, centre), f"{end.name} has no room"
                assert self.is_within_bounds(shape)
            rooms += [(end.name, *shape) for shape in shapes]
        for (name, shape, centre), (other_name, other, other_centre) in combinations(rooms, 2):
            if name != other_name and math.dist(centre[:2], other_centre[:2]) < 2.3:
                assert not overlap(shape, other), f"{name} and {other_name} share their room"

    def check_rows(self):
        rows = self.layout["rows"]
        assert len(rows) == len(self.view.trains)
        for row, train in zip(rows, self.view.trains, strict=True):
            assert (row["name"], row["owner"]) == (train.name, train.owner)
            assert bool(row["marker"]) == train.has_marker
            last = self.tiles[self.owners[train.name][0]]
            assert row["open_double"] == (last[:3] if train.has_open_double else None)
            signs = [box(*row["caption"])]
            if row["marker"]:
                signs.append(square(row["marker"], 0.6))
            if row["gap"]:
                x, y = row["gap"]["label"]
                signs.append(box(x - 0.6, y - 0.35, 1.2, 0.7))
            place = self.layout["ends"][train.name]
            own = [t for m, t in self.tiles.items() if m is not None and self.is_on(m, train)]
            shapes = [outline(tile) for tile in (*own, place["tile"], place["double"])]
            _, top, _, height = row["box"]
            assert all(-TOUCH <= y - top <= height + TOUCH for s in shapes + signs for _, y in s)
            assert not any(overlap(sign, shape) for sign in signs for shape in shapes)
            assert not any(overlap(*pair) for pair in combinations(signs, 2))

    def is_on(self, move, train):
        return self.view.history[move].move.end == train.name

    def check_lines_are_clear(self):
        gaps = [row["gap"]["path"] for row in self.layout["rows"] if row["gap"]]
        for path in (*self.layout["connectors"], *gaps):
            for (x0, y0), (x1, y1) in pairwise(path):
                for tile in self.tiles.values():
                    if (
                        min(x0, x1) - 1.2 < tile[0] < max(x0, x1) + 1.2
                        and min(y0, y1) - 1.2 < tile[1] < max(y0, y1) + 1.2
                    ):
                        assert not overlap([(x0, y0), (x1, y1)], outline(tile)), (path, tile)


def _reaches(point, shape):
    return distance([point], shape) < TOUCH or overlap(square(point, 0.02), shape)
