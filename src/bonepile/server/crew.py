"""Child processes that take turns at jobs, each waited on by a thread."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from bonepile.server.child import Child

C = TypeVar("C", bound=Child)
T = TypeVar("T")


class Crew(Generic[C]):
    def __init__(self, name: str, members: list[C]) -> None:
        self.members = members
        self.waiting = 0
        """Jobs for which no member is free yet."""
        # The last one used is used again, so that no process is started before it is needed.
        self._idle: asyncio.LifoQueue[C] = asyncio.LifoQueue()
        for member in members:
            self._idle.put_nowait(member)
        self._threads = ThreadPoolExecutor(len(members), name)

    def start_idle(self) -> None:
        while not self._idle.empty():
            member = self._idle.get_nowait()
            self._submit(member, member.start)

    async def next_free(self) -> C:
        """It must be given to `employ` at once."""
        self.waiting += 1
        try:
            return await self._idle.get()
        finally:
            self.waiting -= 1

    def employ(self, member: C, work: Callable[[], T]) -> asyncio.Future[T]:
        """If the answer is no longer wanted, the member is still busy until it has given it."""
        return asyncio.shield(self._submit(member, work))

    def close(self) -> None:
        for member in self.members:
            member.interrupt()
        self._threads.shutdown(cancel_futures=True)
        for member in self.members:
            member.stop()

    def _submit(self, member: C, work: Callable[[], T]) -> asyncio.Future[T]:
        def release(done: asyncio.Future[T]) -> None:
            if not done.cancelled():
                done.exception()  # Marks it as seen, in case nobody waits any more.
            self._idle.put_nowait(member)

        job = asyncio.wrap_future(self._threads.submit(work))
        job.add_done_callback(release)
        return job
