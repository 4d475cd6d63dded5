"""What the service needs of whoever keeps the tables: a server, or a browser's worker."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from bonepile.service.state import Attendance, SnapshotCache
from bonepile.tables.access import Caller
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person, TableState

T = TypeVar("T")


class Store(ABC):
    """The methods that are not abstract default to one person alone: no limits or blocks."""

    name_length = 40
    chat_length = 300

    @abstractmethod
    async def table(self, code: str, caller: Caller) -> Table:
        """The table as it is stored now. Raises `no-table`."""

    @abstractmethod
    async def change(self, table_id: str, command: Callable[[Table], T]) -> tuple[Table, T]:
        """Run the command by `tables.changes.changed`, store the result, and only then tell.

        If another writer got there first, the command is run again on their table.
        """

    @abstractmethod
    async def add(self, table: Table, request_hash: str | None) -> str:
        """Store a new table and give its id; or that of one already made by the same request."""

    @abstractmethod
    async def states(self, table_ids: Sequence[str]) -> list[TableState]:
        """Those of the tables that exist and can be read."""

    async def caller_with(self, token: str) -> Caller:
        """Where there are players, the token may be a player's key."""
        return Caller.holding(token)

    def now(self) -> float:
        return time.time()

    def attendance(self, table_id: str) -> Attendance:
        return Attendance()

    def snapshots(self, table_id: str) -> SnapshotCache:
        return SnapshotCache()

    def last_caller(self, table_id: str, person_id: int) -> Caller | None:
        """How somebody last reached the table. A spectator with no name has a negative id."""
        return None

    def allow_new_table(self, table: Table, caller: Caller) -> None:
        """Raises if a limit forbids it, as do the two below."""
        return

    def allow_spectator(self, table: Table) -> None:
        return

    def allow_chat(self, table: Table, person: Person) -> None:
        return

    async def is_blocked(self, table: TableState, player: str | None) -> bool:
        """Whether somebody who sits at the table has blocked this player."""
        return False
