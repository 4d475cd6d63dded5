"""Who is at a table right now. None of this is stored."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from typing import NamedTuple

from bonepile.errors import BonepileError
from bonepile.server.bodies import Arrangement
from bonepile.server.sheet import Person, Sheet

OUTBOX_STATES = 16


class Wants(NamedTuple):
    """The optional parts of a state."""

    layout: Arrangement | None = None
    words: bool = False


class Listener:
    """One connection. Its outbox is bounded: a slow reader skips states and delays nobody."""

    def __init__(self, token: str | None, wants: Wants) -> None:
        self.token = token
        self.wants = wants
        self.id = 0
        """Its person's; or, without a token, a negative number of its own."""
        self._outbox: deque[bytes] = deque(maxlen=OUTBOX_STATES)
        self._dismissal: BonepileError | None = None
        self._has_news = asyncio.Event()

    def post(self, state: bytes) -> None:
        self._outbox.append(state)
        self._has_news.set()

    def dismiss(self, reason: BonepileError) -> None:
        self._dismissal = reason
        self._has_news.set()

    async def next_state(self) -> bytes:
        """Raises the reason once the listener is dismissed."""
        while self._dismissal is None and not self._outbox:
            self._has_news.clear()
            await self._has_news.wait()
        if self._dismissal is not None:
            raise self._dismissal
        return self._outbox.popleft()


class Presence:
    def __init__(self, away_seconds: float) -> None:
        self.listeners: list[Listener] = []
        self.away: frozenset[int] = frozenset()
        self._away_seconds = away_seconds
        self._last_seen: dict[int, float] = {}
        self._strangers = 0

    @property
    def connected(self) -> set[int]:
        return {listener.id for listener in self.listeners}

    @property
    def strangers(self) -> list[Listener]:
        return [listener for listener in self.listeners if listener.token is None]

    def add(self, listener: Listener, person: Person | None) -> None:
        self._strangers += person is None
        listener.id = -self._strangers if person is None else person.id
        self.listeners.append(listener)

    def remove(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        if listener.token is not None:
            self.saw(listener.id)

    def saw(self, person_id: int) -> None:
        self._last_seen[person_id] = time.monotonic()

    def review(self, sheet: Sheet) -> bool:
        """Work out who is away, and return whether that has changed."""
        now, connected = time.monotonic(), self.connected
        # After a restart, everybody has the full time to come back.
        away = frozenset(
            person.id
            for person in sheet.people
            if person.id not in connected
            and now - self._last_seen.setdefault(person.id, now) > self._away_seconds
        )
        has_changed, self.away = away != self.away, away
        return has_changed

    def host(self, sheet: Sheet) -> Person:
        players = sheet.players
        return next((person for person in players if person.id not in self.away), players[0])
