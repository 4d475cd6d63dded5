"""A pool of low-priority processes, with a queue in front of it."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import os
import pickle
import sys
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from pebble import ProcessExpired, ProcessPool

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import language, msg, speaking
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
        self._processes: ProcessPool | None = None
        self._is_closed = False

    def start(self) -> ProcessPool:
        """The running processes. Pebble gives up a pool whose idle worker was killed."""
        if self._is_closed:
            raise RefusedError(msg("The server is stopping. Try again soon."), "busy")
        while self._processes is None or not self._processes.active:
            if self._processes is not None:
                asyncio.get_running_loop().run_in_executor(None, _stop, self._processes)
            self._processes = ProcessPool(
                self.size,
                initializer=_lower_priority,
                initargs=[self._niceness],
                context=multiprocessing.get_context("spawn"),
            )
        return self._processes

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a free process. Jobs wait here, not in Pebble, so that they can be counted."""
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
        """Within a `turn`. A job whose process dies is tried once more."""
        # Pickled here, so that what cannot be sent fails this job alone and not Pebble's thread.
        job = pickle.dumps((language(), function, args))
        try:
            with suppress(ProcessExpired, BrokenProcessPool):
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
            await asyncio.to_thread(_stop, self._processes)

    async def _attempt(self, job: bytes, progress: Progress) -> Any:
        processes = self.start()
        reader, writer = multiprocessing.Pipe(duplex=False) if progress else (None, None)
        result = asyncio.wrap_future(processes.schedule(_work, [job, writer]))
        deadline = time.monotonic() + self._patience
        try:
            while not result.done():
                if not processes.active:
                    raise BrokenProcessPool
                if time.monotonic() > deadline:
                    # All are replaced: a stuck process may hold the lock on the pipe they share.
                    processes.stop()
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


def _stop(processes: ProcessPool) -> None:
    processes.stop()
    processes.join()


def _lower_priority(niceness: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)


def _work(job: bytes, progress: Connection | None) -> Any:
    code, function, args = pickle.loads(job)
    with speaking(code):
        return function(*args, progress=progress.send) if progress else function(*args)
