"""The moves on offer, each with its prospects and its reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bonepile.bots.search.budget import Budget
from bonepile.coach.argument_checks import seat_names
from bonepile.coach.effort import Effort
from bonepile.coach.evaluation import Evaluation, Trial, weigh
from bonepile.coach.reasons.choosing import reasons_for
from bonepile.coach.reasons.sentences import Sentences
from bonepile.engine.moves import DRAW
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.errors import IllegalMoveError
from bonepile.game.move import Move, move_of
from bonepile.game.numbers import check_seed
from bonepile.game.view import View, check_view
from bonepile.i18n import msg
from bonepile.present.words import Commentary
from bonepile.present.words.voice import Voice

_USUAL_EFFORT = Effort(seconds=0.55, playouts=30_000)
# Where nearly every playout ends differently, summing them up takes longer than playing them.
_CROWDED_EFFORT = Effort(seconds=0.4, playouts=6_000)


@dataclass(frozen=True, slots=True)
class Candidate:
    move: Move
    text: str
    """The move in words."""
    chance: float
    """Of winning the hand."""
    chance_margin: float | None
    """Half the width of its 95% interval. None if there was no time to find out."""
    points: float
    """Expected from this hand, less the average other side's. Higher is better in every game."""
    points_margin: float | None
    is_close: bool
    """Whether it is the best move, or cannot be told from it."""
    reasons: tuple[str, ...]
    """One or two sentences: what it gains or, if it is clearly worse, what it lacks."""
    theme: str | None = None
    """The theme of the first reason."""
    match_chance: float | None = None
    """Estimated from the scores; it ranks the moves. None if this hand's winner wins."""
    line: tuple[Move, ...] = ()
    """Likely next moves, up to this seat's own next draw."""
    line_text: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "text": self.text,
            "chance": round(self.chance, 4),
            "chance_margin": self.chance_margin and round(self.chance_margin, 4),
            "points": round(self.points, 2),
            "points_margin": self.points_margin and round(self.points_margin, 2),
            "is_close": self.is_close,
            "reasons": list(self.reasons),
            "theme": self.theme,
            "match_chance": self.match_chance and round(self.match_chance, 4),
            "line": list(map(str, self.line)),
            "line_text": self.line_text,
        }


@dataclass(frozen=True, slots=True)
class Hint:
    candidates: tuple[Candidate, ...]
    """Best first. Of moves that come to the same position, only one is listed."""
    deals: int
    """How many deals the best move was tried on."""
    is_exact: bool
    """Whether every tile could be placed, so that the hand was solved."""

    @property
    def best(self) -> Move:
        return self.candidates[0].move

    def to_dict(self) -> dict[str, Any]:
        return {
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "deals": self.deals,
            "is_exact": self.is_exact,
        }


def hint(
    view: View,
    *,
    names: Sequence[str] | None = None,
    seed: int | None = 0,
    think: float | None = None,
    playouts: int | None = None,
) -> Hint:
    """Weigh the moves of the seat on turn, from its view alone. `names` are for the reasons.

    It stops after `think` seconds or `playouts` playouts, and within a second if given neither.
    """
    check_view(view)
    budget = Budget(*usual_effort(view.rules).unless(think, playouts))
    names = seat_names(view.rules, names)
    if view.hand_over:
        raise IllegalMoveError(msg("The hand is over, so there is no move to make."), "hand-over")
    if not view.legal_moves():
        raise IllegalMoveError(msg("A hint is for the player on turn."), "not-your-turn")
    return hint_from(view, weigh(view, budget, Rng(check_seed(seed))), Voice(names, view.seat))


def usual_effort(rules: Rules) -> Effort:
    return _CROWDED_EFFORT if rules.is_round_game or len(rules.sides) > 2 else _USUAL_EFFORT


def is_more_than_the_hand(rules: Rules) -> bool:
    """Whether the match turns on the points scored, and not only on who wins this hand."""
    return bool(rules.target) or rules.rounds > 1 or rules.scores_fives


def hint_from(view: View, evaluation: Evaluation, voice: Voice) -> Hint:
    candidates = candidates_of(view, evaluation, list(evaluation.trials), voice)
    return Hint(candidates, len(evaluation.best.worths), evaluation.is_exact)


def candidates_of(
    view: View, evaluation: Evaluation, trials: list[Trial], voice: Voice
) -> tuple[Candidate, ...]:
    """The trials begin with the best. Their reasons compare them with each other."""
    is_yours = view.seat == voice.you
    words = Commentary(view, voice.names, second_person=is_yours)
    says = Sentences(voice, evaluation.seat)
    is_match = is_more_than_the_hand(view.rules)
    candidates = []
    for trial, reasons in zip(trials, reasons_for(view, evaluation, trials, voice), strict=True):
        prospect, margin = evaluation.prospect(trial), evaluation.margin(trial)
        move = move_of(trial.move)
        line = [step for step in trial.line if step != (evaluation.seat, DRAW)]
        candidate = Candidate(
            move=move,
            text=(None if is_yours else words.label(move)) or words.move(move),
            chance=prospect.chance,
            chance_margin=margin.chance if margin else None,
            points=prospect.points,
            points_margin=margin.points if margin else None,
            is_close=not evaluation.gap(trial).is_clear,
            reasons=reasons.sentences,
            theme=reasons.theme,
            match_chance=evaluation.worth(trial) if is_match else None,
            line=() if trial.move == DRAW else tuple(move_of(code) for _, code in line),
            line_text="" if trial.move == DRAW else " ".join(map(str, says.line(trial.line))),
        )
        candidates.append(candidate)
    return tuple(candidates)
