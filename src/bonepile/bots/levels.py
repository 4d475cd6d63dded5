"""The four opponents that people are offered."""

from __future__ import annotations

from bonepile.bots.base import BuiltInBot
from bonepile.bots.evaluation.weights import network_for, policy_for
from bonepile.bots.inference.belief import CASUAL
from bonepile.bots.inference.situation import situation_of
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.monte_carlo import Search, SearchSettings
from bonepile.engine.tiles import is_double, is_matador, weight
from bonepile.game.move import Move, move_of
from bonepile.game.view import View
from bonepile.i18n import msg


class Club(BuiltInBot):
    about = msg("Knows the good habits and counts the tiles, but does not look ahead.")

    def _decide(self, view: View, budget: Budget) -> Move:
        return move_of(policy_for(view.rules).best_move(situation_of(view.sight)))


class Beginner(Club):
    about = msg("Plays what catches the eye: doubles, heavy tiles, and matadors too early.")

    _THINKS_ONE_IN = 4

    def _decide(self, view: View, budget: Budget) -> Move:
        if self._rng.below(self._THINKS_ONE_IN) == 0:
            return super()._decide(view, budget)
        rules = view.rules

        def appeal(move: Move) -> float:
            stands_out = is_double(move.code) or is_matador(move.code, rules.join_sum)
            return weight(move.code) / rules.max_pip + 0.5 * stands_out + 2 * self._rng.fraction()

        return max((move for move in view.legal_moves() if move.tile is not None), key=appeal)


class Expert(BuiltInBot):
    about = msg("Tries each move on a few likely deals.")
    usual_think = 0.2
    most_playouts = 400

    def _decide(self, view: View, budget: Budget) -> Move:
        settings = SearchSettings(rival_temperature=CASUAL.temperature)
        search = Search(view.sight, policy_for(view.rules), self._rng, settings)
        return move_of(search.best_move(budget))


class Master(BuiltInBot):
    about = msg("Reads your tiles from your choices, searches hard and plays endings exactly.")
    usual_think = 0.9

    def _decide(self, view: View, budget: Budget) -> Move:
        settings = SearchSettings(
            reads_choices=True, solves_playouts=True, rival_temperature=CASUAL.temperature
        )
        policy, network = policy_for(view.rules), network_for(view.rules)
        return move_of(Search(view.sight, policy, self._rng, settings, network).best_move(budget))
