"""What the coach may be asked."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from bonepile.server.bodies import Arrangement, Body, Word

Text = Annotated[str, Field(max_length=2000)]
Moves = Annotated[list[Word], Field(max_length=1500)]
Seats = Field(max_length=8)


class Game(Body):
    game: Word = "matador"
    rules: dict[str, Any] = Field(default_factory=dict)
    names: Annotated[list[Word], Seats] | None = None


class Begun(Game):
    leader: int = 0
    hand_number: int = 0
    scores: Annotated[list[int], Seats] | None = None
    moves: Moves = Field(default_factory=list)


class Report(Begun):
    """A hand as one seat saw it."""

    hand: Text
    seat: int = 0
    layout: Arrangement = "wide"
    entry: Word | None = Field(default=None, description="One more move, as it was typed.")


class RecordedHand(Begun):
    deal: dict[str, Any]


class Entry(Body):
    left: Annotated[list[Text], Seats]
    out: int | None = None
    fives: Annotated[list[int], Seats] = Field(default_factory=list)


class Pad(Game):
    entries: list[Entry] = Field(default_factory=list, max_length=200)


class Question(Body):
    ask: Literal["hint", "tracker"]


class Guess(Body):
    move: Word | None = Field(default=None, description="None asks for the answer.")
