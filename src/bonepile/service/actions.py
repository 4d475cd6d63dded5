"""Everything that people do at a table besides moving, and who may do it."""

from __future__ import annotations

from typing import assert_never

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.service import requests
from bonepile.service.store import Store
from bonepile.tables import access, chat, clocks, leaving, moves, seating
from bonepile.tables.access import Caller
from bonepile.tables.names import clean_name, names_at
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person


def act(store: Store, table: Table, caller: Caller, action: requests.AnyAction) -> None:
    person, away = access.signed(table, caller), store.attendance(table.id).away
    match action:
        case requests.Chat():
            _check_has_not_left(person)
            chat.say(table, person, action.text, store.chat_length)
            store.allow_chat(table, person)
        case requests.Rename():
            _check_has_not_left(person)
            seating.rename(table, person, clean_name(action.name, store.name_length), action.seat)
            store.allow_chat(table, person)
        case requests.TakeBack():
            moves.take_back(table, access.seated(table, caller), action.version)
        case requests.OwnSeat(action="leave"):
            leaving.leave(table, person)
        case requests.OwnSeat(action="resign"):
            seat = table.seat_shown_to(access.seated(table, caller))
            assert seat is not None
            leaving.resign(table, seat)
        case requests.OwnSeat():
            table.check_not_over()
            seating.take_seat_back(table, access.seated(table, caller))
        case requests.GiveSeat():
            _check_host(table, seating.may_manage(table, person, away))
            seating.give_seat(table, person, action.seat, action.to, away)
        case requests.Fill():
            _check_host(table, seating.may_manage(table, person, away))
            seating.fill(table, action.bot)
        case _:
            _check_host(table, person.id == table.host)
            _act_as_host(store, table, person, action)


def _act_as_host(store: Store, table: Table, host: Person, action: requests.HostAction) -> None:
    match action:
        case requests.Arrange():
            seating.arrange(table, action.order)
        case requests.Remove():
            _remove(store, table, action.spectator)
        case requests.AllowSpectators():
            seating.allow_spectators(table, action.allow)
        case requests.AllowHints():
            moves.allow_hints(table, action.allow)
        case requests.SetClock():
            clocks.set_clock(table, action.seconds)
        case requests.EndMatch():
            leaving.end(table, host)
        case _:
            assert_never(action)


def _remove(store: Store, table: Table, spectator: int) -> None:
    callers = [store.last_caller(table.id, spectator) or Caller()]
    if spectator >= 0:
        person = seating.spectator(table, spectator)
        callers.append(Caller(player=person.player))
        seating.dismiss(table, person)
    seating.bar(table, callers)


def _check_host(table: Table, is_allowed: bool) -> None:
    if not is_allowed:
        name = names_at(table).of_mover(table.host)
        raise RefusedError(msg("Only the host, {name}, can do that.", name=name), "not-host")


def _check_has_not_left(person: Person) -> None:
    if person.has_left:
        raise RefusedError(msg("You have left this table."), "not-seated")
