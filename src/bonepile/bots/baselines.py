"""The plain players that strength is measured against."""

from __future__ import annotations

from bonepile.bots.base import BuiltInBot
from bonepile.bots.search import ismcts
from bonepile.bots.search.budget import Budget
from bonepile.game.move import Move, move_of
from bonepile.game.view import View
from bonepile.i18n import msg


class RandomBot(BuiltInBot):
    about = msg("Plays any legal move.")

    def _decide(self, view: View, budget: Budget) -> Move:
        legal = view.legal_moves()
        return legal[self._rng.below(len(legal))]


class HeavyBot(BuiltInBot):
    about = msg("Plays its heaviest tile.")

    def _decide(self, view: View, budget: Budget) -> Move:
        weights = {move: move.tile.weight for move in view.legal_moves() if move.tile is not None}
        most = max(weights.values())
        heaviest = [move for move, weight in weights.items() if weight == most]
        return heaviest[self._rng.below(len(heaviest))]


class IsmctsBot(BuiltInBot):
    about = msg("Searches a tree of random playouts, as the textbooks do.")
    usual_think = 0.5

    def _decide(self, view: View, budget: Budget) -> Move:
        return move_of(ismcts.search(view.sight, self._rng, budget))
