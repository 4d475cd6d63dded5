"""A pool of low-priority processes, with a queue in front of it."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import pickle
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import language, msg, speaking
from bonepile.processes import DEATHS, Processes
from bonepile.service.errors import server_fault

log = logging.getLogger("bonepile")

Progress = Callable[[Any], object] | None

_POLL_SECONDS = 0.1
# Stopping a job costs a new process, so one that is no longer wanted has this long to finish.
_GRACE_SECONDS = 1


class Pool:
    """`patience` is the seconds that a job may go without a result or any progress."""

    def __init__(self, size: int, niceness: int, patience: float) -> None:
        self.size = size
        self.waiting = 0
        self._niceness = niceness
        self._patience = patience
        self._free = asyncio.Semaphore(size)
        self._processes: Processes | None = None
        self._is_closed = False

    def start(self) -> Processes:
        """The running processes, started or replaced if need be."""
        if self._is_closed:
            raise RefusedError(msg("The server is stopping. Try again soon."), "busy")
        while self._processes is None or not self._processes.is_running:
            if self._processes is not None:
                asyncio.get_running_loop().run_in_executor(None, self._processes.shutdown)
            self._processes = Processes(self.size, self._niceness)
        return self._processes

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a free process. Jobs wait here, so that they can be counted."""
        self.waiting += 1
        try:
            await self._free.acquire()
        finally:
            self.waiting -= 1
        try:
            yield
        finally:
            self._free.release()

    async def call(
        self, function: Callable[..., Any], *args: object, progress: Progress = None
    ) -> Any:
        """The caller must hold a `turn`. A job whose process dies is tried once more."""
        # Pickled here, so that what cannot be sent fails this job alone and not the whole pool.
        job = pickle.dumps((language(), function, args))
        try:
            with suppress(*DEATHS):
                return await self._attempt(job, progress)
            log.warning("A worker process died, and is being replaced.")
            return await self._attempt(job, progress)
        except BonepileError:
            raise
        except Exception:
            log.exception("The job %s failed.", function.__name__)
            raise server_fault() from None

    async def close(self) -> None:
        self._is_closed = True
        if self._processes is not None:
            await asyncio.to_thread(self._processes.shutdown)

    async def _attempt(self, job: bytes, progress: Progress) -> Any:
        processes = self.start()
        reader, writer = multiprocessing.Pipe(duplex=False) if progress else (None, None)
        result = asyncio.wrap_future(processes.submit(_work, job, writer))
        deadline = time.monotonic() + self._patience
        try:
            while not result.done():
                if not processes.is_running:
                    raise BrokenProcessPool
                if time.monotonic() > deadline:
                    # All are replaced: a stuck process may hold the lock on the pipe they share.
                    processes.shutdown(wait=False)
                    self.start()
                    raise RefusedError(msg("That took too long, so it was stopped."), "busy")
                await asyncio.wait([result], timeout=_POLL_SECONDS)
                while progress and reader and reader.poll():
                    progress(reader.recv())
                    deadline = time.monotonic() + self._patience
            return result.result()
        finally:
            if not result.done():
                result.add_done_callback(lambda done: done.cancelled() or done.exception())
                asyncio.get_running_loop().call_later(_GRACE_SECONDS, result.cancel)
            del result  # An error's traceback holds this frame, and the cycle would keep the job.


def _work(job: bytes, progress: Connection | None) -> Any:
    code, function, args = pickle.loads(job)
    with speaking(code):
        return function(*args, progress=progress.send) if progress else function(*args)
