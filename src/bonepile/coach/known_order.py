"""A short search, to explain moves that a longer one has already ranked and told apart."""

from __future__ import annotations

from dataclasses import replace

from bonepile.bots.search.budget import Budget
from bonepile.coach.evaluation import Evaluation, Gap, Trial, weigh
from bonepile.engine.rng import Rng
from bonepile.game.view import View

_DEALS = 600
_SECONDS = 1.0


class _KnownOrder(Evaluation):
    def gap(self, trial: Trial) -> Gap:
        return super().gap(trial)._replace(is_clear=trial is not self.best)


def weigh_in_order(view: View, moves: list[int]) -> Evaluation:
    """The first move stays clearly the best, whatever the noise of this search says."""
    found = weigh(view, Budget(_SECONDS, _DEALS * len(moves)), Rng(0), only=moves, tries_all=True)
    trials = sorted(found.trials, key=lambda trial: moves.index(trial.move))
    return replace(_KnownOrder(**vars(found)), trials=tuple(trials))
