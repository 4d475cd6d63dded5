"""What the routes answer, as /openapi.json describes it."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bonepile.server.sheet import Phase


class Answer(BaseModel):
    # Most of these only document, so they are not built until somebody asks for the schema.
    model_config = ConfigDict(defer_build=True)


class Error(Answer):
    code: str
    message: str
    choices: list[str] = Field(default_factory=list, description="Only for ambiguous-move.")


class Health(Answer):
    status: Literal["ok"]
    app: Literal["bonepile"]
    version: str


class Created(Answer):
    id: str
    seat: int
    token: str


class Joined(Answer):
    seat: int | None = Field(description="Null for a spectator.")
    token: str


class NextTable(Answer):
    id: str
    seat: int | None


class Checked(Answer):
    move: str | None
    refusal: Error | None


class Invitation(Answer):
    url: str
    code: str
    qr: str = Field(description="An SVG data: address.")
    advice: str | None = Field(description="How to let others in, if they cannot reach the url.")


class Transfer(Answer):
    claim: str
    url: str
    qr: str


class Deal(Answer):
    hands: list[list[str]]
    boneyard: list[str]
    starter: int


class Proof(Answer):
    commitment: str
    secret: str
    entropy: list[str]


class ShownProof(Proof):
    deal: Deal


class RecordedHand(Answer):
    deal: Deal
    moves: list[str]
    fairness: Proof = Field(default_factory=dict, description="Absent for a fixed deal.")  # type: ignore[assignment]


class Record(Answer):
    format: Literal["bonepile"]
    version: int
    game: str
    rules: dict[str, Any]
    players: list[str]
    hands: list[RecordedHand]


class You(Answer):
    id: int
    name: str
    seats: list[int]
    is_host: bool
    can_take_back: bool


class Seat(Answer):
    kind: Literal["human", "bot", "open"]
    name: str | None
    bot: str | None
    person: int | None
    ready: bool
    connected: bool
    away: bool


class Spectator(Answer):
    id: int
    name: str | None
    connected: bool


class ChatLine(Answer):
    number: int
    person: int | None
    name: str | None
    text: str


class Clock(Answer):
    seconds: int
    remaining: float | None


class View(Answer):
    """The library's `view.to_dict()`, of which these are the chief keys."""

    model_config = ConfigDict(extra="allow")

    turn: int | None
    hand: list[str]
    legal_moves: list[str]
    scores: list[int]
    hand_number: int
    hand_over: bool
    is_over: bool
    winners: list[int]


class State(Answer):
    id: str
    version: int = Field(description="Send it with a move. Chat and presence do not change it.")
    game: str
    rules: dict[str, Any]
    phase: Phase
    next_hand: int
    commitment: str = Field(description="SHA-256 of the next hand's secret.")
    fairness: ShownProof | None
    seat: int | None
    you: You | None
    seats: list[Seat]
    host: int
    spectators: list[Spectator]
    allows_spectators: bool
    allows_hints: bool
    chat: list[ChatLine]
    clock: Clock | None
    practice: bool
    ended_early: bool
    rematch: str | None
    view: View | None = Field(description="Null before the first deal.")
    layout: dict[str, Any] | None
    words: dict[str, Any] | None


Outcome = Literal["won", "lost", "tied"]


class Summary(Answer):
    id: str
    game: str
    phase: Phase
    seat: int | None
    names: list[str | None]
    bots: list[str | None]
    scores: list[int]
    winners: list[int]
    your_turn: bool
    outcome: Outcome | None
    practice: bool
    rematch: str | None
    updated: int


class Tally(Answer):
    game: str
    level: str | None
    won: int
    lost: int
    tied: int


class Summaries(Answer):
    tables: list[Summary]
    results: list[Tally]
