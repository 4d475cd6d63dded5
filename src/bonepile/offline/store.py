"""Tables kept in the browser's database, which all of its tabs share."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.service.state import Attendance, SnapshotCache
from bonepile.service.store import Store
from bonepile.tables import saving
from bonepile.tables.access import Caller
from bonepile.tables.changes import changed
from bonepile.tables.table import Table
from bonepile.tables.table_state import TableState
from bonepile.tables.tokens import plain

T = TypeVar("T")

TABLE = "table/"

Change = tuple[str, str | None, str]
"""A key, the text that it must have now, and its new text."""


class BrowserDatabase(Protocol):
    """site/static/js/offline/database.js. It holds texts by key."""

    async def read(self, key: str) -> str | None: ...

    async def list(self, prefix: str) -> str:
        """A JSON object of the texts whose keys begin so."""

    async def write(self, changes: str) -> str:
        """Makes a JSON list of changes, all or none. Gives "done", "conflict" or "failed"."""


class BrowserStore(Store):
    def __init__(self, database: BrowserDatabase, tell: Callable[[Table], None]) -> None:
        """`tell` hears of each table that has changed, here or in another tab."""
        self.database = database
        self._tell = tell
        self._known: dict[str, tuple[str, Table]] = {}
        self._snapshots: dict[str, SnapshotCache] = {}

    async def table(self, code: str, caller: Caller | None = None) -> Table:
        return (await self._read(plain(code)))[1]

    async def change(self, table_id: str, command: Callable[[Table], T]) -> tuple[Table, T]:
        while True:
            old_text, old = await self._read(table_id)
            table, answer = changed(old, command, time.time())
            if table is old:
                return table, answer
            text = _text_of(table)
            changes: list[Change] = [(TABLE + table_id, old_text, text)]
            if table.successor is not None:
                changes.append((TABLE + table.successor.id, None, _text_of(table.successor)))
            if await self.write(changes):
                self._become(text, table)
                return table, answer

    async def add(self, table: Table, request_hash: str | None) -> str:
        """No answer is lost on the way to a page, so no request comes twice."""
        if not await self.write([(TABLE + table.id, None, _text_of(table))]):
            raise RefusedError(msg("The table could not be opened. Try again."), "busy")
        return table.id

    async def states(self, table_ids: Sequence[str]) -> list[TableState]:
        return [state for state in await self.every_state() if state.id in table_ids]

    async def every_state(self) -> list[TableState]:
        """One damaged table does not hide the others."""
        states = []
        for text in json.loads(await self.database.list(TABLE)).values():
            with suppress(*saving.DAMAGE):
                states.append(saving.checked_state(json.loads(text)))
        return states

    def attendance(self, table_id: str) -> Attendance:
        """Everybody who plays here is at this device."""
        return Attendance(frozenset(person.id for person in self._known[table_id][1].people))

    def snapshots(self, table_id: str) -> SnapshotCache:
        return self._snapshots.setdefault(table_id, SnapshotCache())

    async def write(self, changes: Sequence[Change]) -> bool:
        """False if another tab has changed one of the keys first."""
        outcome = await self.database.write(json.dumps(changes))
        if outcome == "failed":
            message = msg("This could not be saved. The device may be full: free some space.")
            raise RefusedError(message, "cannot-store")
        return outcome == "done"

    async def _read(self, table_id: str) -> tuple[str, Table]:
        text = await self.database.read(TABLE + table_id)
        if text is None:
            raise RefusedError(msg("This browser has no such game."), "no-table")
        if table_id not in self._known or self._known[table_id][0] != text:
            try:
                table = saving.from_data(json.loads(text))
            except saving.DAMAGE:
                message = msg("This table's saved game is damaged.")
                raise RefusedError(message, "unreadable-table") from None
            self._become(text, table)
        return self._known[table_id]

    def _become(self, text: str, table: Table) -> None:
        self._known[table.id] = text, table
        self._tell(table)


def _text_of(table: Table) -> str:
    return json.dumps(saving.to_data(table), separators=(",", ":"))
