"""Keeping this server's rooms in step with the other servers on the same PostgreSQL."""

from __future__ import annotations

import asyncio
import threading
import time
from contextlib import suppress

from bonepile.errors import RefusedError
from bonepile.server.rooms.registry import Registry
from bonepile.server.storage import postgres, servers
from bonepile.server.storage.postgres import Notice, PostgresAddress
from bonepile.server.storage.servers import Visitors

_HEARTBEAT_SECONDS = 1


class Peers:
    def __init__(self, registry: Registry, address: PostgresAddress) -> None:
        self._registry = registry
        self._database = registry.database
        self._id = registry.server_id
        self._reported: dict[str, Visitors] = {}
        self._reported_at = 0.0
        self._to_look_at: set[str] = set()
        self._hearing: set[asyncio.Task[None]] = set()
        self._stop = threading.Event()
        loop = asyncio.get_running_loop()

        def hear(notice: Notice) -> None:
            if notice[0] in registry.rooms:
                loop.call_soon_threadsafe(self._hear, notice)

        self._listening = threading.Thread(
            target=postgres.listen, args=(address, hear, self._stop), daemon=True
        )
        self._listening.start()

    async def exchange(self) -> None:
        """Say who has come or gone here, and learn the same of the others."""
        since = time.monotonic() - self._registry.settings.limits.away_seconds
        current = {
            table_id: room.presence.visitors(room.table)
            for table_id, room in self._registry.rooms.items()
            if room.is_in_use or room.last_used > since
        }
        changes = {
            table_id: current.get(table_id)
            for table_id in current.keys() | self._reported.keys()
            if current.get(table_id) != self._reported.get(table_id)
        }
        if changes or time.time() - self._reported_at > _HEARTBEAT_SECONDS:
            self._reported_at = now = time.time()
            is_known = await self._database.write(servers.report, self._id, now, changes)
            self._reported = current if is_known else {}
        table_ids, self._to_look_at = list(self._to_look_at), set()
        await self._registry.look_elsewhere(table_ids)

    async def count_tables(self) -> None:
        count = await self._database.read(servers.tables_only_elsewhere, self._id)
        self._registry.tables_elsewhere = count

    async def close(self) -> None:
        self._stop.set()
        with suppress(RefusedError):
            await self._database.write(servers.sign_off, self._id)
        await asyncio.to_thread(self._listening.join)

    def _hear(self, notice: Notice) -> None:
        """A table's id alone means that its visitors have changed."""
        table_id, *change = notice
        room = self._registry.rooms.get(table_id)
        if not change:
            self._to_look_at.add(table_id)
        elif room and change[0] > room.table.revision and not self._stop.is_set():
            self._hearing.add(task := asyncio.create_task(room.follow(*change)))
            task.add_done_callback(self._hearing.discard)
