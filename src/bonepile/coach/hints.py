"""The moves on offer, each with its prospects and its reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bonepile.bots.search.budget import Budget
from bonepile.coach.arguments import seat_names
from bonepile.coach.effort import Effort
from bonepile.coach.evaluation import Evaluation, weigh
from bonepile.coach.reasons import reasons_for
from bonepile.engine.rng import Rng
from bonepile.errors import IllegalMoveError
from bonepile.game.move import Move, move_of
from bonepile.game.numbers import check_seed
from bonepile.game.view import View, check_view
from bonepile.present.words import Commentary

USUAL_EFFORT = Effort(seconds=0.55, playouts=30_000)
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
    """One or two facts about the position."""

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
    is_crowded = view.rules.is_round_game or len(view.rules.sides) > 2
    budget = Budget(*(_CROWDED_EFFORT if is_crowded else USUAL_EFFORT).unless(think, playouts))
    names = seat_names(view.rules, names)
    if view.hand_over:
        raise IllegalMoveError("The hand is over, so there is no move to make.", "hand-over")
    if not view.legal_moves():
        raise IllegalMoveError("A hint is for the player on turn.", "not-your-turn")
    return hint_from(view, weigh(view, budget, Rng(check_seed(seed))), names)


def hint_from(view: View, weighing: Evaluation, names: Sequence[str]) -> Hint:
    words = Commentary(view, names)
    reasons = reasons_for(view, [trial.move for trial in weighing.trials], names)
    candidates = []
    for trial in weighing.trials:
        move, prospect, margin = (
            move_of(trial.move),
            weighing.prospect(trial),
            weighing.margin(trial),
        )
        candidates.append(
            Candidate(
                move=move,
                text=words.move(move),
                chance=prospect.chance,
                chance_margin=margin.chance if margin else None,
                points=prospect.points,
                points_margin=margin.points if margin else None,
                is_close=not weighing.gap(trial).is_clear,
                reasons=reasons[trial.move],
            )
        )
    return Hint(tuple(candidates), len(weighing.best.worths), weighing.is_exact)
