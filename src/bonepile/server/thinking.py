"""The queue of bots that have a move to choose."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bonepile.game.view import View
from bonepile.server.settings import DEFAULT_PACE
from bonepile.server.worker import Worker, WorkerError

T = TypeVar("T")

log = logging.getLogger("bonepile")

FULL_THOUGHT = 1.0
"""Seconds that are enough for any level."""
LEAST_THOUGHT = 0.005
_OVERRUN = 1.2
_ATTEMPTS = 3


def thought_for(seconds_left: float, rivals: float) -> float | None:
    """How long a bot may think for it and those behind it to be in time. None is its default."""
    share = seconds_left / _OVERRUN / (1 + rivals)
    return None if share >= FULL_THOUGHT else max(share, LEAST_THOUGHT)


class Thinkers:
    def __init__(self, workers: int, pace: float) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._threads = ThreadPoolExecutor(workers, "bonepile-bots")
        self._allowance = pace or DEFAULT_PACE
        self._pace = pace
        self._turns_end: deque[float] = deque()
        self._is_warm = False
        self.waiting = 0

    def warm_up(self) -> None:
        """Start the processes before they are needed, so that a first move is not late."""
        while not self._is_warm and not self._idle.empty():
            worker = self._idle.get_nowait()
            self._employ(worker, worker.start)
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

    def close(self) -> None:
        for worker in self._workers:
            worker.interrupt()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    async def _ask(self, name: str, view: View, due: float) -> str:
        self.waiting += 1
        try:
            worker = await self._idle.get()
        finally:
            self.waiting -= 1
        think = thought_for(due - time.monotonic(), self._rivals())
        # If the move is no longer wanted, the worker is still busy until it has answered.
        return await asyncio.shield(self._employ(worker, partial(worker.choose, name, view, think)))

    def _rivals(self) -> float:
        """For each worker. Bots that are only waiting out the pace count, as they will be back."""
        while self._turns_end and self._turns_end[0] <= time.monotonic():
            self._turns_end.popleft()
        workers = len(self._workers)
        return max(self.waiting, len(self._turns_end) - workers) / workers

    def _employ(self, worker: Worker, work: Callable[[], T]) -> asyncio.Future[T]:
        def release(done: asyncio.Future[T]) -> None:
            if not done.cancelled():
                done.exception()  # Marks it as seen, in case nobody waits any more.
            self._idle.put_nowait(worker)

        job = asyncio.wrap_future(self._threads.submit(work))
        job.add_done_callback(release)
        return job
