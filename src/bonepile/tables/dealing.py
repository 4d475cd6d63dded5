"""Asking for a hand, and dealing it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from bonepile.errors import RefusedError
from bonepile.game.deal import read_deal
from bonepile.game.fairness import fair_deal, new_secret
from bonepile.i18n import msg
from bonepile.tables.table import Table
from bonepile.tables.table_state import HUMAN, Person


def ask_for_hand(
    table: Table, person: Person, number: int, entropy: str, away: Collection[int] = ()
) -> None:
    if number < table.next_hand:
        return
    table.check_not_over()
    # With a long clock the deal does not wait, so randomness may be sent ahead of it.
    if table.phase == "playing" and not table.has_long_clock:
        raise RefusedError(msg("This hand is not over yet."), "wrong-hand")
    if number > table.next_hand:
        message = msg("The next hand is number {number}.", number=table.next_hand)
        raise RefusedError(message, "wrong-hand")
    for at in table.seats_of(person):
        if not table.seats[at].is_ready:
            table.update_seat(at, entropy=entropy)
    if table.phase == "between" and table.has_long_clock:
        stop_waiting_for(table, away)


def stop_waiting_for(table: Table, people: Collection[int]) -> None:
    for at, seat in enumerate(table.seats):
        if seat.person in people and not seat.is_ready:
            table.update_seat(at, entropy="")
    deal_if_ready(table)


def deal_if_ready(table: Table) -> None:
    """Bots alone never go on to another hand."""
    seats = table.seats
    if all(seat.is_ready for seat in seats) and any(seat.kind == HUMAN for seat in seats):
        deal_next(table)


def deal_next(table: Table) -> None:
    number = table.next_hand
    if number == 0:
        note_starters(table)
    if number < len(table.fixed_deals):
        table.deal(read_deal(table.rules, number, table.fixed_deals[number]))
    else:
        entropy = [seat.entropy or "" for seat in table.seats]
        table.deal(fair_deal(table.rules, number, table.secret, entropy))
    table.secret, table.replay = new_secret(), None
    table.seats = tuple(replace(seat, entropy=None) for seat in table.seats)


def note_starters(table: Table) -> None:
    for at, seat in enumerate(table.seats):
        table.update_seat(at, level=seat.bot if seat.person is None else HUMAN)
    for person in table.seated:
        first, *more = table.seats_of(person)
        if not more and table.seats[first].kind == HUMAN:
            table.update_person(person.id, dealt_seat=first)
