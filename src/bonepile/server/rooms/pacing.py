"""Choosing the move for a chore, at a pace that people can follow."""

from __future__ import annotations

import asyncio
import logging
import time

from bonepile.errors import BonepileError
from bonepile.game.view import View
from bonepile.server.workers import Workers
from bonepile.tables.due import QUICK_PACE, Chore
from bonepile.tables.table import Table

log = logging.getLogger("bonepile")

_GAP_SECONDS = 0.015
_EASY_LOAD, _FULL_LOAD = 0.65, 0.8
_MOST_EXTRA_PACES = 2
_ATTEMPTS = 3
RETRY_SECONDS = 1.0


class Pacer:
    def __init__(self, workers: Workers, pace: float) -> None:
        self._workers = workers
        self._pace = pace
        self._next_move_at = 0.0
        self.load = 0.0
        self._measured = time.monotonic(), time.process_time()

    async def measure_load(self) -> None:
        """Update the share of a core that the server uses. One busy moment moves it little."""
        (then, used), self._measured = self._measured, (time.monotonic(), time.process_time())
        self.load += ((self._measured[1] - used) / (self._measured[0] - then) - self.load) / 5

    async def move_for(self, table: Table, chore: Chore) -> str | None:
        """A bot with one play goes to a worker and waits too, or its speed would reveal that."""
        if chore.at is None:
            await self._give_way()
        if chore.forced_move is not None:
            await asyncio.sleep(self._pace * QUICK_PACE)
            move = chore.forced_move
        elif chore.bot is not None:
            due = time.monotonic() + (self._pace if chore.at is None else 0)
            move = await self._choose(chore.bot, table.view(table.turn))
            await asyncio.sleep(due - time.monotonic())
        else:
            return None
        await self._line_up()
        return move

    async def _choose(self, bot: str, view: View) -> str:
        for attempt in range(_ATTEMPTS):
            await asyncio.sleep(attempt * RETRY_SECONDS)
            try:
                return await self._workers.choose(bot, view)
            except BonepileError as error:
                log.warning("The bot %r failed to choose (%s).", bot, error.code)
        log.error("The bot %r cannot choose, so it plays its first legal move.", bot)
        return str(view.legal_moves()[0])

    async def _give_way(self) -> None:
        """On a server that is nearly full, bots slow down so that people's moves stay prompt."""
        strain = (self.load - _EASY_LOAD) / (_FULL_LOAD - _EASY_LOAD)
        await asyncio.sleep(self._pace * _MOST_EXTRA_PACES * min(max(strain, 0), 1))

    async def _line_up(self) -> None:
        """Bots' moves are spread out so that they do not all hit the database at once."""
        now = time.monotonic()
        wait = min(max(self._next_move_at - now, 0.0), self._pace / 2)
        self._next_move_at = now + wait + _GAP_SECONDS
        await asyncio.sleep(wait)
