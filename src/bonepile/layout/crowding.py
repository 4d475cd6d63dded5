"""Finding room for new ports on a crowded table, by the gentlest means that works.

First the neighbouring ends give way, which moves no tile. Then the branches round the trouble are
picked up and laid again, more of them at each try. Every choice follows from the moves alone:
chance is seeded, and only `Random.random` is used, which is the same in every Python.
"""

from __future__ import annotations

import heapq
from random import Random

from bonepile.layout.choice import Temper
from bonepile.layout.joints import STEPS
from bonepile.layout.tree import Node, Tree

# Distances are in cells.
_NEIGHBOURHOOD = 14
_NUDGES = 4
_NUDGE_RADIUS = 10
_NUDGE_WHIM = 10

_TRIES = 100
"""Rearrangements tried before the last resort. Most tables need two or three."""
_RADIUS = 9
_MOST_RADIUS = 14
_WHIM = 3.5
_SIZE_CAUTION = 0.15
"""A large branch needs more room ahead: this much more caution for each node, up to a limit."""
_LARGE_BRANCH = 12
# What each further try adds.
_WHIM_STEP = 4.0
_CAUTION_STEP = 0.4
_SIZE_STEP = 3


def settle(tree: Tree, new: range) -> bool:
    """Give each new node room, and say whether tiles had to be picked up for that."""
    stuck = [index for index in new if not tree.find_room(tree.nodes[index])]
    for attempt in range(_NUDGES):
        if not stuck:
            break
        stuck = _nudge(tree, stuck, Temper(1, Random(attempt), _NUDGE_WHIM * attempt))
    if stuck:
        _Rearrangement(tree).run(stuck)
    else:
        _step_aside(tree, new)
    return bool(stuck)


def _step_aside(tree: Tree, new: range) -> None:
    """Let the ends nearby think again, if the new nodes have come into their way."""
    for index in tree.near(tree.nodes[new[0]].port, _NEIGHBOURHOOD):
        node = tree.nodes[index]
        if not node.is_laid and index not in new and tree.is_hemmed_in(node):
            joint, double = node.joint, node.double_joint
            assert joint
            tree.lift(node)
            if not tree.find_room(node):
                tree.keep(node, joint, double)


def _nudge(tree: Tree, stuck: list[int], temper: Temper) -> list[int]:
    """Give the stuck nodes first choice of the room that was kept for their neighbours."""
    nodes = tree.nodes
    near = {other for index in stuck for other in tree.near(nodes[index].port, _NUDGE_RADIUS)}
    neighbours = sorted(index for index in near if not nodes[index].is_laid)
    for index in neighbours:
        tree.lift(nodes[index])
    return [index for index in stuck + neighbours if not tree.find_room(nodes[index], temper)]


class _Rearrangement:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._chance = Random(len(tree.nodes))
        self._tries = 0
        self._sizes = [1] * len(tree.nodes)
        for index, node in reversed(list(enumerate(tree.nodes))):
            if node.parent is not None:
                self._sizes[node.parent] += self._sizes[index]

    def run(self, stuck: list[int]) -> None:
        while stuck:
            self._tries += 1
            stuck = self._lay_again(self._pick_up(stuck))
        self._tree.shrink_frame()

    def _pick_up(self, stuck: list[int]) -> list[int]:
        """Lift the stuck nodes' parents and the small branches nearby, and return their roots."""
        tree, nodes = self._tree, self._tree.nodes
        radius = min(_RADIUS + self._tries, _MOST_RADIUS)
        largest = 2 + _SIZE_STEP * self._tries
        chosen = set(stuck)
        for index in stuck:
            near = tree.near(nodes[index].port, radius)
            chosen.update(other for other in near if self._sizes[other] <= largest)
            if (parent := nodes[index].parent) is not None:
                chosen.add(parent)
        lifted: set[int] = set()
        roots = []
        for root in sorted(chosen, key=lambda index: (-self._sizes[index], index)):
            if root not in lifted:
                roots.append(root)
                lifted.update(tree.branch(root))
        for index in lifted:
            tree.lift(nodes[index])
        tree.shrink_frame()
        return roots

    def _lay_again(self, roots: list[int]) -> list[int]:
        """Grow the branches back, the largest first, and return the nodes that found no room."""
        nodes = self._tree.nodes
        stuck = []
        waiting: list[tuple[int, int]] = []
        fresh: range | list[int] = roots
        while True:
            for index in fresh:
                if not self._find_room(index):
                    stuck.append(index)
                elif nodes[index].piece:
                    heapq.heappush(waiting, (-self._sizes[index], index))
            if not waiting:
                return stuck
            node = nodes[heapq.heappop(waiting)[1]]
            assert node.joint
            self._tree.lay(node, node.joint)
            fresh = node.children

    def _find_room(self, index: int) -> bool:
        node = self._tree.nodes[index]
        caution = (
            1 + _CAUTION_STEP * self._tries + _SIZE_CAUTION * min(self._sizes[index], _LARGE_BRANCH)
        )
        temper = Temper(caution, self._chance, _WHIM + _WHIM_STEP * self._tries)
        while not self._tree.find_room(node, temper):
            if self._tries < _TRIES:
                return False
            _carry_on(node)
        return True


def _carry_on(node: Node) -> None:
    """The last resort, which cannot fail: move a port ahead on a connector of any length."""
    port = node.port
    dx, dy = STEPS[port.heading]
    node.moved_from = node.moved_from or (port.x, port.y)
    node.port = port._replace(x=port.x + 2 * dx, y=port.y + 2 * dy)
