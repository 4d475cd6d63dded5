"""The ways in which a tile can lie against another, in the cells of `occupancy.py`.

Each way is written once, for a port at the origin that faces right, and turned to other headings.
A heading counts quarter turns clockwise from the right.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from bonepile.present.layout.model import Path, Point
from bonepile.present.layout.occupancy import SIGHT, Mask, Rect, mask_of

Piece = Literal["plain", "crosswise", "spinner", "foot"]
"""How a tile lies and what grows from it. A double in line is plain."""
Face = Literal["half", "bend", "double", "side", "arm", "middle-toe", "toe", "toe-tip"]
"""What a port is on: the outer half of a tile that went straight or turned, a lone double, a
spinner's side or arm, a foot, or the end of a slanting toe."""
Cell = tuple[int, int]

STEPS: tuple[Cell, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""One cell along each heading."""

_TOE_ANGLE = 36.87
"""The slant of a 3-4-5 triangle puts a toe's far corners on the grid, so that a line can go on."""
_TOE_CENTRE = (2.8, 3.0)
_TOE_EDGE = (0.55, 0.73)
"""How far a toe reaches from the port on its tip: straight on, and sideways."""
_TOE_CELLS = ((1, 1, 3, 2), (1, 2, 4, 3), (2, 3, 5, 4), (3, 4, 5, 5))
_GAPS = (2, 4, 6)

# The cost of each thing that looks untidy.
_TURN = 3.0
_AWKWARD = 12.0
_SQUARE_TOE = 10_000.0
"""A toe slants whenever it has room to."""
_PLAIN_CONNECTOR = 50.0
_CONNECTOR = 28.0
_CONNECTOR_CELL = 2.0


class Port(NamedTuple):
    """A place where one tile can join. `x, y` is the centre of the half or double that it is on."""

    face: Face
    x: int
    y: int
    heading: int
    hand: int = 1
    """Which way a toe slants or a bend turned: 1 clockwise, -1 anticlockwise."""


class Joint(NamedTuple):
    """One way to lay a tile at a port, with all its coordinates counted from that port."""

    cost: float
    centre: Point
    angle: float
    connector: Path
    ports: tuple[Port, ...]
    box: Rect
    body: Mask
    clearance: Mask
    """Must be free: the body, and a margin from all but the tiles that it is meant to touch."""
    snug_rooms: tuple[Mask, ...]
    """What each port must have free for a tile to go straight on, and a lone port for a fork."""
    next_room: Mask
    """Where the tiles after it would like to lie."""
    far_room: Mask
    way_out: Mask
    wanted: Mask


class _Way(NamedTuple):
    cost: float
    entry: Cell
    """The centre of the touching half, or of a double that lies crosswise."""
    heading: int
    connector: tuple[Cell, ...] = ()


class _Sketch(NamedTuple):
    cost: float
    centre: Point
    angle: float
    body: list[Rect]
    ports: tuple[Port, ...]
    connector: tuple[Cell, ...] = ()


def _turned(x: int, y: int, heading: int) -> Cell:
    return ((x, y), (-y, x), (-x, -y), (y, -x))[heading % 4]


def _moved(rect: Rect, heading: int, to: Cell = (0, 0)) -> Rect:
    (x0, y0), (x1, y1) = _turned(rect[0], rect[1], heading), _turned(rect[2], rect[3], heading)
    return min(x0, x1) + to[0], min(y0, y1) + to[1], max(x0, x1) + to[0], max(y0, y1) + to[1]


def _grown(rect: Rect) -> Rect:
    return rect[0] - 1, rect[1] - 1, rect[2] + 1, rect[3] + 1


def _toe_cells(hand: int, to: Cell = (0, 0)) -> list[Rect]:
    return [_moved((x0, y0 * hand, x1, y1 * hand), 0, to) for x0, y0, x1, y1 in _TOE_CELLS]


def ports_of(piece: Piece, x: int, y: int, heading: int) -> tuple[Port, ...]:
    """A tile's ports, in the order that they are filled. `x, y` is as `_Way.entry`."""
    dx, dy = _turned(1, 0, heading)
    if piece == "plain":
        return (Port("half", x + 2 * dx, y + 2 * dy, heading),)
    if piece == "crosswise":
        return (Port("double", x, y, heading),)
    if piece == "foot":
        toes = (Port("toe", x, y, heading, hand) for hand in (-1, 1))
        return (Port("middle-toe", x, y, heading), *toes)
    arms = (Port("arm", x - hand * dy, y + hand * dx, (heading + hand) % 4) for hand in (-1, 1))
    return (Port("side", x, y, heading), *arms)


def _exits(face: Face, hand: int) -> list[tuple[float, Cell, int]]:
    """The edges that a tile can touch: a cost, the centre of the square behind it, its heading."""
    if face in ("half", "bend"):
        return [(0, (0, 0), 0), *((_turn_cost(face, hand, turn), (0, 0), turn) for turn in (1, -1))]
    if face == "double":
        return [(0, (0, 0), 0), (_AWKWARD, (0, 1), 1), (_AWKWARD, (0, -1), -1)]
    if face == "toe":
        return [(_SQUARE_TOE, (0, hand), hand)]
    if face == "toe-tip":
        return [(0, (0, 0), 0), (0, (0, 0), hand)]
    return [(0, (0, 0), 0)]


def _turn_cost(face: Face, hand: int, turn: int) -> float:
    is_zigzag = face == "bend" and turn != hand
    return _TURN if face in ("half", "bend") and not is_zigzag else _AWKWARD


def _ways(face: Face, hand: int, piece: Piece) -> Iterator[_Way]:
    is_at_double = face not in ("half", "bend", "toe-tip", "double") or piece != "plain"
    connector = _PLAIN_CONNECTOR if piece == "plain" else _CONNECTOR
    for cost, (x, y), heading in _exits(face, hand):
        dx, dy = STEPS[heading]
        is_flank = heading != 0 and face != "toe-tip"
        for gap in (0, *_GAPS) if is_at_double else (0,):
            # A double along a flank would not be crosswise; two spinners side by side would leave
            # no room between their arms.
            if piece != "plain" and not gap and (is_flank or face == "side"):
                continue
            entry = (x + (gap + 2) * dx, y + (gap + 2) * dy)
            line = ((x + dx, y + dy), (entry[0] - dx, entry[1] - dy)) if gap else ()
            price = cost + (connector + _CONNECTOR_CELL * gap if gap else 0)
            yield _Way(price, entry, heading, line)
            can_turn = gap or (face in ("half", "bend", "arm", "toe-tip") and not is_flank)
            for turn in (1, -1) if can_turn and piece == "plain" else ():
                yield _Way(price + _turn_cost(face, hand, turn) + 0.5, entry, heading + turn, line)


def _family(face: Face, hand: int) -> list[Rect]:
    """The cells of the tiles that a tile at this port may come close to."""
    if face in ("half", "bend", "arm"):
        return [(-3, -1, 1, 1)]
    if face == "toe-tip":
        return _toe_cells(hand, (-4, -4 * hand))
    if face == "middle-toe":
        return [(-1, -2, 1, 2), *_toe_cells(1), *_toe_cells(-1)]
    return [(-1, -2, 1, 2), (1, -1, 5, 1)] if face == "toe" else [(-1, -2, 1, 2)]


def _rooms(port: Port) -> tuple[Rect, Rect, Rect]:
    """What a port would like to have free: for its next tile, for a few more, and to get out."""
    x, y = port.x, port.y
    if port.face == "toe":
        dx, dy = _turned(2, 4 * port.hand, port.heading)
        x, y = x + dx, y + dy
    near, far, out = (
        _moved(rect, port.heading, (x, y))
        for rect in ((1, -3, 6, 3), (1, -6, 12, 6), (1, -2, 2 * SIGHT, 2))
    )
    return near, far, out


def _snug_rooms(ports: tuple[Port, ...]) -> Iterator[Rect]:
    for face, x, y, heading, hand in ports:
        yield _moved((0, hand, 6, 6 * hand) if face == "toe" else (1, -2, 6, 2), heading, (x, y))
        if len(ports) == 1:
            yield _moved((1, -7, 8, 7), heading, (x, y))


def _sketches(face: Face, hand: int, piece: Piece) -> Iterator[_Sketch]:
    if face == "toe":
        tip = Port("toe-tip", 4, 4 * hand, 0, hand)
        centre = (_TOE_CENTRE[0], _TOE_CENTRE[1] * hand)
        yield _Sketch(0, centre, _TOE_ANGLE * hand, _toe_cells(hand), (tip,))
    for cost, (x, y), heading, connector in _ways(face, hand, piece):
        ports = ports_of(piece, x, y, heading % 4)
        if piece == "plain":
            dx, dy = STEPS[heading % 4]
            body = _moved((-1, -1, 3, 1), heading, (x, y))
            if abs(heading) == 1 and face != "toe-tip":
                ports = (ports[0]._replace(face="bend", hand=heading),)
            yield _Sketch(cost, (x + dx, y + dy), 90 * heading, [body], ports, connector)
        else:
            body = _moved((-1, -2, 1, 2), heading, (x, y))
            yield _Sketch(cost, (x, y), 90 * heading + 90, [body], ports, connector)


def _joint(sketch: _Sketch, face: Face, heading: int, hand: int) -> Joint:
    def mask(*rects: Rect) -> Mask:
        return mask_of(*(_moved(rect, heading) for rect in rects))

    def point(x: float, y: float) -> Point:
        dx, dy = STEPS[heading]
        return x * dx - y * dy, x * dy + y * dx

    body = mask(*sketch.body)
    line: list[Point] = [*sketch.connector]
    if sketch.connector:
        (x0, y0), (x1, y1) = sketch.connector
        body |= mask((x0, y0 - 1, x1, y1 + 1) if y0 == y1 else (x0 - 1, y0, x1 + 1, y1))
        if face == "toe-tip":
            line[0] = x0 * _TOE_EDGE[0], y0 * _TOE_EDGE[1]
    strangers = ~mask(*_family(face, hand))
    near, far, out = (mask(*rects) for rects in zip(*map(_rooms, sketch.ports), strict=True))
    lefts, tops, rights, bottoms = zip(*sketch.body, strict=True)
    return Joint(
        cost=sketch.cost,
        centre=point(*sketch.centre),
        angle=round((sketch.angle + 90 * heading) % 360, 2),
        connector=tuple(point(x, y) for x, y in line),
        ports=tuple(
            Port(
                port.face,
                *_turned(port.x, port.y, heading),
                (port.heading + heading) % 4,
                port.hand,
            )
            for port in sketch.ports
        ),
        box=_moved((min(lefts), min(tops), max(rights), max(bottoms)), heading),
        body=body,
        clearance=body | mask(*map(_grown, sketch.body)) & strangers,
        snug_rooms=tuple(mask(room) & strangers for room in _snug_rooms(sketch.ports)),
        next_room=near & strangers,
        far_room=far & strangers,
        way_out=out,
        wanted=far | out if len(sketch.ports) == 1 else near,
    )


@cache
def joints(face: Face, heading: int, hand: int, piece: Piece) -> tuple[Joint, ...]:
    """Every way to lay a piece at such a port, the best-looking first."""
    sketches = sorted(_sketches(face, hand, piece), key=lambda sketch: sketch.cost)
    return tuple(_joint(sketch, face, heading, hand) for sketch in sketches)


def same_place(port: Port, joint: Joint, piece: Piece) -> Joint:
    """The joint that lays another kind of double just where this one would lie."""
    place = joint.centre, joint.angle, joint.connector
    others = joints(port.face, port.heading, port.hand, piece)
    return next(other for other in others if (other.centre, other.angle, other.connector) == place)
