"""One socket at a table, and what is waiting to be sent on it."""

from __future__ import annotations

import asyncio
from collections import deque
from typing import Any

from pydantic_core import to_json

from bonepile.errors import BonepileError
from bonepile.service.diffs import changes_between
from bonepile.service.requests import SocketMessage
from bonepile.tables.access import Caller

OUTBOX_SIZE = 16


class Listener:
    """Its outbox is bounded: a slow reader skips states and delays nobody."""

    def __init__(self, caller: Caller, wants: SocketMessage, language: str) -> None:
        self.caller = caller
        self.wants = wants
        self.language = language
        self.id = 0
        """The id of its person, or a negative number for a spectator with no name."""
        self.outbox: deque[bytes] = deque()
        self._last_state: dict[str, Any] | None = None
        self._dismissal: BonepileError | None = None
        self._has_news = asyncio.Event()

    def post_state(self, state: dict[str, Any], whole: bool = False) -> None:
        if len(self.outbox) >= OUTBOX_SIZE:
            self.outbox.clear()
            whole = True
        last, self._last_state = self._last_state, state if self.wants.changes else None
        self.post(state if whole or last is None else {"changes": changes_between(last, state)})

    def post(self, message: dict[str, Any]) -> None:
        if len(self.outbox) <= OUTBOX_SIZE:
            self.outbox.append(to_json(message, fallback=str))
            self._has_news.set()

    def dismiss(self, reason: BonepileError) -> None:
        self._dismissal = reason
        self._has_news.set()

    async def next_message(self) -> bytes:
        """Raises the reason once the listener is dismissed."""
        while self._dismissal is None and not self.outbox:
            self._has_news.clear()
            await self._has_news.wait()
        if self._dismissal is not None:
            raise self._dismissal
        return self.outbox.popleft()
