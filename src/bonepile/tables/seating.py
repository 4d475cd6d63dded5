"""Who sits where: joining, stand-ins, and the host's changes. A seat belongs to its person."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from bonepile.bots import bot_name
from bonepile.errors import RefusedError
from bonepile.game.numbers import check_seat
from bonepile.i18n import Message, msg
from bonepile.tables import chat
from bonepile.tables.access import Caller, marks_of
from bonepile.tables.names import names_at, unlike
from bonepile.tables.results import strength
from bonepile.tables.table import Table
from bonepile.tables.table_state import HUMAN, Person, Seat, TableState
from bonepile.tables.tokens import hashed, new_token, token_from

Recipient = Literal["bot", "human", "spectator"]
"""Who a seat is given to. "human" opens it for the next person to join."""
_MOST_BARRED = 200


class Ticket(NamedTuple):
    seat: int | None
    token: str


def admit(
    table: Table, name: str | None, key: str | None, player: str | None
) -> tuple[Person, str]:
    # Somebody who has gone is remembered only while the match or the chat refers to them.
    referred = {line.details.get("person", line.person) for line in table.chat}
    table.people = tuple(
        person
        for person in table.people
        if not person.has_left
        or person.has_forfeited
        or person.id in referred
        or table.seats_of(person)
    )
    token, stored = new_token(key)
    name = unlike(name, _names_but(table, None))
    person = Person(table.next_person, name, **stored, player=player)
    table.people += (person,)
    table.next_person += 1
    return person, token


def renew_token(table: TableState, person: Person, key: str | None) -> str:
    """Give the person a new token, which ends their old one."""
    token, stored = new_token(key)
    table.update_person(person.id, **stored)
    return token


def earlier_ticket(table: TableState, key: str | None) -> Ticket | None:
    """What a request with this idempotency key was given before."""
    for person in table.people:
        if key is not None and person.key_hash == hashed(key):
            return Ticket(table.first_seat_of(person), token_from(person.salt, key))
    return None


def sit(table: Table, person: Person, seat: int | None = None) -> None:
    table.check_not_over()
    if seat is None and not table.open_seats:
        message = msg("Every seat at this table is taken, but you can watch.")
        raise RefusedError(message, "table-full")
    if person.has_forfeited:
        raise RefusedError(msg("Nobody who has left a match can sit down at it again."), "not-now")
    if table.is_rated and person.player is None:
        raise RefusedError(msg("A rated game needs a player's key."), "no-player")
    if table.is_rated and any(one.player == person.player for one in table.seated):
        raise RefusedError(msg("In a rated game one player holds one seat."), "not-now")
    seat = table.open_seats[0] if seat is None else seat
    table.update_person(person.id, has_left=False)
    table.set_seat(seat, Seat(person.id, level=None if table.match is None else HUMAN))
    if table.match is not None:
        chat.tell_of_seat(table, "seat-taken", seat)


def rename(table: Table, person: Person, name: str | None, seat: int | None) -> None:
    if seat is not None and seat not in table.seats_of(person):
        raise RefusedError(msg("That seat is not yours."), "not-seated")
    if seat is not None and table.seats[seat].is_local:
        table.update_seat(seat, name=unlike(name, _names_but(table, names_at(table).seats[seat])))
    else:
        others = _names_but(table, names_at(table).people[person.id])
        table.update_person(person.id, name=unlike(name, others))


def arrange(table: Table, order: Sequence[int]) -> None:
    if table.phase != "waiting":
        raise RefusedError(msg("Seats can be arranged only before the first deal."), "not-now")
    if sorted(order) != list(range(len(table.seats))):
        last = len(table.seats) - 1
        raise RefusedError(msg("The order must name each seat from 0 to {last} once.", last=last))
    table.seats = tuple(table.seats[old] for old in order)


def may_manage(table: TableState, person: Person, away: Collection[int]) -> bool:
    """Who may call stand-ins and fill open seats: the host, or any player in their absence."""
    return person.id == table.host or (table.host in away and bool(table.seats_of(person)))


def objection(
    table: Table, giver: Person, seat: int, recipient: Recipient, away: Collection[int]
) -> tuple[Message, str] | None:
    """Why this seat cannot be given so, with the refusal's code. None if it can."""
    old = table.seats[seat]
    is_plain_bot = old.person is None and old.bot is not None
    if giver.id != table.host and (recipient != "bot" or is_plain_bot):
        return msg("Only the host can do that."), "not-host"
    if old.person == giver.id and not old.is_local:
        return msg("You cannot give away your own seat."), "seat-in-use"
    if table.is_rated and table.phase != "waiting":
        return msg("Seats do not change hands in a rated game."), "not-now"
    if recipient == "bot":
        return _objection_to_bot(table, giver, old, away)
    if table.fixed_deals:
        return msg("A table with fixed deals takes no other person."), "not-now"
    if table.phase == "playing":
        return msg("A seat with tiles in play never goes to another person."), "seat-in-use"
    if table.phase == "between" and old.person is not None and old.person != giver.id:
        return msg("That seat belongs to its player until they leave."), "seat-in-use"
    return None


