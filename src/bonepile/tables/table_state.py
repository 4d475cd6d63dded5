"""All that is stored about a table beside its hands."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Literal

from bonepile.engine.rules import OptionValue

Phase = Literal["waiting", "playing", "between", "over"]
Verdict = Literal["won", "lost", "tied"]

HUMAN = "human"
CLOCK = "clock"
LONGEST_SHORT_CLOCK = 3600
"""In seconds. A longer clock is for correspondence games: it never pauses or moves a tile."""
CHANGED_BY_A_MOVE = ("updated", "revision", "version", "turn", "scores", "countdown")
"""The fields that a move can change while its hand goes on."""


@dataclass(frozen=True, slots=True)
class Person:
    """Somebody at this table: a player, or a spectator with a name."""

    id: int
    name: str | None
    token_hash: str | None
    """None once they are gone; empty if only their player's keys open the seat."""
    key_hash: str | None = None
    """The hash of their idempotency key. That key and `salt` give the same token again."""
    salt: str = ""
    player: str | None = None
    """Who they are from table to table."""
    dealt_seat: int | None = None
    """The seat that they played from the first deal. Only that gives a result that counts."""
    has_left: bool = False
    has_forfeited: bool = False
    has_moved: bool = False
    """The seat went to another player's device, but its result stays with `player`."""
    is_hidden: bool = False
    """They have taken this table off their list."""


@dataclass(frozen=True, slots=True)
class Seat:
    person: int | None = None
    bot: str | None = None
    """With a person too, the bot plays for them: they are away, or have resigned."""
    name: str | None = None
    """In pass-and-play, where one person's seats have names of their own."""
    is_local: bool = False
    entropy: str | None = None
    """Set once its person has asked for the next hand."""
    level: str | None = None
    """The weakest bot that has held it since the first deal, or "human" if a person has."""
    is_resigned: bool = False
    is_vacated: bool = False
    """Its person left during the match."""

    @property
    def kind(self) -> Literal["human", "bot", "open"]:
        return "bot" if self.bot else "open" if self.person is None else "human"

    @property
    def has_stand_in(self) -> bool:
        return self.bot is not None and self.person is not None and not self.is_resigned

    @property
    def is_ready(self) -> bool:
        return self.bot is not None or self.entropy is not None


@dataclass(frozen=True, slots=True)
class ChatLine:
    """What a person said; or, with no person, a notice, whose `text` is its code."""

    number: int
    person: int | None
    text: str
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Claim:
    """A link that moves a seat to whoever opens it. It lapses when the seat's token ends."""

    claim_hash: str
    seat: int
    token_hash: str | None
    expires: float


@dataclass(frozen=True, slots=True)
class Countdown:
    """The clock of one turn, or of one wait for the next hand."""

    seconds: int
    ends_at: float
    paused_at: float | None = None


@dataclass(frozen=True, slots=True)
class EarlyEnd:
    """Why a match is over before its rules say so."""

    reason: Literal["resigned", "timeout", "ended"]
    seat: int | None
    counted: bool


@dataclass(frozen=True, slots=True)
class PersonResult:
    person: int
    outcome: Verdict | None
    counted: bool
    level: str | None
    """The strongest of the bots that they played against; None against a person."""
    rating: int | None = None
    rating_change: int | None = None


@dataclass
class TableState:
    """Enough to list a table without replaying it. No field's value is ever changed in place."""

    id: str
    game: str
    options: dict[str, OptionValue]
    secret: str
    """The secret that the next hand will be shuffled from. See docs/fair-deals.md."""
    updated: float
    """The time of the latest change, which for a command is the time now."""
    revision: int = 0
    """Rises with every change, so that two writers cannot both change the same state."""
    version: int = 0
    """Rises only with what could make a move stale."""
    phase: Phase = "waiting"
    turn: int | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    early_end: EarlyEnd | None = None
    results: tuple[PersonResult, ...] = ()
    seats: tuple[Seat, ...] = ()
    people: tuple[Person, ...] = ()
    """In the order in which they came."""
    next_person: int = 0
    host: int | None = None
    claims: tuple[Claim, ...] = ()
    barred: tuple[str, ...] = ()
    """Hashes by which removed spectators are known again."""
    chat: tuple[ChatLine, ...] = ()
    clock: int | None = None
    countdown: Countdown | None = None
    fixed_deals: tuple[dict[str, Any], ...] = ()
    coached: tuple[int, ...] = ()
    is_practice: bool = False
    is_listed: bool = False
    is_rated: bool = False
    allows_spectators: bool = True
    allows_hints: bool = False
    """In a game between people. Against the computer, hints are always allowed."""
    rematch: str | None = None
    replay: str | None = None
    """The id of the practice table that plays the last finished hand again."""

    def person(self, person_id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def seats_of(self, person: Person) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.person == person.id]

    def first_seat_of(self, person: Person) -> int | None:
        """Their own seat, in preference to one that they hold for somebody in pass-and-play."""
        return min(self.seats_of(person), key=lambda at: self.seats[at].is_local, default=None)

    def result_of(self, person: Person) -> PersonResult | None:
        return next((result for result in self.results if result.person == person.id), None)

    @property
    def setting(self) -> object:
        """The values of the fields that a move leaves alone, for comparing two states."""
        return _setting_of(self)

    @property
    def seated(self) -> list[Person]:
        holders = {seat.person for seat in self.seats}
        return [person for person in self.people if person.id in holders]

    @property
    def spectators(self) -> list[Person]:
        seated = self.seated
        return [person for person in self.people if not (person.has_left or person in seated)]

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def is_solo(self) -> bool:
        """Whether one device has played every seat that a bot has not."""
        involved = {seat.person for seat in self.seats if seat.person is not None}
        involved.update(person.id for person in self.people if person.has_forfeited)
        return len(involved) == 1 and not self.open_seats

    @property
    def has_long_clock(self) -> bool:
        return self.clock is not None and self.clock > LONGEST_SHORT_CLOCK

    def update_seat(self, number: int, **changes: Any) -> None:
        self.set_seat(number, replace(self.seats[number], **changes))

    def set_seat(self, number: int, seat: Seat) -> None:
        self.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])

    def update_person(self, person_id: int, **changes: Any) -> None:
        self.people = tuple(
            replace(person, **changes) if person.id == person_id else person
            for person in self.people
        )


_setting_of = attrgetter(
    *(it.name for it in fields(TableState) if it.name not in CHANGED_BY_A_MOVE)
)
