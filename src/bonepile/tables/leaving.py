"""Stopping before the match does: resigning, leaving, and the host's early end."""

from __future__ import annotations

from typing import Literal

from bonepile.bots import DEFAULT_OPPONENT
from bonepile.errors import RefusedError
from bonepile.game.result import leaders, winners_if_stopped
from bonepile.i18n import msg
from bonepile.tables import chat, seating
from bonepile.tables.table import Table, stopped
from bonepile.tables.table_state import HUMAN, EarlyEnd, Person, Seat


def resign(table: Table, seat: int, reason: Literal["resigned", "timeout"] = "resigned") -> None:
    table.check_not_over()
    table.dealt_match()
    person = table.seats[seat].person
    if person is None or table.seats[seat].is_resigned:
        return
    chat.tell_of_seat(table, reason, seat)
    table.update_person(person, has_forfeited=True)
    table.update_seat(seat, is_resigned=True)
    if len(table.rules.sides) > 2 and _is_anybody_playing(table):
        table.update_seat(seat, bot=DEFAULT_OPPONENT)
    else:
        _stop(table, EarlyEnd(reason, seat, counted=True))


def leave(table: Table, person: Person) -> None:
    """Leaving a match is a loss for the one who leaves."""
    held = table.seats_of(person)
    table.update_person(person.id, has_left=True)
    if not held or person.has_left or table.phase == "over":
        return
    if table.phase == "waiting":
        for at in held:
            table.set_seat(at, Seat())
    elif table.is_rated or not _is_anybody_playing(table, but=person.id):
        for at in held:
            if table.early_end is None:
                resign(table, at)
    else:
        chat.tell_of_seat(table, "left", held[0])
        table.update_person(person.id, has_forfeited=True)
        for at in held:
            table.set_seat(at, Seat(bot=DEFAULT_OPPONENT, level=HUMAN, is_vacated=True))
    if table.host == person.id and table.early_end is None:
        seating.pass_hosting_on(table)
    if not table.seated:
        _stop(table, EarlyEnd("ended", None, counted=False))


def end(table: Table, host: Person) -> None:
    """End the match early. It counts only as a loss, when the host is behind another person."""
    if table.phase == "over":
        return
    if table.is_rated and table.phase != "waiting":
        raise RefusedError(msg("A rated game cannot be ended early. You can resign."), "not-now")
    seat = table.first_seat_of(host)
    is_behind = table.match is not None and seat not in (None, *leaders(table.rules, table.scores))
    rivals = {
        table.seats[at].person for side in table.rules.sides if seat not in side for at in side
    }
    _stop(table, EarlyEnd("ended", seat, counted=is_behind and bool(rivals - {None, host.id})))


def _is_anybody_playing(table: Table, but: int | None = None) -> bool:
    return any(seat.person not in (None, but) and not seat.is_resigned for seat in table.seats)


def _stop(table: Table, why: EarlyEnd) -> None:
    table.early_end = why
    if table.match is None:
        table.phase = "over"
        table.version += 1
        return
    resigned = [at for at, seat in enumerate(table.seats) if seat.is_resigned]
    table.go_to(stopped(table.match, why, winners_if_stopped(table.rules, table.scores, resigned)))
