"""The database, as the event loop uses it: one thread writes, and others read.

No statement runs on the loop itself, so a slow disk or a lock holds up only those who need them.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.server.storage import postgres, schema
from bonepile.server.storage.opening import reason_for

P = ParamSpec("P")
T = TypeVar("T")
_Work = Callable[[Connection], Any]

log = logging.getLogger("bonepile")

# A commit costs as much as ten of the writes in it. So a busy server waits for about this many
# writes before it commits again, but no longer than this.
_GATHERED_WRITES = 16
_GATHERING_SECONDS = 0.05
# With few writers that many never come, so the wait is also in proportion to the last batch.
_SECONDS_A_WRITE = 0.008
_READERS = 4


class ConflictError(Exception):
    """Another writer got there first."""


class Database:
    """Writes that arrive during one commit share the next, so a slow disk builds no backlog."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_shared = postgres.is_shared(engine)
        self._writing = engine.execution_options(writes=True)
        self._writer = ThreadPoolExecutor(1, "bonepile-writer")
        self._reader = ThreadPoolExecutor(_READERS, "bonepile-reader")
        self._waiting: list[tuple[_Work, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._commit_is_near = asyncio.Event()
        self._commit_is_near.set()
        self._connection: Connection | None = None
        self._is_failing = False
        self._is_lost = False

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Return once the work is on the disk, or raise with none of it there.

        But if the connection is lost in the commit itself, all of it may be there.
        """
        stored: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda connection: work(connection, *args, **kwargs), stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        try:
            return await stored
        finally:
            del stored  # An error's traceback holds this frame, and the cycle would keep the work.

    async def next_commit(self) -> None:
        """Wait until just before the next commit, which a write would have to wait for anyway.

        Moves are then checked together, which costs half as much as checking each as it arrives.
        """
        await self._commit_is_near.wait()

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """The query runs in the caller's language."""

        def run() -> T:
            with self.engine.connect() as connection:
                return query(connection, *args, **kwargs)

        try:
            # The context carries the reader's language to the thread.
            answer = await asyncio.wrap_future(self._reader.submit(copy_context().run, run))
        except DataError:
            raise _unstorable() from None
        except DBAPIError as error:
            if self._is_unreachable(error):
                raise self._lost(error) from None
            log.error("Cannot read the database: %s", reason_for(error))
            message = msg("The server cannot read its database.")
            raise RefusedError(message, "unreadable-table") from None
        if self._is_lost:
            self._is_lost = False
            log.warning("The database is back.")
        return answer

    async def check(self) -> None:
        """Raise if the last write failed and writing still does."""
        if self._is_failing:
            probe = schema.facts.update().values(value=schema.facts.c.value)
            await self.write(lambda connection: connection.execute(probe).rowcount)

    async def close(self) -> None:
        if self._committing is not None:
            await self._committing
        self._writer.shutdown()
        self._reader.shutdown()
        if self._connection is not None:
            self._connection.close()
        self.engine.dispose()

    async def _commit_waiting(self) -> None:
        began = 0.0
        while self._waiting:
            earlier, began = began, time.monotonic()
            batch, self._waiting = self._waiting, []
            results = await self._commit([work for work, _ in batch])
            for (_, stored), result in zip(batch, results, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(result, Exception):
                    stored.set_exception(result)
                else:
                    stored.set_result(result)
            if len(batch) + len(self._waiting) > 1:
                enough = (began - earlier) * _GATHERED_WRITES / len(batch)
                gap = min(enough, _GATHERING_SECONDS, _SECONDS_A_WRITE * len(batch))
                await self._gather_until(began + gap)
        self._committing = None

    async def _gather_until(self, moment: float) -> None:
        self._commit_is_near.clear()
        await asyncio.sleep(moment - time.monotonic())
        self._commit_is_near.set()
        await asyncio.sleep(0)  # Those who waited now ask for their writes.

    async def _commit(self, batch: Sequence[_Work]) -> list[Any]:
        """Each work's result or error. If one fails, the others are still stored."""
        try:
            results = await asyncio.get_running_loop().run_in_executor(
                self._writer, self._transact, batch
            )
        except Exception as error:  # noqa: BLE001 - whatever it was, its writer must hear of it
            if len(batch) > 1 and postgres.is_lock_timeout(error):
                # Perhaps only one game is locked. The others have waited long enough.
                retries = [partial(postgres.without_waiting, work) for work in batch]
                return await self._commit_each(retries)
            is_conflict = isinstance(error, IntegrityError) or postgres.is_deadlock(error)
            if isinstance(error, DBAPIError) and not (is_conflict or isinstance(error, DataError)):
                return [self._cannot_store(error) for _ in batch]
            if len(batch) > 1:
                return await self._commit_each(batch)
            if isinstance(error, DataError):
                return [_unstorable()]
            return [ConflictError() if is_conflict else error]
        self._is_failing = False
        return results

    async def _commit_each(self, batch: Sequence[_Work]) -> list[Any]:
        return [result for work in batch for result in await self._commit([work])]

    def _transact(self, batch: Sequence[_Work]) -> list[Any]:
        """SQLite's connection is kept, with its cache. One over a network might die meanwhile."""
        connection = self._connection or self._writing.connect()
        try:
            with connection.begin():
                return [work(connection) for work in batch]
        finally:
            if self.is_shared:
                connection.close()
            else:
                self._connection = connection

    def _cannot_store(self, error: DBAPIError) -> RefusedError:
        if self._is_unreachable(error):
            return self._lost(error)
        if not self._is_failing:
            log.error("Cannot write to the database: %s", reason_for(error))
        self._is_failing = True
        message = msg("The server could not store that, so nothing has changed. Try again soon.")
        return RefusedError(message, "cannot-store")

    def _is_unreachable(self, error: DBAPIError) -> bool:
        return self.is_shared and (error.connection_invalidated or error.statement is None)

    def _lost(self, error: DBAPIError) -> RefusedError:
        if not self._is_lost:
            log.error("Cannot reach the database: %s", reason_for(error))
        self._is_lost = True
        message = msg("The server cannot reach its database. Try again in a moment.")
        return RefusedError(message, "cannot-store")


def _unstorable() -> RefusedError:
    """PostgreSQL's text has no NUL, and its integers have limits."""
    return RefusedError(msg("That has a character or a number that the server cannot store."))
