"""Recovering a seat, and removing a name or a player. A server may be using the database."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from bonepile.game.numbers import check_seat
from bonepile.game.phrases import quoted
from bonepile.i18n import msg
from bonepile.server.errors import ServerError
from bonepile.server.folder import existing_database_in
from bonepile.server.storage import history, opening, players, schema, sqlite
from bonepile.server.storage import tables as stored
from bonepile.server.storage.opening import Location
from bonepile.tables import claims, leaving, seating
from bonepile.tables.changes import changed
from bonepile.tables.saving import DAMAGE
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person
from bonepile.tables.tokens import plain

T = TypeVar("T")

RECOVERY_HOURS = 24


@contextmanager
def opened(location: Location, *, writes: bool = False) -> Iterator[Connection]:
    with opening.explaining(location):
        if isinstance(location, Path):
            sqlite.check_files(existing_database_in(location.parent))
        with opening.transaction(location, writes=writes) as connection:
            # A server of an earlier release may be using it, so it is never upgraded from here.
            if opening.format_of(connection, location) != schema.FORMAT:
                raise ServerError(
                    msg("Start the server once, to prepare the database {name}.", name=location)
                )
            yield connection


def find_table(connection: Connection, code_or_link: str) -> Table:
    code = code_or_link.partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]
    try:
        table = stored.read(connection, plain(code))
    except DAMAGE as error:
        raise ServerError(
            msg("That table's saved game is damaged: {cause}", cause=error)
        ) from error
    if table is None:
        raise ServerError(msg("There is no table {given}.", given=quoted(code_or_link)), "no-table")
    return table


def recover_seat(connection: Connection, table: Table, seat: int) -> str:
    """A claim on the seat. Nothing changes at the table until somebody joins with it."""
    check_seat(table.rules, seat)
    return _change(connection, table.id, lambda one: claims.offer(one, seat, RECOVERY_HOURS * 3600))


def remove_name(connection: Connection, table: Table, person: Person) -> int:
    """With their chat, at every table of the same player. Gives the number of tables."""
    people = schema.people.c
    if person.player is None:
        theirs = (people.table_id == table.id) & (people.id == person.id)
        return len(players.erase_people(connection, theirs))
    players.update(connection, person.player, name=None)
    return len(players.erase_people(connection, people.player == person.player))


def remove_player(connection: Connection, table: Table, person: Person) -> int:
    """As if they had asked to be forgotten. Gives the number of tables."""

    def leave(table: Table) -> None:
        for one in table.people:
            if one.player == person.player and (one.player or one.id == person.id):
                leaving.leave(table, one)

    if person.player is not None:
        for table_id in history.unfinished(connection, person.player):
            with suppress(*DAMAGE):
                _change(connection, table_id, leave)
        return len(players.forget(connection, person.player))
    if table.phase != "over":
        _change(connection, table.id, leave)
    _change(connection, table.id, lambda one: seating.dismiss(one, person))
    return remove_name(connection, table, person)


def _change(connection: Connection, table_id: str, command: Callable[[Table], T]) -> T:
    stored.lock(connection, table_id)
    before = stored.read(connection, table_id)
    assert before is not None
    table, answer = changed(before, command, time.time())
    if table is not before:
        stored.update(connection, table, before)
    return answer