def give_seat(table: Table, giver: Person, seat: int, to: str | int, away: Collection[int]) -> None:
    table.check_not_over()
    old = table.seats[check_seat(table.rules, seat)]
    is_opened = isinstance(to, str) and to.strip().lower() == HUMAN
    recipient: Recipient = "spectator" if isinstance(to, int) else "human" if is_opened else "bot"
    if is_opened and old.kind == "open":
        return
    if refusal := objection(table, giver, seat, recipient, away):
        raise RefusedError(*refusal)
    if isinstance(to, int):
        sit(table, spectator(table, to), seat)
    elif is_opened:
        table.set_seat(seat, Seat(level=old.level))
    elif old.person in away and old.person != giver.id and _allows_stand_ins(table):
        _call_stand_in(table, seat, bot_name(to))
    else:
        _seat_bot(table, seat, to)
    holder = table.person(old.person)
    if holder and not table.seats_of(holder):
        dismiss(table, holder)


def fill(table: Table, bot: str) -> None:
    table.check_not_over()
    bot_name(bot)
    for seat in table.open_seats:
        _seat_bot(table, seat, bot)


def take_seat_back(table: Table, person: Person) -> None:
    stood_in = [at for at in table.seats_of(person) if table.seats[at].has_stand_in]
    for at in stood_in:
        table.update_seat(at, bot=None)
    if stood_in:
        chat.tell_of_seat(table, "returned", stood_in[0])


def pass_hosting_on(table: Table) -> None:
    recipient = next((person for person in table.seated if not person.has_left), None)
    table.host = recipient.id if recipient else None
    if recipient:
        chat.tell_of_seat(table, "new-host", table.seats_of(recipient)[0])


def spectator(table: TableState, person_id: int) -> Person:
    for person in table.spectators:
        if person.id == person_id:
            return person
    raise RefusedError(msg("No spectator has that id."), "no-such-spectator")


def bar(table: TableState, callers: Iterable[Caller]) -> None:
    """Keep a removed spectator's player and address from coming back."""
    marks = {mark for caller in callers for mark in marks_of(table, caller)}
    table.barred = (*table.barred, *sorted(marks - set(table.barred)))[-_MOST_BARRED:]


def allow_spectators(table: TableState, allow: bool) -> None:
    """Opening the table again also lets back in those who were removed."""
    if allow != table.allows_spectators:
        table.allows_spectators, table.barred = allow, ()
    if not allow:
        for person in table.spectators:
            dismiss(table, person)


def dismiss(table: TableState, person: Person) -> None:
    """End their token. Their name stays for their chat lines, until its player is forgotten."""
    table.update_person(person.id, token_hash=None, key_hash=None, has_left=True)


def _objection_to_bot(
    table: Table, giver: Person, old: Seat, away: Collection[int]
) -> tuple[Message, str] | None:
    if old.person in (None, giver.id) or (table.phase == "waiting" and giver.id == table.host):
        return None
    if old.is_resigned:
        return msg("That player has resigned."), "not-now"
    if old.person not in away:
        return msg("That player is still at the table."), "seat-in-use"
    if not _allows_stand_ins(table):
        return msg(
            "A rated game, or one with a clock of over an hour, has no stand-ins."
        ), "not-now"
    return None


def _allows_stand_ins(table: Table) -> bool:
    return not (table.has_long_clock or table.is_rated)


def _call_stand_in(table: Table, seat: int, bot: str) -> None:
    if table.seats[seat].bot != bot:
        table.update_seat(seat, bot=bot)
        chat.tell_of_seat(table, "stand-in", seat, bot=bot)


def _seat_bot(table: Table, seat: int, name: str) -> None:
    old, bot = table.seats[seat], bot_name(name)
    if table.is_rated and strength(bot) < 0:
        raise RefusedError(msg("Only the four levels of bot play rated games."), "bad-seats")
    if (old.person, old.bot) == (None, bot):
        return
    level = old.level if old.level in (None, HUMAN) else min(old.level or bot, bot, key=strength)
    table.set_seat(seat, Seat(bot=bot, level=level, is_vacated=old.is_vacated))
    if table.match is not None:
        chat.tell_of_seat(table, "seat-to-bot", seat, bot=bot)


def _names_but(table: TableState, own: str | None) -> set[str]:
    names = names_at(table)
    taken = {name for at, name in enumerate(names.seats) if at not in table.open_seats}
    return {*taken, *names.people.values()} - {own}
