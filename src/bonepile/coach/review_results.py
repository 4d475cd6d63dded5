"""What a review finds."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import reduce
from typing import Any, Literal

from bonepile.coach.hints import Candidate
from bonepile.coach.prospects import NOTHING, Prospect
from bonepile.game.move import Move
from bonepile.i18n import msg

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
PARTS = {
    "par": msg("An even share"),
    "deal": msg("Luck of the deal"),
    "draws": msg("Luck of the draws"),
    "own_play": msg("Own play"),
    "others_play": msg("Others' play"),
    "guesses": msg("Guesses"),
    "result": msg("Result"),
}
"""The parts of a `Split`, with what players are told that they are."""


@dataclass(frozen=True, slots=True)
class Choice:
    """An unforced move, judged on what its maker knew."""

    grade: Grade
    loss: Prospect
    """What it gave away, beside the best move."""
    played: Candidate
    best: Candidate
    cost: float
    """The loss as one figure, which sets the grade, less the part that may be noise."""
    cost_text: str
    """The loss in a sentence, by the figure that ranks the moves. Empty unless it is a fault."""

    @property
    def theme(self) -> str | None:
        """What the move overlooked, if it is a fault and one fact shows it."""
        return self.played.theme if self.grade in FAULTS else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "grade": self.grade,
            "loss": self.loss.to_dict(),
            "played": self.played.to_dict(),
            "best": self.best.to_dict(),
            "cost": round(self.cost, 4),
            "cost_text": self.cost_text,
            "theme": self.theme,
        }


@dataclass(frozen=True, slots=True)
class Step:
    seat: int
    move: Move
    chance: float
    """Of winning the hand with this move, as its maker could have known."""
    choice: Choice | None
    """None for a forced move."""
    hindsight: tuple[float, ...]
    """Each seat's chance after the move, to somebody who sees every hand."""
    made_by: str | None = None
    """Who moved for the seat's player, such as a stand-in or the clock."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "move": str(self.move),
            "chance": round(self.chance, 4),
            "choice": self.choice.to_dict() if self.choice else None,
            "hindsight": [round(chance, 4) for chance in self.hindsight],
            "made_by": self.made_by,
        }


@dataclass(frozen=True, slots=True)
class Split:
    """Where a seat's result came from. The first six parts add up to the last."""

    par: Prospect = NOTHING
    """An even share."""
    deal: Prospect = NOTHING
    """Luck, in hindsight: the hands that were dealt, and the lead."""
    draws: Prospect = NOTHING
    """Luck, in hindsight: what everybody drew."""
    own_play: Prospect = NOTHING
    """Skill: what this seat's choices gave away, on what it knew."""
    others_play: Prospect = NOTHING
    """Skill: what the other seats' choices did for this one, on what they knew."""
    guesses: Prospect = NOTHING
    """The rest: how choices made without seeing the other hands happened to turn out."""
    result: Prospect = NOTHING

    @property
    def luck(self) -> Prospect:
        return self.deal.plus(self.draws)

    @property
    def skill(self) -> Prospect:
        return self.own_play.plus(self.others_play)

    def plus(self, other: Split) -> Split:
        return Split(*(getattr(self, f.name).plus(getattr(other, f.name)) for f in fields(self)))

    def to_dict(self) -> dict[str, Any]:
        names = [*(field.name for field in fields(self)), "luck", "skill"]
        return {name: getattr(self, name).to_dict() for name in names}


@dataclass(frozen=True, slots=True)
class HandReview:
    number: int
    is_finished: bool
    """If not, its result is the chance in hindsight where the record stops."""
    dealt: tuple[float, ...]
    """Each seat's chance before the first move, in hindsight."""
    steps: tuple[Step, ...]
    splits: tuple[Split, ...]
    """One a seat."""

    def own_choices(self, seat: int) -> dict[int, Choice]:
        """Those that the seat's own player made, by their index in `steps`."""
        return {
            index: step.choice
            for index, step in enumerate(self.steps)
            if step.seat == seat and step.choice and step.made_by is None
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "is_finished": self.is_finished,
            "dealt": [round(chance, 4) for chance in self.dealt],
            "steps": [step.to_dict() for step in self.steps],
            "splits": [split.to_dict() for split in self.splits],
        }


@dataclass(frozen=True, slots=True)
class Review:
    players: tuple[str, ...]
    hands: tuple[HandReview, ...]

    @property
    def splits(self) -> tuple[Split, ...]:
        """One a seat, over all the hands. Chances then add up to hands won."""
        return tuple(
            reduce(Split.plus, (hand.splits[seat] for hand in self.hands), Split())
            for seat in range(len(self.players))
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": list(self.players),
            "hands": [hand.to_dict() for hand in self.hands],
            "splits": [split.to_dict() for split in self.splits],
        }
