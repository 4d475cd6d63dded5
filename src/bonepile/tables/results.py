"""What a finished match means for each person, and its record."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from bonepile.bots import OPPONENTS
from bonepile.game.record import format as records
from bonepile.game.view import View
from bonepile.i18n import ENGLISH, speaking
from bonepile.tables.names import names_at
from bonepile.tables.table import HandNotes, Mover, Table
from bonepile.tables.table_state import HUMAN, Person, PersonResult, Verdict


def results_of(table: Table) -> tuple[PersonResult, ...]:
    """Worked out once, in the change that ends the match."""
    return tuple(
        _result(table, person)
        for person in table.people
        if table.seats_of(person) or person.dealt_seat is not None
    )


def strength(bot: str) -> int:
    """A rank for comparing bots. It is negative for those that are not one of the four levels."""
    return OPPONENTS.index(bot) if bot in OPPONENTS else -1 - (bot == "random")


def other_movers(
    table: Table, notes: HandNotes, view: View, start: int = 0
) -> Iterator[tuple[int, Mover]]:
    """Each move of a hand that was not made by whoever holds its seat now."""
    holders = [seat.bot if seat.person is None else seat.person for seat in table.seats]
    moves = zip(view.history[start:], notes.movers[start:], strict=False)
    for at, (event, mover) in enumerate(moves, start):
        if mover is not None and mover != holders[event.seat]:
            yield at, mover


def record(table: Table) -> dict[str, Any]:
    """The finished hands only. It is the same in every language."""
    hands = [] if table.match is None else table.match.hands[: len(table.match.results)]
    with speaking(ENGLISH):
        names = names_at(table)
        written = records.write(table.rules, names.seats, hands)
        for entry, hand, notes in zip(written["hands"], hands, table.notes, strict=False):
            others = other_movers(table, notes, View(hand.seen_by(None)))
            if made_by := {str(at): names.of_mover(mover) for at, mover in others}:
                entry["made_by"] = made_by
            if notes.taken_back:
                entry["taken_back"] = notes.taken_back
    if table.match and table.match.outcome and table.early_end:
        written["stop"] = table.match.outcome.to_dict()
    return written


def _result(table: Table, person: Person) -> PersonResult:
    held = table.seats_of(person) or [person.dealt_seat or 0]
    if table.match is None or len(held) > 1:
        return PersonResult(person.id, None, counted=False, level=None)
    (side,) = (side for side in table.rules.sides if held[0] in side)
    outcome = _outcome(table, person, side)
    levels = [seat.level or HUMAN for at, seat in enumerate(table.seats) if at not in side]
    return PersonResult(
        person.id,
        outcome,
        counted=outcome is not None and person.dealt_seat is not None and not table.is_practice,
        level=None if HUMAN in levels else max(levels, key=strength),
    )


def _outcome(table: Table, person: Person, side: tuple[int, ...]) -> Verdict | None:
    if person.has_forfeited:
        return "lost"
    if early := table.early_end:
        if not early.counted:
            return None
        if early.seat in side:
            return "lost"
    if table.winners == side:
        return "won"
    return "tied" if side[0] in table.winners or not table.winners else "lost"
