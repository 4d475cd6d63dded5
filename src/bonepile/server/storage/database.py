"""The database, as the event loop uses it: one thread writes, another reads."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.server.storage import schema

P = ParamSpec("P")
T = TypeVar("T")
_Work = Callable[[Connection], Any]

log = logging.getLogger("bonepile")

_GATHERING_SECONDS = 0.005
"""A busy server's commits are this far apart, since each wakes a thread and the disk."""


class ConflictError(Exception):
    """Another writer got there first."""


class Database:
    """Changes that arrive during one commit share the next, so a slow disk delays but keeps up."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._writing = engine.execution_options(writes=True)
        self._writer = ThreadPoolExecutor(1, "bonepile-writer")
        self._reader = ThreadPoolExecutor(1, "bonepile-reader")
        self._waiting: list[tuple[_Work, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._is_failing = False

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Return once the work is on the disk, or raise with none of it there."""
        stored: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda connection: work(connection, *args, **kwargs), stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        return await stored

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return query(connection, *args, **kwargs)

        try:
            return await asyncio.wrap_future(self._reader.submit(run))
        except DBAPIError as error:
            log.error("Cannot read the database: %s", error.orig)
            message = msg("The server cannot read its database.")
            raise RefusedError(message, "unreadable-table") from None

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
        self.engine.dispose()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            began = time.monotonic()
            batch, self._waiting = self._waiting, []
            committed = self._writer.submit(self._commit, [work for work, _ in batch])
            for (_, stored), result in zip(
                batch, await asyncio.wrap_future(committed), strict=True
            ):
                if stored.cancelled():
                    continue
                if isinstance(result, Exception):
                    stored.set_exception(result)
                else:
                    stored.set_result(result)
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(began + _GATHERING_SECONDS - time.monotonic())
        self._committing = None

    def _commit(self, batch: Sequence[_Work]) -> list[Any]:
        """Each work's result or error. If one fails, the others are still stored."""
        try:
            with self._writing.begin() as connection:
                results = [work(connection) for work in batch]
        except Exception as error:  # noqa: BLE001 - whatever it was, its writer must hear of it
            if isinstance(error, DBAPIError) and not isinstance(error, IntegrityError):
                return [self._cannot_store(error) for _ in batch]
            if len(batch) > 1:
                return [result for work in batch for result in self._commit([work])]
            return [ConflictError() if isinstance(error, IntegrityError) else error]
        self._is_failing = False
        return results

    def _cannot_store(self, error: DBAPIError) -> RefusedError:
        if not self._is_failing:
            log.error("Cannot write to the database: %s", error.orig)
        self._is_failing = True
        message = msg("The server could not store that, so nothing has changed. Try again soon.")
        return RefusedError(message, "cannot-store")
