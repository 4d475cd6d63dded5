"""A person's own turn: moving, taking a move back, and asking the coach."""

from __future__ import annotations

from typing import Literal

from bonepile.errors import RefusedError
from bonepile.game.move import Move
from bonepile.game.notation.spelling import number_trains
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.tables import chat
from bonepile.tables.names import names_at
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person


def legal_move(table: Table, person: Person, text: str) -> Move:
    """Read from the seat's view, so that no refusal can depend on a hidden tile."""
    view = _own_view(table, person)
    if table.phase == "between":
        raise RefusedError(msg("This hand is over."), "not-your-turn")
    return view.parse_move(number_trains(text, names_at(table).seats) if " " in text else text)


def play(table: Table, person: Person, version: int, text: str) -> None:
    table.check_version(version)
    table.apply(legal_move(table, person, text), person.id)


def last_tile_of(table: Table, person: Person) -> int | None:
    """The index of the move that this person may take back; None if there is none."""
    if table.phase in ("waiting", "over") or table.is_rated or not table.is_solo:
        return None
    held = table.seats_of(person)
    history = table.view(table.seat_shown_to(person)).history
    for at in reversed(range(len(history))):
        if history[at].seat in held and history[at].move.tile is not None:
            return at
    return None


def take_back(table: Table, person: Person, version: int) -> None:
    table.check_version(version)
    table.check_not_over()
    if table.is_rated:
        raise RefusedError(msg("No move is taken back in a rated game."), "not-now")
    if not table.is_solo:
        raise RefusedError(msg("Moves can be taken back only against the computer."), "not-now")
    kept = last_tile_of(table, person)
    if kept is None:
        raise RefusedError(msg("You have no move to take back in this hand."), "not-now")
    table.is_practice = True
    table.go_back(kept)


def is_alone_with_bots(table: Table, person: Person) -> bool:
    return table.is_solo and len(table.seats_of(person)) == 1


def ask_coach(table: Table, person: Person, asked: Literal["hint", "tracker"]) -> View:
    """The view for the coach. The request is noted first, so that no help goes unrecorded."""
    view = _own_view(table, person)
    assert view.seat is not None
    if table.is_rated:
        raise RefusedError(msg("The coach does not help in a rated game."), "no-hints")
    if asked == "hint" and not view.legal_moves():
        raise RefusedError(msg("A hint is for the player on turn."), "not-your-turn")
    if is_alone_with_bots(table, person):
        table.is_practice |= asked == "hint"
        return view
    if not table.allows_hints:
        message = msg("This table does not allow hints. Its host can change that.")
        raise RefusedError(message, "no-hints")
    table.coached = tuple(sorted({*table.coached, view.seat}))
    when = {"move": len(view.history) + 1, "hand": view.hand_number + 1}
    told = (None, asked, {"seat": view.seat, "person": person.id, **when})
    if all((line.person, line.text, line.details) != told for line in table.chat):
        chat.tell_of_seat(table, asked, view.seat, **when)
    return view


def _own_view(table: Table, person: Person) -> View:
    seat = table.seat_shown_to(person)
    assert seat is not None
    view = table.view(seat)
    table.check_not_over()
    if table.seats[seat].is_resigned:
        raise RefusedError(msg("You have resigned."), "not-now")
    if table.seats[seat].bot:
        raise RefusedError(msg("A stand-in is playing for you. Take your seat back."), "not-now")
    return view


def allow_hints(table: Table, allow: bool) -> None:
    if table.is_rated and allow:
        raise RefusedError(msg("The coach does not help in a rated game."), "not-now")
    if table.allows_hints != allow:
        table.allows_hints = allow
        chat.tell(table, "hints-on" if allow else "hints-off")
