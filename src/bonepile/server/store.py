"""The database, as the event loop uses it: one thread writes, another reads."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from bonepile.server import database
from bonepile.server.database import Statement
from bonepile.server.refusal import RefusedError

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("bonepile")

_PROBE: Statement = (f"PRAGMA application_id = {database.APPLICATION_ID}", ())
_GATHERING_SECONDS = 0.005
"""A busy server's commits are this far apart, since each wakes a thread and the disk."""


class Store:
    """Changes that arrive during one commit share the next, so a slow disk delays but keeps up."""

    def __init__(self, path: Path) -> None:
        self._writing = database.open_database(path)
        self._reading = database.connect(path)
        self._writer = ThreadPoolExecutor(1, "bonepile-writer")
        self._reader = ThreadPoolExecutor(1, "bonepile-reader")
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._is_failing = False

    async def write(self, statements: Sequence[Statement]) -> None:
        """Return once they are on the disk, or raise with none of them there."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, stored))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        await stored

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        try:
            return await asyncio.wrap_future(
                self._reader.submit(query, self._reading, *args, **kwargs)
            )
        except sqlite3.Error as error:
            log.error("Cannot read the database: %s", error)
            raise RefusedError("The server cannot read its database.", "unreadable-table") from None

    async def check(self) -> None:
        """Raise if the last write failed and writing still does."""
        if self._is_failing:
            await self.write([_PROBE])

    async def close(self) -> None:
        if self._committing is not None:
            await self._committing
        self._writer.shutdown()
        self._reader.shutdown()
        self._reading.close()
        self._writing.close()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            began = time.monotonic()
            batch, self._waiting = self._waiting, []
            fault = await self._commit([step for statements, _ in batch for step in statements])
            for _, stored in batch:
                if stored.cancelled():
                    continue
                if fault is None:
                    stored.set_result(None)
                else:
                    message = f"The server could not store that ({fault}), so nothing has changed."
                    stored.set_exception(RefusedError(message, "cannot-store"))
            if len(batch) > 1 or self._waiting:
                await asyncio.sleep(began + _GATHERING_SECONDS - time.monotonic())
        self._committing = None

    async def _commit(self, statements: Sequence[Statement]) -> Exception | None:
        try:
            await asyncio.wrap_future(
                self._writer.submit(database.commit, self._writing, statements)
            )
        except Exception as error:  # noqa: BLE001 - whatever it was, every writer must hear of it
            if not self._is_failing:
                log.error("Cannot write to the database: %s", error)
            self._is_failing = True
            return error
        self._is_failing = False
        return None
