"""Who is at a table right now."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence

from bonepile.server.rooms.listener import Listener
from bonepile.server.storage.servers import Visitors
from bonepile.service.state import Attendance
from bonepile.tables.access import Caller
from bonepile.tables.table_state import Person, TableState


class Presence:
    def __init__(self, away_seconds: float, last_seen: dict[int, float]) -> None:
        self.listeners: list[Listener] = []
        self.attendance = Attendance()
        self.is_waiting = False
        """Whether somebody has no socket here, and will be away if nothing is heard from them."""
        self.last_seen = last_seen
        self.callers: dict[int, Caller] = {}
        self._away_seconds = away_seconds
        self._unsaved: set[int] = set()
        # From a random start, so that two servers do not give two strangers the same number.
        self._strangers = secrets.randbelow(2**30)
        self._present_elsewhere: set[int] = set()
        self._connected_elsewhere: dict[int, Caller] = {}

    def identify(self, listener: Listener, person: Person | None) -> None:
        """A socket that began as a spectator's may come to be a player's."""
        listener.person = person
        if person is not None:
            listener.id = person.id
        elif listener.id >= 0:
            self._strangers += 1
            listener.id = -self._strangers

    def remove(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        if listener.id >= 0:
            self.saw(listener.id, listener.caller)

    def saw(self, person_id: int, caller: Caller) -> None:
        self.last_seen[person_id], self.callers[person_id] = time.time(), caller
        self._unsaved.add(person_id)

    def caller_of(self, person_id: int) -> Caller | None:
        listening = (one.caller for one in self.listeners if one.id == person_id)
        return next(
            listening, self._connected_elsewhere.get(person_id) or self.callers.get(person_id)
        )

    def latest_sighting(self, table: TableState) -> float:
        """When any player was last there."""
        return max((self.last_seen.get(person.id, 0) for person in table.seated), default=0)

    def review(self, table: TableState) -> bool:
        """Work out who is there, and return whether that has changed."""
        connected = frozenset([*[one.id for one in self.listeners], *self._connected_elsewhere])
        absent = {seat.person for seat in table.seats} - connected - self._present_elsewhere
        since = time.time() - self._away_seconds
        away = frozenset(
            person
            for person in absent
            if person is not None and self.last_seen.setdefault(person, table.updated) < since
        )
        self.is_waiting = bool(absent - away - {None})
        if (connected, away) == self.attendance:
            return False
        self.attendance = Attendance(connected, away)
        return True

    def visitors(self, table: TableState) -> Visitors:
        """Who is there through this server, for the others to know."""
        seated, since = {seat.person for seat in table.seats}, time.time() - self._away_seconds
        connected = [
            (one.id, None, "") if one.id in seated else (one.id, *one.caller[1:])
            for one in self.listeners
        ]
        present = {one for one in self.callers if self.last_seen[one] > since}
        return Visitors(sorted(present.union(one.id for one in self.listeners)), connected)

    def note_elsewhere(self, reports: Sequence[Visitors]) -> None:
        for person in self._connected_elsewhere:
            self.last_seen[person] = time.time()
        self._present_elsewhere = {person for report in reports for person in report.present}
        self._connected_elsewhere = {
            person: Caller(None, player, address)
            for report in reports
            for person, player, address in report.connected
        }

    def take_unsaved(self) -> list[tuple[int, float]]:
        """Each person who has been there since this was last asked, and when."""
        for listener in self.listeners:
            if listener.id >= 0:
                self.saw(listener.id, listener.caller)
        unsaved, self._unsaved = self._unsaved, set()
        return [(person, self.last_seen[person]) for person in unsaved]
