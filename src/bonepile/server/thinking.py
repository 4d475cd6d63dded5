"""The queue of bots that have a move to choose."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from functools import partial

from bonepile.game.view import View
from bonepile.server.crew import Crew
from bonepile.server.settings import DEFAULT_PACE
from bonepile.server.worker import Worker, WorkerError

log = logging.getLogger("bonepile")

FULL_THOUGHT = 1.0
"""Seconds that are enough for any level."""
LEAST_THOUGHT = 0.001
_OVERRUN = 1.2
_ELBOW_ROOM = 3
"""A few bots keep a worker busy for only one part in this many, to leave people the cores."""
_CROWD = 10
"""Each so many rivals ask for that room once more, since a crowd's moves busy the server too."""
_ATTEMPTS = 3
_MOVE_GAP_SECONDS = 0.015


def thought_for(seconds_left: float, rivals: float) -> float | None:
    """How long a bot may think for it and those behind it to be in time. None is its default."""
    room = _ELBOW_ROOM * (1 + rivals / _CROWD)
    share = seconds_left / _OVERRUN / (1 + room * rivals)
    return None if share >= FULL_THOUGHT else max(share, LEAST_THOUGHT)


class Thinkers:
    def __init__(self, workers: int, pace: float) -> None:
        self._crew = Crew("bonepile-bots", [Worker() for _ in range(workers)])
        self._allowance = pace or DEFAULT_PACE
        self._pace = pace
        self._turns_end: deque[float] = deque()
        self._is_warm = False
        self._next_move_at = 0.0

    @property
    def waiting(self) -> int:
        return self._crew.waiting

    def warm_up(self) -> None:
        """Start the processes before they are needed, so that a first move is not late."""
        if not self._is_warm:
            self._crew.start_idle()
        self._is_warm = True

    async def choose(self, name: str, view: View) -> str:
        due = time.monotonic() + self._allowance
        self._turns_end.append(time.monotonic() + self._pace)
        for _ in range(_ATTEMPTS):
            try:
                return await self._ask(name, view, due)
            except WorkerError as error:
                log.warning("A bot's process failed (%s), and is being replaced.", error)
        log.error("The bot %r cannot choose, so it plays its first legal move.", name)
        return str(view.legal_moves()[0])

    async def line_up(self) -> None:
        """Moves that fall due together are spread out, so that people do not wait behind them."""
        now = time.monotonic()
        wait = min(max(self._next_move_at - now, 0.0), self._pace / 2)
        self._next_move_at = now + wait + _MOVE_GAP_SECONDS
        await asyncio.sleep(wait)

    def close(self) -> None:
        self._crew.close()

    async def _ask(self, name: str, view: View, due: float) -> str:
        worker = await self._crew.next_free()
        think = thought_for(due - time.monotonic(), self._rivals())
        return await self._crew.employ(worker, partial(worker.choose, name, view, think))

    def _rivals(self) -> float:
        """For each worker. Bots that are only waiting out the pace count, as they will be back."""
        while self._turns_end and self._turns_end[0] <= time.monotonic():
            self._turns_end.popleft()
        workers = len(self._crew.members)
        return max(self.waiting, len(self._turns_end) - workers) / workers
