"""Finding room for new ports on a crowded table, by the gentlest means that works.

First the neighbouring ends give way, which moves no tile. Then the branches round the trouble are
picked up and laid again, more of them at each try. Every choice follows from the moves alone:
chance is seeded, and only `Random.random` is used, which is the same in every Python.
"""

from __future__ import annotations

import heapq
from random import Random

from bonepile.present.layout.choice import Preferences
from bonepile.present.layout.joints import STEPS
from bonepile.present.layout.tree import Node, Tree

# Distances are in cells.
_NEIGHBOURHOOD = 14
_NUDGES = 8
_NUDGE_RADIUS = 10
_NUDGE_NOISE = 20

_TRIES = 200
"""Rearrangements tried before the last resort. Most tables need two or three."""
_TRIES_A_CLIMB = 6
"""After this many, one more of the tiles that a stuck node grows from is picked up."""
_TRIES_TO_RESET = 20
"""The failures are then forgotten, or else the noise would grow until every try was random."""
_RADIUS = 9
_MOST_RADIUS = 14
_SIZE_CAUTION = 0.4
"""A large branch needs more room ahead: this much more caution for each node, up to a limit."""
_LARGE_BRANCH = 12
# What each failure adds.
_NOISE_STEP = 6.0
_FORK_NOISE_STEP = 18.0
_SIZE_STEP = 5


def settle(tree: Tree, new: range) -> bool:
    """Give each new node room, and say whether tiles had to be picked up for that."""
    stuck = [index for index in new if not tree.find_room(tree.nodes[index])]
    for attempt in range(_NUDGES):
        if not stuck:
            break
        stuck = _nudge(tree, stuck, Preferences(1, Random(attempt), _NUDGE_NOISE * attempt))
    if stuck:
        _Rearrangement(tree).run(stuck)
    else:
        _step_aside(tree, new)
    return bool(stuck)


def _step_aside(tree: Tree, new: range) -> None:
    """Find new room for each open end nearby, if the new nodes have come into its way."""
    for index in tree.near(tree.nodes[new[0]].port, _NEIGHBOURHOOD):
        node = tree.nodes[index]
        if not node.is_laid and index not in new and tree.is_hemmed_in(node):
            joint, double = node.joint, node.double_joint
            assert joint
            tree.lift(node)
            if not tree.find_room(node):
                tree.keep(node, joint, double)


def _nudge(tree: Tree, stuck: list[int], preferences: Preferences) -> list[int]:
    """Give the stuck nodes first choice of the room that was kept for their neighbours."""
    nodes = tree.nodes
    near = {other for index in stuck for other in tree.near(nodes[index].port, _NUDGE_RADIUS)}
    neighbours = sorted(index for index in near if not nodes[index].is_laid)
    for index in neighbours:
        tree.lift(nodes[index])
    return [index for index in stuck + neighbours if not tree.find_room(nodes[index], preferences)]


class _Rearrangement:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._chance = Random(len(tree.nodes))
        self._tries = 0
        # How often each node has been close to a failure. The others are laid as neatly as ever.
        self._failures_near = [0] * len(tree.nodes)
        self._last_failure = [0] * len(tree.nodes)
        self._sizes = [1] * len(tree.nodes)
        for index, node in reversed(list(enumerate(tree.nodes))):
            if node.parent is not None:
                self._sizes[node.parent] += self._sizes[index]

    def run(self, stuck: list[int]) -> None:
        while stuck:
            self._tries += 1
            if self._tries % _TRIES_TO_RESET == 0:
                self._failures_near = [0] * len(self._failures_near)
            stuck = self._lay_again(self._pick_up(stuck))
        self._tree.shrink_frame()

    def _pick_up(self, stuck: list[int]) -> list[int]:
        """Lift what the stuck nodes grow from and the small branches nearby; return the roots."""
        tree, nodes = self._tree, self._tree.nodes
        tries = self._tries % _TRIES_TO_RESET
        radius = min(_RADIUS + tries, _MOST_RADIUS)
        largest = 2 + _SIZE_STEP * tries
        chosen = set(stuck)
        for index in stuck:
            near = tree.near(nodes[index].port, radius)
            chosen.update(other for other in near if self._sizes[other] <= largest)
            stem = list(tree.stem(index))
            chosen.update(stem[: 2 + tries // _TRIES_A_CLIMB])
            for other in stem:
                self._last_failure[other] = self._tries
            for other in {index, *tree.near(nodes[index].port, _RADIUS)}:
                self._failures_near[other] += 1
        lifted: set[int] = set()
        roots = []
        for root in sorted(chosen):
            if root not in lifted:
                roots.append(root)
                lifted.update(tree.branch(root))
        for index in lifted:
            tree.lift(nodes[index])
        tree.shrink_frame()
        return sorted(roots, key=self._precedence)

    def _precedence(self, index: int) -> tuple[int, int, int]:
        """What leads to the latest failure goes first, and then the larger branch."""
        return -self._last_failure[index], -self._sizes[index], index

    def _lay_again(self, roots: list[int]) -> list[int]:
        """Grow the branches back, and return the nodes that found no room."""
        nodes = self._tree.nodes
        stuck = []
        waiting: list[tuple[int, int, int]] = []
        fresh: range | list[int] = roots
        while True:
            for index in fresh:
                if not self._find_room(index):
                    stuck.append(index)
                elif nodes[index].piece:
                    heapq.heappush(waiting, self._precedence(index))
            if not waiting:
                return stuck
            node = nodes[heapq.heappop(waiting)[-1]]
            assert node.joint
            self._tree.lay(node, node.joint)
            fresh = node.children

    def _find_room(self, index: int) -> bool:
        node = self._tree.nodes[index]
        failures, size = self._failures_near[index], min(self._sizes[index], _LARGE_BRANCH)
        # Shifting a fork changes the most, and shifting a last tile changes nothing.
        noise = _NOISE_STEP if node.piece == "plain" else _FORK_NOISE_STEP if node.piece else 0
        preferences = Preferences(1 + _SIZE_CAUTION * size, self._chance, noise * failures)
        while not self._tree.find_room(node, preferences):
            if self._tries < _TRIES:
                return False
            _extend_on_connector(node)
        return True


def _extend_on_connector(node: Node) -> None:
    """The last resort, which cannot fail: move a port ahead on a connector of any length."""
    port = node.port
    dx, dy = STEPS[port.heading]
    node.moved_from = node.moved_from or (port.x, port.y)
    node.port = port._replace(x=port.x + 2 * dx, y=port.y + 2 * dy)
