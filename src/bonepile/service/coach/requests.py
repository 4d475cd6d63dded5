"""What the coach may be asked."""

from __future__ import annotations

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from bonepile.coach.advice import Report
from bonepile.coach.argument_checks import seat_names
from bonepile.engine.rules import Rules
from bonepile.game.options import rules_from
from bonepile.service.requests import Body, Word

Text = Annotated[str, Field(max_length=2000)]
Moves = Annotated[list[Word], Field(max_length=1500)]
Seats = Field(max_length=10)
Day = Annotated[date, Field(le=date(9000, 1, 1))]
Count = Annotated[int, Field(ge=0, le=10**6)]
Figure = Annotated[float, Field(ge=-(10**6), le=10**6)]


class GameRequest(Body):
    game: Word = "matador"
    rules: dict[str, Any] = Field(default_factory=dict)
    names: Annotated[list[Word], Seats] | None = None

    def rules_and_names(self) -> tuple[Rules, tuple[str, ...]]:
        rules = rules_from(self.game, self.rules)
        return rules, seat_names(rules, self.names)


class MovesRequest(GameRequest):
    leader: int = 0
    hand_number: int = 0
    scores: Annotated[list[int], Seats] | None = None
    lead_by: Word | None = None
    setup: dict[str, Any] | None = None
    moves: Moves = Field(default_factory=list)


class ReportRequest(MovesRequest):
    """A hand as one seat saw it."""

    hand: Text
    seat: int = 0
    layout: Literal["wide", "tall"] = "wide"
    entry: Word | None = Field(default=None, description="One more move, as it was typed.")
    is_mine: bool = Field(default=True, description="Whether to call the seat you.")

    def report_and_names(self) -> tuple[Report, tuple[str, ...]]:
        rules, names = self.rules_and_names()
        return Report(rules, **{part: getattr(self, part) for part in Report._fields[1:]}), names


class HandRequest(MovesRequest):
    """One hand of a record."""

    deal: dict[str, Any]
    made_by: dict[Word, Word] = Field(default_factory=dict)
    you: int | None = None


class PadEntry(Body):
    left: Annotated[list[Text], Seats]
    out: int | None = None
    fives: Annotated[list[int], Seats] = Field(default_factory=list)
    blocker: int | None = None
    leader: int | None = None
    ending_bonus: Word | None = None
    bonuses: list[tuple[int, Word]] = Field(default_factory=list, max_length=30)


class PadRequest(GameRequest):
    entries: list[PadEntry] = Field(default_factory=list, max_length=200)


class GuessRequest(Body):
    move: Word | None = Field(default=None, description="None asks for the answer.")


class PuzzleRequest(Body):
    number: Count | None = None
    day: Day = date.min


class GameSummary(Body):
    hands: Count
    won: Figure
    par: Figure
    luck: Figure
    choices: Count
    cost: Figure
    cost_squares: Figure
    faults: Annotated[dict[Word, tuple[Count, Figure]], Field(max_length=50)]


class ProgressRequest(Body):
    games: list[GameSummary] = Field(max_length=500, description="The oldest first.")


class KeptDrill(Body):
    report: ReportRequest
    played: Word
    best: Word
    cost: Figure
    theme: Word | None
    streak: Count
    due: Day


class DrillRequest(GuessRequest):
    drill: KeptDrill
    today: Day
