"""The branching games: spinners and chicken feet."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.game.tabletop import End, Train
from bonepile.game.tile import Tile
from bonepile.present.layout.crowding import settle
from bonepile.present.layout.frame import ASPECT, Frame, usual_height
from bonepile.present.layout.joints import STEPS, Joint, Piece, Port, ports_of
from bonepile.present.layout.model import (
    Box,
    LaidTile,
    Layout,
    OpenEnd,
    Path,
    Shape,
    Spot,
    open_end,
    tidy,
)
from bonepile.present.layout.tree import Node, Tree

# These trade a small table against tiles that seldom move. `benchmarks/layout.py` measures both.
_AREA_OF_A_TILE = 4.4
_AREA_FOR_A_FORK = 0.12
_MANY_FORKS = 9
_LEAST_CAUTION = 0.4
_SPINNER_CAUTION = 0.45
_FOOT_CAUTION = 0.7
_SIX_TOES_CAUTION = 1.5
_MATADOR_CAUTION = 3.0
"""A matador that is a double can fork any end."""
_CELLS_A_UNIT = 2


class Branches:
    def __init__(self, rules: Rules, shape: Shape, engine: Tile | None) -> None:
        self._rules = rules
        self._shape = shape
        # The first line runs the long way of the table.
        self._heading = 0 if shape == "wide" else 1
        self._tree = self._new_tree(0)
        self._doubles: set[int] = set()
        self._tiles: list[LaidTile] = []
        self._connectors: list[Path] = []
        # The node of each tile but the first, and the free nodes of each end in their order.
        self._laid: list[Node] = []
        self._open: dict[str, list[Node]] = {}
        if engine:
            self._lead(engine.high, engine.low, None)

    def lay(self, first: int, second: int, end: str | None, move: int) -> None:
        if end is None:
            self._lead(first, second, move)
            return
        tree = self._tree
        node = self._open[end].pop(0)
        if not self._open[end]:
            del self._open[end]
        joint, node.piece = node.joint, "plain"
        if first == second and node.double_piece:
            joint, node.piece = node.double_joint, node.double_piece
        assert joint
        node.double_piece = None
        if first == second:
            self._note_double(first)
        node.children = self._add_nodes(tree.nodes.index(node), first, second, joint.ports)
        tree.lay(node, joint)
        self._laid.append(node)
        self._tiles.append(LaidTile(*_spot(node, joint), first, second, move))
        self._connectors += _connector(node)
        tree.caution = self._caution()
        if settle(tree, node.children):
            self._follow_rearrangement()

    def layout(self, ends: tuple[End, ...], trains: tuple[Train, ...]) -> Layout:
        left, top, right, bottom = self._tree.frame.used
        bounds = Box(_units(left), _units(top), _units(right - left), _units(bottom - top))
        if not self._tiles:
            angle = 90 * self._heading
            lead = OpenEnd((0, 0), Spot(0, 0, angle), Spot(0, 0, 90 - angle))
            return Layout(self._shape, Box(-1, -1, 2, 2), (), {}, lead)
        places = {}
        connectors = list(self._connectors)
        for end in ends:
            nodes = self._open[end.name][: end.openings]
            place = _place(nodes[0])
            if spare := tuple([_place(node).tile for node in nodes[1:]]):
                place = OpenEnd(place.label, place.tile, place.double, spare)
            places[end.name] = place
            for node in nodes:
                connectors += _connector(node)
        return Layout(self._shape, bounds, tuple(self._tiles), places, None, tuple(connectors))

    def _new_tree(self, angle: int) -> Tree:
        rules = self._rules
        # The more forks can come, the more room the branches must leave each other.
        forks = 1.0 if rules.spinners == "first" else rules.max_pip + 1.0
        if rules.family == "feet" and rules.opening_toes == 6:
            forks *= 1.5
        area = _AREA_OF_A_TILE + _AREA_FOR_A_FORK * forks
        height = _CELLS_A_UNIT * usual_height(rules, self._shape, area)
        box = (-1, -2, 1, 2) if angle else (-2, -1, 2, 1)
        return Tree(Frame(ASPECT[self._shape], height, 1 / (1 + (forks / _MANY_FORKS) ** 2), box))

    def _caution(self) -> float:
        """Branches keep further apart the likelier they are to fork, and the larger the set."""
        rules = self._rules
        if rules.spinners == "first":
            return _LEAST_CAUTION
        to_come = 1 - len(self._doubles) / (rules.max_pip + 1)
        if rules.family == "feet":
            risk = _SIX_TOES_CAUTION if rules.opening_toes == 6 else _FOOT_CAUTION
        else:
            risk = _SPINNER_CAUTION if rules.join == "match" else _MATADOR_CAUTION
        return (_LEAST_CAUTION + to_come * risk) * rules.max_pip / 12

    def _lead(self, first: int, second: int, move: int | None) -> None:
        ahead, back = self._heading, self._heading + 2
        angle = 90 * (ahead + (first == second)) % 180
        self._tree = self._new_tree(angle)
        self._tiles.append(LaidTile(0, 0, angle, first, second, move))
        if first == second:
            self._doubles.add(first)
            self._add_nodes(None, first, second, self._ports_of_led_double())
        else:
            dx, dy = STEPS[ahead]
            self._add_nodes(None, first, second, (Port("half", dx, dy, ahead),))
            self._add_nodes(None, second, first, (Port("half", -dx, -dy, back),))
        self._tree.caution = self._caution()
        settle(self._tree, range(len(self._tree.nodes)))

    def _ports_of_led_double(self) -> tuple[Port, ...]:
        ahead, back = self._heading, self._heading + 2
        toes = self._rules.opening_toes if self._rules.family == "feet" else 4
        if toes == 6:
            return (*ports_of("foot", 0, 0, ahead), *ports_of("foot", 0, 0, back))
        return (Port("side", 0, 0, back), *ports_of("spinner", 0, 0, ahead))[:toes]

    def _add_nodes(
        self, parent: int | None, first: int, second: int, ports: tuple[Port, ...]
    ) -> range:
        nodes = self._tree.nodes
        added = [Node(parent, port, self._double_piece(second)) for port in ports]
        self._open[f"{first}-{second}"] = added
        nodes += added
        return range(len(nodes) - len(added), len(nodes))

    def _double_piece(self, number: int) -> Piece | None:
        """What a double would be on an open number; None if none can come or it lies in line."""
        rules = self._rules
        if self._doubles >= _doubles_that_join(rules, number):
            return None
        if rules.family == "feet":
            return "foot"
        if rules.spinners == "all" or not self._doubles:
            return "spinner"
        return "crosswise" if rules.join == "match" else None

    def _note_double(self, number: int) -> None:
        """Give up the room that the other ends kept for it, or for a spinner if it was the last."""
        self._doubles.add(number)
        for name, nodes in self._open.items():
            piece = self._double_piece(int(name.partition("-")[2]))
            for node in nodes:
                if node.double_piece != piece:
                    self._tree.expect_double(node, piece)

    def _follow_rearrangement(self) -> None:
        self._tiles[1:] = [
            LaidTile(*_spot(node, node.joint), tile.first, tile.second, tile.move)
            for node, tile in zip(self._laid, self._tiles[1:], strict=True)
        ]
        self._connectors = [path for node in self._laid for path in _connector(node)]


def _place(node: Node) -> OpenEnd:
    """Most ends stay as they were from one move to the next, so their places are kept."""
    if node.drawn is None:
        spot = _spot(node, node.joint)
        node.drawn = open_end(spot, _spot(node, node.double_joint) if node.double_joint else spot)
    return node.drawn


def _doubles_that_join(rules: Rules, number: int) -> set[int]:
    if rules.join == "match":
        return {number}
    half, is_odd = divmod(rules.join_sum, 2)
    return {0, 0 if is_odd else half, rules.join_sum - number if number else 0}


def _units(cells: float) -> int | float:
    return tidy(cells / _CELLS_A_UNIT)


def _spot(node: Node, joint: Joint | None) -> Spot:
    assert joint
    x, y = joint.centre
    return Spot(_units(node.port.x + x), _units(node.port.y + y), joint.angle)


def _connector(node: Node) -> list[Path]:
    """A node's connector, if it has one."""
    joint, x, y = node.joint, node.port.x, node.port.y
    assert joint
    if node.moved_from:
        cells = [node.moved_from, (x, y), (x + joint.centre[0], y + joint.centre[1])]
    elif joint.connector:
        cells = [(x + dx, y + dy) for dx, dy in joint.connector]
    else:
        return []
    return [tuple([(_units(x), _units(y)) for x, y in cells])]
