"""Who a caller is at a table, and whether they may look."""

from __future__ import annotations

import hmac
from typing import NamedTuple

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.tables.table_state import Person, TableState
from bonepile.tables.tokens import hashed


class Caller(NamedTuple):
    token_hash: str | None = None
    player: str | None = None
    address: str = ""

    @classmethod
    def holding(cls, token: str | None, player: str | None = None, address: str = "") -> Caller:
        return cls(None if token is None else hashed(token), player, address)


def find_person(table: TableState, caller: Caller) -> Person | None:
    """By the seat's token, or else as the player who sits or watches here."""
    if caller.token_hash is not None:
        for person in table.people:
            if hmac.compare_digest(person.token_hash or "", caller.token_hash):
                return person
    own = people_of(table, caller.player)
    # Once its match is over, a seat that has moved shows its player the result again.
    return next((person for person in own if not person.has_moved or table.phase == "over"), None)


def people_of(table: TableState, player: str | None) -> list[Person]:
    """Those who belong to this player, even in a seat that has moved to another's device."""
    return [
        one
        for one in table.people
        if player and one.player == player and one.token_hash is not None
    ]


def viewer(table: TableState, caller: Caller) -> Person | None:
    """Who is looking; None is a spectator with no name. Raises if they may not."""
    person = find_person(table, caller)
    if person is None and caller.token_hash is not None:
        raise _bad_token()
    is_stranger = person is None or (
        person.has_left and not table.seats_of(person) and not table.result_of(person)
    )
    # Somebody who has been invited must see the table before they can sit down at it.
    if is_stranger and (table.phase != "waiting" or not table.open_seats):
        check_may_watch(table, caller)
    return person


def signed(table: TableState, caller: Caller) -> Person:
    """The caller as a player or a named spectator. Raises if they are neither."""
    if person := find_person(table, caller):
        return person
    if caller.token_hash is not None:
        raise _bad_token()
    raise RefusedError(msg("This needs your token, as Authorization: Bearer."), "no-token")


def seated(table: TableState, caller: Caller) -> Person:
    person = signed(table, caller)
    if not table.seats_of(person):
        raise RefusedError(msg("You are watching this table, not playing."), "not-seated")
    return person


def check_may_watch(table: TableState, caller: Caller) -> None:
    if not table.allows_spectators:
        raise RefusedError(msg("The host has closed this table to spectators."), "no-spectators")
    check_not_removed(table, caller)


def check_not_removed(table: TableState, caller: Caller) -> None:
    if table.barred and not marks_of(table, caller).isdisjoint(table.barred):
        raise RefusedError(msg("The host has removed you from this table."), "removed")


def marks_of(table: TableState, caller: Caller) -> set[str]:
    """Hashes of the caller's player and address, too short for the address to be recovered."""
    return {hashed(table.id + mark)[:5] for mark in (caller.player, caller.address) if mark}


def _bad_token() -> RefusedError:
    return RefusedError(
        msg("This token is not one of this table's. Its seat may have moved on."), "bad-token"
    )
