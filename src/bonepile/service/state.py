"""The state that one caller is sent. `responses.CallerState` describes it.

It is built from a list of what may be told: nothing hidden is ever put in and taken out.
"""

from __future__ import annotations

from operator import attrgetter
from typing import Any, NamedTuple, get_args

from bonepile.game.fairness import commitment_to
from bonepile.i18n import Message, language, msg
from bonepile.present.position import PositionBuilder
from bonepile.present.words import Commentary
from bonepile.service.requests import Wants
from bonepile.service.summaries import rating_of
from bonepile.tables import chat, clocks, moves, seating
from bonepile.tables.names import Names, names_at
from bonepile.tables.results import other_movers
from bonepile.tables.saving import STATE_FIELDS, deal_data
from bonepile.tables.table import Table
from bonepile.tables.table_state import CHANGED_BY_A_MOVE, Person

_settled_fields = attrgetter(*(name for name in STATE_FIELDS if name not in CHANGED_BY_A_MOVE))


class Attendance(NamedTuple):
    """Who is at a table now, by their ids. Being away never costs anybody their seat."""

    connected: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()


class SnapshotCache:
    """The parts of one table's states that a move leaves as they were."""

    def __init__(self) -> None:
        self.positions = PositionBuilder()
        self._inputs: object = None
        self._parts: dict[tuple[int | None, str], tuple[Names, dict[str, Any]]] = {}

    def settled(
        self, table: Table, person: Person | None, attendance: Attendance
    ) -> tuple[Names, dict[str, Any]]:
        if self._inputs != (inputs := (_settled_fields(table), attendance)):
            self._inputs, self._parts = inputs, {}
        if (key := (person.id if person else None, language())) not in self._parts:
            names = names_at(table)
            self._parts[key] = names, _settled(table, person, attendance, names)
        return self._parts[key]


def state_of(
    table: Table,
    person: Person | None,
    wants: Wants,
    attendance: Attendance,
    cache: SnapshotCache,
    now: float,
    at: int | None = None,
) -> dict[str, Any]:
    """`at` shows the hand after so many moves. Later states share parts of it, so never edit it."""
    names, settled = cache.settled(table, person, attendance)
    seat = table.seat_shown_to(person)
    state = {**settled, "version": table.version, "seat": seat, "clock": _clock(table, now)}
    if person and moves.last_tile_of(table, person) is not None:
        you = state["you"]
        state["you"] = you | {"can_take_back": True, "may": [*you["may"], "take-back"]}
    if table.match is None:
        return state | {"made_by": {}, "view": None, "layout": None, "words": None}
    positions = cache.positions if at is None else PositionBuilder()
    return state | _position(table, seat, wants, names, positions, at)


def _position(
    table: Table,
    seat: int | None,
    wants: Wants,
    names: Names,
    positions: PositionBuilder,
    at: int | None,
) -> dict[str, Any]:
    view = table.view(seat) if at is None else table.view_after(seat, at)
    positions.follow(view)
    # On a shared device nobody is "you".
    holder = None if seat is None else table.seats[seat].person
    is_shared = any(other.is_local and other.person == holder for other in table.seats)
    says = Commentary(view, names.seats, second_person=not is_shared) if wants.words else None
    movers = dict(other_movers(table, table.notes[-1], view))
    made_by = {index: names.of_mover(mover) for index, mover in movers.items()}
    stand_ins = {
        index: str(
            msg("{mover} (for {name})", mover=name, name=names.seats[view.history[index].seat])
        )
        for index, name in made_by.items()
    }
    voice = names, is_shared, [(one.person, one.bot) for one in table.seats]
    shown = positions.build(view, says, wants.layout, stand_ins, voice)
    shown["made_by"] = {str(index): name for index, name in made_by.items()}
    if at is not None or (seat is not None and table.seats[seat].bot):
        shown["view"]["legal_moves"] = []
        if says:
            shown["words"].update(moves={}, choices={})
    if says and at is None and (why := _why_it_ended(table, names)):
        shown["words"].update(turn=str(why), duty=None, match_result=_last_word(table, says, why))
    return shown


def _why_it_ended(table: Table, names: Names) -> Message | None:
    early = table.early_end
    if early is None or early.seat is None:
        return None
    if early.reason != "ended":
        return chat.NOTICES[early.reason].filled(name=names.seats[early.seat])
    if early.counted:
        return msg("The host ended the match while behind, and so loses it.")
    return msg("The host ended the match early, so it is not counted.")


