"""The plain players that strength is measured against."""

from __future__ import annotations

from bonepile.bots.base import BuiltInBot
from bonepile.game.move import Move
from bonepile.game.view import View


class RandomBot(BuiltInBot):
    def _decide(self, view: View, legal: tuple[Move, ...]) -> Move:
        return legal[self._rng.below(len(legal))]


class HeavyBot(BuiltInBot):
    """The heaviest playable tile; ties at random."""

    def _decide(self, view: View, legal: tuple[Move, ...]) -> Move:
        weights = {move: move.tile.weight for move in legal if move.tile is not None}
        most = max(weights.values())
        heaviest = [move for move, weight in weights.items() if weight == most]
        return heaviest[self._rng.below(len(heaviest))]
