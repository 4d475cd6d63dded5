"""How good one move was, beside the best."""

from __future__ import annotations

from dataclasses import replace

from bonepile.bots.search.budget import Budget
from bonepile.coach.evaluation import Evaluation, Gap, Trial, weigh
from bonepile.coach.hints import Candidate, candidates_of, usual_effort
from bonepile.coach.prospects import Prospect
from bonepile.coach.review_results import FAULTS, Choice, Grade
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.game.move import Move
from bonepile.game.view import View
from bonepile.i18n import Message, decimal, msg, percent
from bonepile.present.words.voice import Voice

_GRADES: tuple[tuple[float, Grade], ...] = (
    (0.16, "blunder"),
    (0.08, "mistake"),
    (0.03, "inaccuracy"),
)
_DEALS_TO_EXPLAIN = 600


def judge(view: View, move: Move, voice: Voice) -> Choice:
    """Grade one legal move, with the effort of a hint."""
    evaluation = weigh(view, Budget(*usual_effort(view.rules)), Rng(0), played=move.code)
    return choice_in(view, evaluation, move.code, voice)


def choice_in(view: View, evaluation: Evaluation, played: int, voice: Voice) -> Choice:
    trial = next(trial for trial in evaluation.trials if trial.move == played)
    gap, is_best = evaluation.gap(trial), trial is evaluation.best
    trials = list(evaluation.trials) if is_best else [evaluation.best, trial]
    candidates = candidates_of(view, evaluation, trials, voice)
    best, made = candidates[0], candidates[0 if is_best else 1]
    size = _size(gap.loss, evaluation.worth(evaluation.best) - evaluation.worth(trial), view.rules)
    grades = (grade for least, grade in _GRADES if gap.is_clear and size >= least)
    grade = next(grades, "best" if is_best else "good")
    told = str(_cost_text(made, best, gap.loss)) if grade in FAULTS else ""
    return Choice(grade, gap.loss, made, best, size * evaluation.credence(trial), told)


def _size(loss: Prospect, match_loss: float, rules: Rules) -> float:
    """The largest of three losses, each as a share of a win."""
    # Where the ends score, going out first is only one more way to get points.
    size = max(match_loss, 0.0 if rules.scores_fives else loss.chance, 0.0)
    if rules.target or rules.rounds > 1:
        pips_a_point = 5 if rules.scoring in ("fifths", "fives-and-threes") else 1
        size = max(size, loss.points * pips_a_point / (rules.max_pip * rules.hand_size))
    return size


def _cost_text(played: Candidate, best: Candidate, loss: Prospect) -> Message:
    if played.match_chance is None or best.match_chance is None:
        return msg("It gave away {chance} of a win.", chance=percent(loss.chance))
    chances = {"best": percent(best.match_chance, 1), "played": percent(played.match_chance, 1)}
    if loss.points < 0.05:
        return msg("It cut the chance of winning the match from {best} to {played}.", **chances)
    return msg(
        "It gave away {points} points, and cut the chance of winning the match from {best} to "
        "{played}.",
        points=decimal(loss.points),
        **chances,
    )


class _KnownOrder(Evaluation):
    def gap(self, trial: Trial) -> Gap:
        return super().gap(trial)._replace(is_clear=trial is not self.best)


def weigh_in_order(view: View, moves: list[int]) -> Evaluation:
    """A short search, to explain moves that a longer one has already ranked.

    The first move stays clearly the best, whatever the noise of this search says.
    """
    found = weigh(
        view, Budget(1.0, _DEALS_TO_EXPLAIN * len(moves)), Rng(0), only=moves, tries_all=True
    )
    trials = sorted(found.trials, key=lambda trial: moves.index(trial.move))
    return replace(_KnownOrder(**vars(found)), trials=tuple(trials))
