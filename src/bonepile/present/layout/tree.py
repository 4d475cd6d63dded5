"""Tiles that branch, with room kept at every port for the tile that may come."""

from __future__ import annotations

from collections.abc import Iterator

from bonepile.present.layout.choice import Preferences, best_joint
from bonepile.present.layout.frame import Frame
from bonepile.present.layout.joints import Cell, Joint, Piece, Port, same_place
from bonepile.present.layout.model import OpenEnd
from bonepile.present.layout.occupancy import Occupancy, Rect, Reservation, mask_of


class Node:
    """A port, and the tile that has been played there, if any."""

    def __init__(self, parent: int | None, port: Port, double_piece: Piece | None) -> None:
        self.parent = parent
        """An index in `Tree.nodes`; None at the first tile."""
        self.port = port
        self.double_piece = double_piece
        """What a double would be here, while one may come that needs room of its own."""
        self.piece: Piece | None = None
        self.children = range(0)
        self.joint: Joint | None = None
        """How its tile lies or will lie; None only while the tree is being changed."""
        self.double_joint: Joint | None = None
        self.is_laid = False
        self.moved_from: Cell | None = None
        """Where the port belongs, if it had to be carried away to find room."""
        self.drawn: OpenEnd | None = None
        """The room that is kept for it, as a layout last showed it."""


class Tree:
    def __init__(self, frame: Frame) -> None:
        """The frame starts as the box of the first tile."""
        self.nodes: list[Node] = []
        self.frame = frame
        self.caution = 1.0
        """Multiplies what crowding costs."""
        self._first_tile: Rect = frame.used
        self._occupancy = Occupancy()
        self._occupancy.add(0, 0, Reservation(mask_of(frame.used)))

    def find_room(self, node: Node, preferences: Preferences | None = None) -> bool:
        """Keep room for a node's tile, or for any tile if it has none yet. False on failure."""
        port, preferences = node.port, preferences or Preferences(self.caution)
        around = self._occupancy.seen_from(port.x, port.y)
        joint = best_joint(port, node.piece or "plain", around, self.frame, preferences)
        double = None
        if joint and node.double_piece:
            double = best_joint(port, node.double_piece, around, self.frame, preferences)
        if not joint or (node.double_piece and not double):
            return False
        self.keep(node, joint, double)
        return True

    def keep(self, node: Node, joint: Joint, double: Joint | None = None) -> None:
        node.joint, node.double_joint, node.drawn = joint, double, None
        self._occupancy.add(node.port.x, node.port.y, _reservation(node))
        self._widen_for(node)

    def lay(self, node: Node, joint: Joint) -> None:
        """Put a node's tile in the room that was kept for it, and its children's ports on it."""
        self.lift(node)
        node.is_laid = True
        self.keep(node, joint)
        x, y = node.port.x, node.port.y
        for child, port in zip(node.children, joint.ports, strict=True):
            self.nodes[child].port = Port(
                port.face, x + port.x, y + port.y, port.heading, port.hand
            )
            self.nodes[child].moved_from = None

    def lift(self, node: Node) -> None:
        self._occupancy.remove(node.port.x, node.port.y, _reservation(node))
        node.joint, node.double_joint, node.is_laid = None, None, False

    def expect_double(self, node: Node, piece: Piece | None) -> None:
        """Change what a double at an open node would be, to something that needs less room."""
        joint, double = node.joint, node.double_joint
        assert joint
        self.lift(node)
        node.double_piece = piece
        self.keep(node, joint, piece and double and same_place(node.port, double, piece))

    def is_hemmed_in(self, node: Node) -> bool:
        """Whether something lies where the tiles after an open node's next would go."""
        reserved = _reservation(node)
        solid = self._occupancy.solid_from(node.port.x, node.port.y)
        taken = solid & reserved.needed
        return taken != 0 and taken & reserved.solid != taken

    def shrink_frame(self) -> None:
        self.frame.used = self._first_tile
        for node in self.nodes:
            self._widen_for(node)

    def near(self, port: Port, radius: float) -> list[int]:
        """The nodes whose tile, or room for one, is close to a port."""
        return [
            index
            for index, node in enumerate(self.nodes)
            if node.joint
            and abs(node.port.x + node.joint.centre[0] - port.x) <= radius
            and abs(node.port.y + node.joint.centre[1] - port.y) <= radius
        ]

    def branch(self, index: int) -> Iterator[int]:
        """A node and all that grows from it."""
        waiting = [index]
        while waiting:
            yield (index := waiting.pop())
            waiting += self.nodes[index].children

    def stem(self, index: int | None) -> Iterator[int]:
        """A node and all that it grows from, the nearest first."""
        while index is not None:
            yield index
            index = self.nodes[index].parent

    def _widen_for(self, node: Node) -> None:
        for joint in (node.joint, node.double_joint):
            if joint:
                self.frame.widen(node.port.x, node.port.y, joint.box)


def _reservation(node: Node) -> Reservation:
    joint, double = node.joint, node.double_joint
    if not joint or node.is_laid:
        return Reservation(joint.body if joint else 0)
    if double:
        return Reservation(
            joint.body | double.body,
            joint.next_room | double.next_room,
            joint.wanted | double.wanted,
        )
    return Reservation(joint.body, joint.next_room, joint.wanted)
