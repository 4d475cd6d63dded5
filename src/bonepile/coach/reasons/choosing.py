"""Choosing the one or two reasons that are given for each move."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bonepile.coach.evaluation import Evaluation, Trial
from bonepile.coach.reasons.contrasts import Comparer, Contrast, Option
from bonepile.coach.reasons.facts import facts_of
from bonepile.game.view import View
from bonepile.i18n import Message, msg
from bonepile.present.words.voice import Voice

_MOST_REASONS = 2


class Reasons(NamedTuple):
    sentences: tuple[str, ...]
    theme: str | None = None
    """The theme of the point that most sets the move apart, if any does."""


def reasons_for(
    view: View, evaluation: Evaluation, trials: list[Trial], voice: Voice
) -> list[Reasons]:
    """For each of the trials, of which the first is the best.

    The best move is told by what it gains, and a clearly worse one by what it lacks.
    """
    comparer = Comparer(view.rules, evaluation.seat, voice, evaluation.is_exact)
    best, *others = map(Option, facts_of(view, [trial.move for trial in trials]), trials)
    if not others and not best.facts.lays_tile:
        return [_worded([msg("Nothing in hand fits.")])]
    worse = [other for other in others if evaluation.gap(other.trial).is_clear]
    gains = _weightiest([comparer.contrasts(best, other) for other in worse or others])
    if gains or not worse:
        reasons = [_gains(comparer, best, gains)]
    else:
        reasons = [_worded([msg("It does best when played out, though no one fact shows why.")])]
    for other in others:
        if other not in worse:
            reasons.append(_gains(comparer, other, comparer.contrasts(other, best)))
        elif lacks := comparer.contrasts(best, other):
            reasons.append(_worded((one.lack for one in lacks), lacks[0].theme))
        else:
            told = msg("No one fact tells it from the best move. It does worse when played out.")
            reasons.append(_worded([told]))
    return reasons


def _gains(comparer: Comparer, option: Option, contrasts: list[Contrast]) -> Reasons:
    if not contrasts:
        return _worded(comparer.says.description(option.facts))
    return _worded((one.gain for one in contrasts), contrasts[0].theme)


def _weightiest(by_rival: list[list[Contrast]]) -> list[Contrast]:
    """One move's gains over several. Those over its closest rivals count most."""
    ranked = [
        (contrast.weight * 0.9**rank, contrast)
        for rank, contrasts in enumerate(by_rival)
        for contrast in contrasts
    ]
    return [contrast for _, contrast in sorted(ranked, key=lambda pair: -pair[0])]


def _worded(messages: Iterable[Message], theme: str | None = None) -> Reasons:
    return Reasons(tuple(map(str, islice(dict.fromkeys(messages), _MOST_REASONS))), theme)
