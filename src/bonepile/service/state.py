"""The state that one caller is sent. `responses.CallerState` describes it. Compiled.

It is built from a list of what may be told: nothing hidden is ever put in and taken out.
"""

from __future__ import annotations

from typing import Any, NamedTuple, get_args

from bonepile.game.fairness import commitment_to
from bonepile.i18n import Message, language, msg
from bonepile.present.changes import Changes, SentValues, with_changes
from bonepile.present.layout import Arranger, Shape
from bonepile.present.position import PositionFeed
from bonepile.present.words import Commentary
from bonepile.service.requests import Wants
from bonepile.service.summaries import rating_of
from bonepile.tables import chat, clocks, moves, seating
from bonepile.tables.names import Names, names_at
from bonepile.tables.results import other_movers
from bonepile.tables.saving import deal_data
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person


class Attendance(NamedTuple):
    """Who is at a table now, by their ids. Being away never costs anybody their seat."""

    connected: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()


class _Setting(NamedTuple):
    """What a move leaves as it was, in one language."""

    names: Names
    state: dict[str, Any]
    """The keys that are the same for every caller."""


class SnapshotCache:
    """What the states of one table have in common."""

    def __init__(self) -> None:
        self.arrangers: dict[Shape, Arranger] = {}
        self.wholes: dict[object, tuple[StateFeed, dict[str, Any]]] = {}
        """The latest state of each caller who takes them whole."""
        self._inputs: object = None
        self._settings: dict[str, _Setting] = {}

    def setting(self, table: Table, attendance: Attendance) -> _Setting:
        """The same object for as long as nothing but moves are made."""
        if self._inputs != (inputs := (table.setting, attendance)):
            self._inputs, self._settings, self.wholes = inputs, {}, {}
        if (code := language()) not in self._settings:
            names = names_at(table)
            self._settings[code] = _Setting(names, _common(table, attendance, names))
        return self._settings[code]


class StateFeed:
    """One reader's states in one language, each told as changes. The first is told whole."""

    def __init__(self, wants: Wants, cache: SnapshotCache) -> None:
        if wants.layout and wants.layout not in cache.arrangers:
            cache.arrangers[wants.layout] = Arranger(wants.layout)
        self._position = PositionFeed(cache.arrangers[wants.layout] if wants.layout else None)
        self._wants_words = wants.words
        self._sent = SentValues()
        self._setting: _Setting | None = None
        self._person: Person | None = None
        self._you: dict[str, Any] | None = None
        self._is_solo = self._is_shared = False
        self._holders: object = None
        self._made_by: dict[str, str] = {}

    def changes(
        self,
        table: Table,
        person: Person | None,
        attendance: Attendance,
        cache: SnapshotCache,
        now: float,
        at: int | None = None,
    ) -> Changes:
        changes: Changes = []
        setting, seat = cache.setting(table, attendance), table.seat_shown_to(person)
        if setting is not self._setting or person is not self._person:
            self._sent.update(self._settle(table, person, attendance, setting), changes)
        if table.match is not None:
            changes += self._position_changes(table, seat, setting.names, at)
        you = self._you
        if self._is_solo and person and you and moves.last_tile_of(table, person) is not None:
            you = you | {"can_take_back": True, "may": [*you["may"], "take-back"]}
        state = {
            "version": table.version,
            "seat": seat,
            "clock": _clock(table, now),
            "you": you,
            "made_by": self._made_by,
        }
        self._sent.update(state, changes)
        return changes

    def _settle(
        self, table: Table, person: Person | None, attendance: Attendance, setting: _Setting
    ) -> dict[str, Any]:
        """Work out what stays as it is from move to move, and give its keys."""
        names, self._setting, self._person = setting.names, setting, person
        self._you = None if person is None else _you(table, person, attendance, names)
        held = table.seats_of(person) if person else []
        self._is_solo, self._is_shared = table.is_solo, any(table.seats[at].is_local for at in held)
        self._holders = [(seat.person, seat.bot) for seat in table.seats]
        seats = [_seat(table, at, person, attendance, names) for at in range(len(table.seats))]
        undealt = dict.fromkeys(() if table.match else ("view", "layout", "words"))
        return {**setting.state, "seats": seats, **undealt}

    def _position_changes(
        self, table: Table, seat: int | None, names: Names, at: int | None
    ) -> Changes:
        view = table.view(seat) if at is None else table.view_after(seat, at)
        notes = table.notes[-1]
        start = self._position.follow(
            view, (names, self._is_shared, self._holders, notes.taken_back)
        )
        made_by, stand_ins = self._made_by if start else {}, {}
        for index, mover in other_movers(table, notes, view, start):
            name, owner = names.of_mover(mover), names.seats[view.history[index].seat]
            made_by = made_by | {str(index): name}
            stand_ins[index] = str(msg("{mover} (for {name})", mover=name, name=owner))
        self._made_by, says, last_words = made_by, None, None
        if self._wants_words:
            # On a shared device nobody is "you".
            says = Commentary(view, names.seats, second_person=not self._is_shared)
            if table.early_end and at is None and (why := _why_it_ended(table, names)):
                result = _last_word(table, says, why)
                last_words = {"turn": str(why), "duty": None, "match_result": result}
        offers_moves = at is None and seat is not None and not table.seats[seat].bot
        return self._position.changes(view, says, stand_ins, offers_moves, last_words)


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
    if at is not None:
        cache = SnapshotCache()
    cache.setting(table, attendance)  # A new one clears `wholes`, so that it cannot grow.
    key = language(), person and person.id, wants.layout, wants.words
    feed, last = cache.wholes.pop(key) if key in cache.wholes else (StateFeed(wants, cache), {})
    state = with_changes(last, feed.changes(table, person, attendance, cache, now, at))
    cache.wholes[key] = feed, state
    return state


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


def _common(table: Table, attendance: Attendance, names: Names) -> dict[str, Any]:
    host = table.person(table.host)
    return {
        "id": table.id,
        "game": table.game,
        "rules": table.rules.options,
        "phase": table.phase,
        "next_hand": table.next_hand,
        "commitment": commitment_to(table.secret),
        "fairness": _fairness(table),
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
        recipients = get_args(seating.Recipient)
        offers = [
            recipient
            for recipient in recipients
            if not seating.objection(table, caller, at, recipient, away)
        ]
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
