"""One socket at a table, and what is waiting to be sent on it."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from typing import Any

import msgspec

from bonepile.errors import BonepileError
from bonepile.present.changes import with_changes
from bonepile.service.requests import SocketMessage
from bonepile.service.state import Attendance, SnapshotCache, StateFeed, state_of
from bonepile.tables.access import Caller
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person

OUTBOX_SIZE = 16
# It takes half the time of pydantic's encoder, which matters only on the path of a move.
_encode = msgspec.json.Encoder(enc_hook=str).encode


class Listener:
    """Its outbox is bounded: a slow reader skips states and delays nobody."""

    def __init__(self, caller: Caller, wants: SocketMessage, language: str) -> None:
        self.caller = caller
        self.wants = wants
        self.language = language
        self.person: Person | None = None
        self.id = 0
        """The id of its person, or a negative number for a spectator with no name."""
        self.outbox: deque[bytes] = deque()
        self._feed: StateFeed | None = None
        self._dismissal: BonepileError | None = None
        self._waiter: asyncio.Future[None] | None = None

    def want(self, wants: SocketMessage) -> None:
        self.wants, self._feed = wants, None

    def post_state(self, table: Table, attendance: Attendance, cache: SnapshotCache) -> None:
        if len(self.outbox) >= OUTBOX_SIZE:
            self.outbox.clear()
            self._feed = None
        if not self.wants.changes:
            self.post(state_of(table, self.person, self.wants, attendance, cache, time.time()))
            return
        is_first, self._feed = self._feed is None, self._feed or StateFeed(self.wants, cache)
        changes = self._feed.changes(table, self.person, attendance, cache, time.time())
        self.post(with_changes({}, changes) if is_first else {"changes": changes})

    def post(self, message: dict[str, Any]) -> None:
        if len(self.outbox) <= OUTBOX_SIZE:
            self.outbox.append(_encode(message))
            self._wake()

    def dismiss(self, reason: BonepileError) -> None:
        self._dismissal = reason
        self._wake()

    async def next_message(self) -> bytes:
        """Raises the reason once the listener is dismissed."""
        while self._dismissal is None and not self.outbox:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if self._dismissal is not None:
            raise self._dismissal
        return self.outbox.popleft()

    def _wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)
