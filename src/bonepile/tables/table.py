"""A table: its stored state, and the match that is played at it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from bonepile.engine.rules import Rules
from bonepile.errors import RefusedError
from bonepile.game.deal import Deal
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.game.view import View
from bonepile.i18n import msg, plural
from bonepile.tables.table_state import EarlyEnd, Person, TableState

Mover = int | str | None
"""Who made a move: a person's id, a bot's name or "clock". None if that was not noted."""


@dataclass(frozen=True, slots=True)
class HandNotes:
    """What a table knows of a hand that the match does not."""

    movers: tuple[Mover, ...] = ()
    taken_back: int = 0


@dataclass(kw_only=True)
class Table(TableState):
    rules: Rules
    match: Match | None = None
    """Replaced at each move and never changed, so copies of the table share it."""
    notes: tuple[HandNotes, ...] = ()
    successor: Table | None = None
    """A new table that must be stored together with this change."""
    _views: dict[int | None, View] = field(default_factory=dict, compare=False)

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # Several times as fast as `dataclasses.replace`.
        twin.__dict__ = self.__dict__.copy()
        twin.successor = None
        return twin

    @property
    def next_hand(self) -> int:
        return len(self.notes)

    def dealt_match(self) -> Match:
        if self.match is None:
            raise RefusedError(msg("The first hand has not been dealt yet."), "not-dealt")
        return self.match

    def view(self, seat: int | None) -> View:
        if seat not in self._views:
            self._views[seat] = self.dealt_match().view(seat)
        return self._views[seat]

    def view_after(self, seat: int | None, move_count: int) -> View:
        """What the seat saw earlier in this hand."""
        match = self.dealt_match()
        if move_count > (made := len(self.notes[-1].movers)):
            raise RefusedError(
                plural(
                    "This hand has had only {count} move.",
                    "This hand has had only {count} moves.",
                    count=made,
                )
            )
        return match.at(move_count).view(seat)

    def seat_shown_to(self, person: Person | None) -> int | None:
        """In pass-and-play, the person's seat that is on turn, or else the one that moved last."""
        if person is None:
            return None
        held = self.seats_of(person)
        if len(held) > 1 and self.match is not None:
            for seat in (self.turn, *(event.seat for event in reversed(self.view(None).history))):
                if seat in held:
                    return seat
        return held[0] if len(held) == 1 else self.first_seat_of(person)

    def check_not_over(self) -> None:
        if self.phase == "over":
            raise RefusedError(msg("The match is over."), "not-now")

    def check_version(self, version: int) -> None:
        if version != self.version:
            raise RefusedError(msg("The game has moved on since you saw it."), "stale")

    def apply(self, move: Move | str, mover: Mover) -> None:
        """Move for the seat on turn."""
        match = self.dealt_match().copy()
        match.play(move)
        latest = self.notes[-1]
        self.notes = (*self.notes[:-1], HandNotes((*latest.movers, mover), latest.taken_back))
        self.go_to(match)

    def deal(self, deal: Deal) -> None:
        if self.match is None:
            match = Match(self.rules, deal=deal)
        else:
            match = self.match.copy()
            match.next_hand(deal)
        self.notes += (HandNotes(),)
        self.go_to(match)

    def go_back(self, move_count: int) -> None:
        latest = self.notes[-1]
        kept = replace(latest, movers=latest.movers[:move_count], taken_back=latest.taken_back + 1)
        self.notes = (*self.notes[:-1], kept)
        self.go_to(self.dealt_match().at(move_count))

    def go_to(self, match: Match) -> None:
        self.match, self._views = match, {}
        self.phase = "over" if match.is_over else "between" if match.hand_over else "playing"
        self.turn, self.scores, self.winners = match.turn, match.scores, match.winners
        self.version += 1


def stopped(match: Match, why: EarlyEnd, winners: Sequence[int]) -> Match:
    """A copy of the match that is over for this reason."""
    match = match.copy()
    if why.reason != "ended" and why.seat is not None and len(match.rules.sides) == 2:
        match.resign(why.seat)
    else:
        match.end_early(winners)
    return match
