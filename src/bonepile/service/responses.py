"""What the routes answer, as /openapi.json describes it."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from bonepile.tables.table_state import Phase, Verdict


class Answer(BaseModel):
    # Most of these only describe an answer, so they are built only when the schema is asked for.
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


class DealtTiles(Answer):
    hands: list[list[str]]
    boneyard: list[str]
    starter: int


class Proof(Answer):
    commitment: str
    secret: str
    entropy: list[str]


class ShownProof(Proof):
    deal: DealtTiles


class RecordedHand(Answer):
    deal: DealtTiles
    moves: list[str]
    fairness: Proof = Field(default_factory=dict, description="Absent for a fixed deal.")  # type: ignore[assignment]
    made_by: dict[str, str] = Field(default_factory=dict)
    taken_back: int = 0


class Record(Answer):
    format: Literal["bonepile"]
    version: int
    game: str
    rules: dict[str, Any]
    players: list[str]
    hands: list[RecordedHand]
    stop: dict[str, Any] = Field(default_factory=dict, description="Why it ended early, if it did.")


class RatingChange(Answer):
    rating: int
    change: int


class You(Answer):
    id: int
    name: str
    seats: list[int]
    is_host: bool
    can_take_back: bool
    may: list[str] = Field(description="The actions that are open to the caller now.")
    hint_makes_practice: bool
    outcome: Verdict | None
    rating: RatingChange | None


class SeatState(Answer):
    kind: Literal["human", "bot", "open"]
    name: str | None
    bot: str | None
    person: int | None
    ready: bool
    connected: bool
    away: bool
    stand_in: bool
    resigned: bool
    left: bool
    player: str | None
    offers: list[str] = Field(description="What the caller may give this seat to.")


class Spectator(Answer):
    id: int
    name: str | None
    connected: bool


class Said(Answer):
    number: int
    person: int | None
    name: str | None
    text: str
    spectator: bool


class Clock(Answer):
    seconds: int
    remaining: float | None
    paused: bool


class HowItEnded(Answer):
    reason: Literal["resigned", "timeout", "ended"]
    seat: int | None
    counted: bool


class SeenView(Answer):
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


class CallerState(Answer):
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
    seats: list[SeatState]
    host: int | None
    spectators: list[Spectator]
    allows_spectators: bool
    allows_hints: bool
    chat: list[Said]
    clock: Clock | None
    practice: bool
    open: bool
    rated: bool
    coached: list[int]
    made_by: dict[str, str]
    ended_early: bool
    ending: HowItEnded | None
    rematch: str | None
    view: SeenView | None = Field(description="Null before the first deal.")
    layout: dict[str, Any] | None
    words: dict[str, Any] | None


class TableSummary(Answer):
    id: str
    game: str
    phase: Phase
    seat: int | None
    names: list[str | None]
    bots: list[str | None]
    scores: list[int]
    winners: list[int]
    your_turn: bool
    awaited: bool
    ended_early: bool
    outcome: Verdict | None
    practice: bool
    rated: bool
    rating: RatingChange | None
    sides: list[list[int]]
    due: float | None = Field(description="When the clock runs out, in Unix time.")
    rematch: str | None
    updated: int


class ResultCount(Answer):
    game: str
    level: str | None
    won: int
    lost: int
    tied: int


class Summaries(Answer):
    tables: list[TableSummary]
    results: list[ResultCount]


class MyTables(Summaries):
    next: str | None = Field(description="Send it as `before` for the next page.")


class OpenTable(Answer):
    id: str
    game: str
    rules: dict[str, Any]
    house_rules: list[str] = Field(description="How the rules differ from the usual, in words.")
    clock: int | None
    rated: bool
    names: list[str | None] = Field(description="Null for a free seat.")
    is_mine: bool


class OpenTables(Answer):
    tables: list[OpenTable]


class Done(Answer):
    pass


class NewKey(Answer):
    id: str
    key: str


class ShownRating(Answer):
    rating: int
    deviation: int
    provisional: bool
    matches: int


class Me(Answer):
    id: str
    name: str | None
    language: str | None
    ratings: dict[str, ShownRating]


class Device(Answer):
    id: str
    label: str | None
    created: int
    last_used: int
    is_this: bool


class Devices(Answer):
    devices: list[Device]
    has_recovery_key: bool


class RecoveryKey(Answer):
    code: str


class Friend(Answer):
    player: str
    name: str | None
    won: int
    lost: int
    tied: int


class Friends(Answer):
    friends: list[Friend]
    blocked: list[str]


class RatingPoint(Answer):
    table: str
    ended: float
    rating: int


class RatingHistory(Answer):
    ratings: list[RatingPoint]


class ExportedGame(TableSummary):
    record: Record


class Export(Me, Friends):
    documents: dict[str, Any]
    tables: list[ExportedGame]