def _last_word(table: Table, says: Commentary, why: Message) -> str | None:
    early = table.early_end
    if early is None or not early.counted:
        return str(why)
    is_plain = early.reason == "resigned" and len(table.rules.sides) == 2
    return says.match_result(None if is_plain else str(why))


def _clock(table: Table, now: float) -> dict[str, Any] | None:
    running = table.countdown
    if running is None:
        return {"seconds": table.clock, "remaining": None, "paused": False} if table.clock else None
    return {
        "seconds": table.clock or running.seconds,
        "remaining": round(clocks.remaining(running, now), 1),
        "paused": running.paused_at is not None,
    }


def _settled(
    table: Table, person: Person | None, attendance: Attendance, names: Names
) -> dict[str, Any]:
    host = table.person(table.host)
    return {
        "id": table.id,
        "game": table.game,
        "rules": table.rules.options,
        "phase": table.phase,
        "next_hand": table.next_hand,
        "commitment": commitment_to(table.secret),
        "fairness": _fairness(table),
        "you": person and _you(table, person, attendance, names),
        "seats": [_seat(table, at, person, attendance, names) for at in range(len(table.seats))],
        "host": host and table.first_seat_of(host),
        "spectators": _spectators(table, attendance, names),
        "allows_spectators": table.allows_spectators,
        "allows_hints": table.allows_hints,
        "chat": chat.worded(table, names),
        "practice": table.is_practice,
        "open": table.is_listed,
        "rated": table.is_rated,
        "coached": table.coached,
        "ended_early": table.early_end is not None,
        "ending": table.early_end,
        "rematch": table.rematch,
    }


def _fairness(table: Table) -> dict[str, Any] | None:
    if table.match is None or len(table.match.results) < table.next_hand:
        return None
    dealt = deal_data(table, table.next_hand - 1)
    return {**dealt["fairness"], "deal": dealt["deal"]} if dealt["fairness"] else None


def _you(table: Table, person: Person, attendance: Attendance, names: Names) -> dict[str, Any]:
    held = [table.seats[at] for at in table.seats_of(person)]
    is_host, is_on = person.id == table.host, table.phase != "over"
    is_dealt = table.match is not None
    may = {
        "resign": is_on and is_dealt and any(not seat.is_resigned for seat in held),
        "leave": is_on and held,
        "return": is_on and any(seat.has_stand_in for seat in held),
        "fill": is_on and table.open_seats and seating.may_manage(table, person, attendance.away),
        "arrange": is_host and table.phase == "waiting",
        "end": is_host and is_on and not (table.is_rated and is_dealt),
        "settings": is_host,
        "rematch": not is_on and held and not person.has_left,
    }
    result = table.result_of(person)
    return {
        "id": person.id,
        "name": names.people[person.id],
        "seats": table.seats_of(person),
        "is_host": is_host,
        "can_take_back": False,
        "may": [action for action, is_open in may.items() if is_open],
        "hint_makes_practice": not table.is_practice and moves.is_alone_with_bots(table, person),
        "outcome": result and result.outcome,
        "rating": rating_of(result),
    }


def _seat(
    table: Table, at: int, caller: Person | None, attendance: Attendance, names: Names
) -> dict[str, Any]:
    seat, away = table.seats[at], attendance.away
    holder = table.person(seat.person)
    offers = []
    if caller and table.phase != "over" and seating.may_manage(table, caller, away):
        heirs = get_args(seating.Heir)
        offers = [heir for heir in heirs if not seating.objection(table, caller, at, heir, away)]
    return {
        "kind": seat.kind,
        "name": None if seat.kind == "open" else names.seats[at],
        "bot": seat.bot,
        "person": seat.person,
        "player": holder and holder.player,
        "ready": seat.is_ready,
        "connected": holder.id in attendance.connected if holder else seat.bot is not None,
        "away": seat.person in away,
        "stand_in": seat.has_stand_in,
        "resigned": seat.is_resigned,
        "left": seat.is_vacated,
        "offers": offers,
    }


def _spectators(table: Table, attendance: Attendance, names: Names) -> list[dict[str, Any]]:
    nameless = sorted((one for one in attendance.connected if one < 0), reverse=True)
    return [
        {"id": one, "name": names.people.get(one), "connected": one in attendance.connected}
        for one in (*(person.id for person in table.spectators), *nameless)
    ]
