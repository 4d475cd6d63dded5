"""All that is stored about a table beside its hands.

These classes are the stored format: a later release may add a field with a default, and no more.
"""

from __future__ import annotations

import hmac
from collections import Counter
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Literal

from bonepile.engine.rules import OptionValue
from bonepile.server.refusal import RefusedError
from bonepile.server.tokens import hashed

Phase = Literal["waiting", "playing", "between", "over"]
CHAT_LINES = 30


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever holds a token: a player, or a spectator with a name."""

    id: int
    name: str | None
    token_hash: str
    key_hash: str | None = None
    """Of the idempotency key that, with `salt`, makes the token again."""
    salt: str = ""


@dataclass(frozen=True, slots=True)
class Seat:
    person: int | None = None
    bot: str | None = None
    name: str | None = None
    """In pass-and-play, where one person's seats have names of their own."""
    is_local: bool = False
    entropy: str | None = None
    """Set once its person has asked for the next hand."""

    @property
    def kind(self) -> Literal["human", "bot", "open"]:
        return "bot" if self.bot else "open" if self.person is None else "human"

    @property
    def is_ready(self) -> bool:
        return self.bot is not None or self.entropy is not None


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    person: int | None
    name: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Standing:
    """Enough of the match to list the table without replaying it."""

    phase: Phase = "waiting"
    turn: int | None = None
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()


@dataclass(slots=True)
class Sheet:
    """Every field is immutable, so a shallow copy is a whole one."""

    game: str
    options: dict[str, OptionValue]
    seats: tuple[Seat, ...]
    secret: str
    """Of the next hand."""
    people: tuple[Person, ...] = ()
    """In the order in which they came."""
    next_person: int = 0
    version: int = 0
    standing: Standing = Standing()
    fixed_deals: tuple[dict[str, Any], ...] = ()
    clock: int | None = None
    practice: bool = False
    ended_early: bool = False
    allows_spectators: bool = True
    allows_hints: bool = False
    """Between people. Against the computer they are always allowed."""
    rematch: str | None = None
    replay: str | None = None
    """The table that repeats the deals so far."""
    chat: tuple[ChatLine, ...] = ()

    def copy(self) -> Sheet:
        return Sheet(*_values_of(self))

    def holder_of(self, token: str) -> Person | None:
        digest = hashed(token)
        for person in self.people:
            if hmac.compare_digest(person.token_hash, digest):
                return person
        return None

    def caller(self, token: str | None) -> Person | None:
        """Who may look with this token; None is a spectator without one."""
        if token is not None:
            return self.signed(token)
        if not self.allows_spectators:
            raise RefusedError("The host has closed this table to spectators.", "no-spectators")
        return None

    def signed(self, token: str | None) -> Person:
        if token is None:
            raise RefusedError("This needs your token, as Authorization: Bearer.", "no-token")
        person = self.holder_of(token)
        if person is None:
            raise RefusedError(
                "This token is not one of this table's. Its seat may have moved on.", "bad-token"
            )
        return person

    def player(self, token: str | None) -> Person:
        person = self.signed(token)
        if not self.seats_of(person):
            raise RefusedError("You are watching this table, not playing.", "not-seated")
        return person

    def person(self, person_id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def seats_of(self, person: Person) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.person == person.id]

    def first_seat_of(self, person: Person) -> int | None:
        """Their own, rather than one that they hold for somebody beside them."""
        return min(self.seats_of(person), key=lambda at: self.seats[at].is_local, default=None)

    @property
    def players(self) -> list[Person]:
        seated = {seat.person for seat in self.seats}
        return [person for person in self.people if person.id in seated]

    @property
    def spectators(self) -> list[Person]:
        seated = {seat.person for seat in self.seats}
        return [person for person in self.people if person.id not in seated]

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def is_solo(self) -> bool:
        """Whether one device plays every seat that a bot does not."""
        return len(self.players) == 1 and not self.open_seats

    @property
    def names(self) -> list[str]:
        """One for each seat, an open one included."""
        own = {person.id: person.name for person in self.people}
        seen: Counter[str] = Counter()
        names = []
        for number, seat in enumerate(self.seats):
            if seat.bot:
                seen[seat.bot] += 1
                name = seat.bot.title() + (f" {seen[seat.bot]}" if seen[seat.bot] > 1 else "")
            elif seat.is_local or seat.person is None:
                name = seat.name or ""
            else:
                name = own[seat.person] or ""
            names.append(name or f"Player {number + 1}")
        return names

    def name_of(self, person: Person) -> str:
        seat = self.first_seat_of(person)
        return (person.name or f"Guest {person.id}") if seat is None else self.names[seat]

    def set_seat(self, number: int, seat: Seat) -> None:
        self.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])

    def set_person(self, person: Person) -> None:
        self.people = tuple(person if old.id == person.id else old for old in self.people)

    def forget(self, person: Person) -> None:
        self.people = tuple(other for other in self.people if other.id != person.id)

    def clear_readiness(self) -> None:
        self.seats = tuple(replace(seat, entropy=None) for seat in self.seats)

    def say(self, text: str, person: Person | None = None) -> None:
        number = self.chat[-1].number + 1 if self.chat else 1
        line = (
            ChatLine(number, person.id, self.name_of(person), text)
            if person
            else ChatLine(number, None, None, text)
        )
        self.chat = (*self.chat, line)[-CHAT_LINES:]


# Every move copies a sheet, and `dataclasses.replace` is several times slower.
_values_of = attrgetter(*(field.name for field in fields(Sheet)))
