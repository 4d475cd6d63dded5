"""Who sits where: joining, moving to another device, and the host's changes."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from bonepile.bots import bot_name
from bonepile.game.numbers import check_seat
from bonepile.server.refusal import RefusedError
from bonepile.server.sheet import Person, Seat, Sheet
from bonepile.server.table import Table
from bonepile.server.tokens import hashed, new_salt, token_from

HUMAN = "human"
LOCAL = "local"


class Ticket(NamedTuple):
    seat: int | None
    token: str


def admit(sheet: Sheet, name: str | None, key: str | None) -> tuple[Person, str]:
    person, token = _with_new_token(sheet.next_person, name, key)
    sheet.people += (person,)
    sheet.next_person += 1
    return person, token


def earlier_ticket(sheet: Sheet, key: str | None) -> Ticket | None:
    """What a request with this idempotency key was given before."""
    for person in sheet.people:
        if key is not None and person.key_hash == hashed(key):
            return Ticket(sheet.first_seat_of(person), token_from(person.salt, key))
    return None


def sit(table: Table, person: Person) -> None:
    table.check_not_over()
    if not table.sheet.open_seats:
        raise RefusedError("Every seat at this table is taken, but you can watch.", "table-full")
    table.sheet.set_seat(table.sheet.open_seats[0], Seat(person.id))
    table.seats_changed()


def take_over(table: Table, seat: int, name: str | None, key: str | None) -> str:
    """Give a seat a new token, which ends its old one."""
    sheet = table.sheet
    holder = sheet.person(sheet.seats[seat].person)
    if holder is None:
        person, token = admit(sheet, name, key)
        sheet.set_seat(seat, Seat(person.id))
        table.seats_changed()
    else:
        person, token = _with_new_token(holder.id, holder.name, key)
        sheet.set_person(person)
    return token


def rename(table: Table, person: Person, name: str | None, seat: int | None) -> None:
    sheet = table.sheet
    if seat is not None and seat not in sheet.seats_of(person):
        raise RefusedError("That seat is not yours.", "not-seated")
    if seat is not None and sheet.seats[seat].is_local:
        sheet.set_seat(seat, replace(sheet.seats[seat], name=name))
    else:
        sheet.set_person(replace(person, name=name))


def arrange(table: Table, order: Sequence[int]) -> None:
    seats = table.sheet.seats
    if table.phase != "waiting":
        raise RefusedError("Seats can be arranged only before the first deal.", "not-now")
    if sorted(order) != list(range(len(seats))):
        raise RefusedError(f"order must name each seat from 0 to {len(seats) - 1} once.")
    table.sheet.seats = tuple(seats[old] for old in order)
    table.seats_changed()


def hand_over(table: Table, host: Person, seat: int, to: str | int, away: Collection[int]) -> None:
    sheet = table.sheet
    table.check_not_over()
    holder = sheet.person(sheet.seats[check_seat(table.rules, seat)].person)
    old_name = sheet.names[seat]
    if holder == host and seat == sheet.first_seat_of(host):
        raise RefusedError("You cannot give away your own seat.", "seat-in-use")
    if holder and holder != host and table.phase != "waiting" and holder.id not in away:
        raise RefusedError(f"{old_name} is still at the table.", "seat-in-use")
    new = _seat_for(sheet, to)
    if new == sheet.seats[seat]:
        return
    if new.bot is None and sheet.fixed_deals:
        raise RefusedError("A table with fixed deals takes no other person.", "not-now")
    sheet.set_seat(seat, new)
    if holder and not sheet.seats_of(holder):
        sheet.forget(holder)
    if table.phase != "waiting":
        heir = "the next to join" if new.kind == "open" else sheet.names[seat]
        sheet.say(f"{sheet.name_of(host)} gave the seat of {old_name} to {heir}.")
    table.seats_changed()


def fill(table: Table, bot: str) -> None:
    table.check_not_over()
    seat, empty = Seat(bot=bot_name(bot)), table.sheet.open_seats
    for number in empty:
        table.sheet.set_seat(number, seat)
    if empty:
        table.seats_changed()


def spectator(sheet: Sheet, person_id: int) -> Person:
    for person in sheet.spectators:
        if person.id == person_id:
            return person
    raise RefusedError("No spectator with a name has that id.", "no-such-spectator")


def _seat_for(sheet: Sheet, to: str | int) -> Seat:
    if isinstance(to, int):
        return Seat(spectator(sheet, to).id)
    return Seat() if to.strip().lower() == HUMAN else Seat(bot=bot_name(to))


def _with_new_token(person_id: int, name: str | None, key: str | None) -> tuple[Person, str]:
    salt = "" if key is None else new_salt()
    token = token_from(salt, key)
    return Person(person_id, name, hashed(token), None if key is None else hashed(key), salt), token
