"""The processes that do long work, so that the server's own stays free for people's moves."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, Literal

from bonepile.errors import RefusedError
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.server.settings import Settings
from bonepile.server.workers.bot_scheduler import BotScheduler
from bonepile.server.workers.pool import Pool, Progress

Queue = Literal["bots", "hints", "reviews"]


class Workers:
    """Three queues, each with its own processes, so that a hint never waits behind a review."""

    def __init__(self, settings: Settings) -> None:
        limits = self._limits = settings.limits
        self.pools: dict[Queue, Pool] = {
            "bots": Pool(limits.bot_workers, niceness=5, patience=30),
            "hints": Pool(limits.coach_workers, niceness=10, patience=60),
            "reviews": Pool(limits.coach_workers, niceness=10, patience=60),
        }
        self._bots = BotScheduler(self.pools["bots"], settings.pace)

    async def choose(self, bot_name: str, view: View) -> str:
        """The bot's move. It is never refused for a full queue, since its table is under way."""
        return await self._bots.choose(bot_name, view)

    async def run(
        self, queue: Queue, function: Callable[..., Any], *args: object, progress: Progress = None
    ) -> Any:
        """Call a module's function in a worker, in the caller's language.

        With `progress`, the function is given a callback of that name, whose calls arrive here.
        A `BonepileError` is raised here as it was there. To cancel this call stops the job.
        """
        self.check_room(queue)
        pool = self.pools[queue]
        async with pool.turn():
            return await pool.call(function, *args, progress=progress)

    def check_room(self, queue: Queue) -> None:
        waiting = self.pools[queue].waiting
        if queue == "bots" and waiting >= self._limits.bot_queue:
            raise RefusedError(msg("The computer players are all busy. Try again soon."), "busy")
        if queue != "bots" and waiting >= self._limits.coach_queue:
            raise RefusedError(msg("The coach has too much to do. Try again in a moment."), "busy")

    def warm_up(self) -> None:
        """Start the bots' processes before they are needed, so that a first move is not late."""
        self.pools["bots"].start()

    async def close(self) -> None:
        await asyncio.gather(*(pool.close() for pool in self.pools.values()))
