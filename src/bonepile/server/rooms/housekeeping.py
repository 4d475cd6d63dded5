"""What a server does at intervals: start due moves, note presence, and drop idle rooms."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bonepile.errors import RefusedError
from bonepile.server.rooms.peers import Peers
from bonepile.server.rooms.registry import Registry
from bonepile.server.storage import players as stored_players
from bonepile.server.storage import sqlite
from bonepile.server.storage import tables as stored
from bonepile.tables.clocks import MISSED_BY_SECONDS, is_short_clock_running

log = logging.getLogger("bonepile")

_ROOMS_AT_ONCE = 100
_REST_SECONDS = 0.4
"""A job that takes every room to the database rests between batches, to let moves through."""
_DAMAGE_RETRY_SECONDS = 60


class Housekeeping:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._tasks: list[asyncio.Task[None]] = []
        self._unreadable_until: dict[str, float] = {}
        self._peers: Peers | None = None
        self._last_read = time.time()
        self._was_cut_off = False

    def start(self) -> None:
        limits = self._registry.settings.limits
        engine = self._registry.database.engine
        jobs: list[tuple[float, Callable[[], Awaitable[None]]]] = [
            (0.25, self._start_due_chores),
            (min(limits.away_seconds / 4, 1), self._sweep),
            (limits.away_seconds / 4, self._save_presence),
            (1, self._registry.pacer.measure_load),
            (3600, self._expire_players),
            (2, self._make_up_missed_changes),
            (60, self._registry.metrics.log_recent),
        ]
        if address := self._registry.settings.database:
            self._peers = Peers(self._registry, address)
            jobs += [(0.3, self._peers.exchange), (1, self._peers.count_tables)]
        else:
            jobs.append((5, lambda: asyncio.to_thread(sqlite.checkpoint, engine)))
            jobs.append((1, self._note_running))
        self._tasks = [asyncio.create_task(_every(seconds, job)) for seconds, job in jobs]

    async def stop(self) -> None:
        """A lone server pauses short clocks, so that the time while it is down is not lost."""
        for task in self._tasks:
            task.cancel()
        rooms = list(self._registry.rooms.values())
        for room in rooms:
            room.stop_chore()
        with suppress(RefusedError):
            await self._save_presence(rest=0)
        if self._peers:
            await self._peers.close()
        else:
            await asyncio.gather(*(room.pause_clock(time.time()) for room in rooms))
        for room in rooms:
            room.stop_chore()

    async def _start_due_chores(self) -> None:
        for table_id in await self._due_tables():
            if self._unreadable_until.get(table_id, 0) > time.monotonic():
                continue
            try:
                room = await self._registry.fresh_room(table_id)
            except RefusedError as error:
                if error.code == "unreadable-table":
                    self._unreadable_until[table_id] = time.monotonic() + _DAMAGE_RETRY_SECONDS
                continue
            if room and not room.review():
                room.start_chore()

    async def _due_tables(self) -> Sequence[str]:
        """Nobody can move while the database is away, so clocks are given that time back."""
        try:
            due = await self._registry.database.read(stored.due, time.time())
        except RefusedError:
            self._was_cut_off = True
            raise
        if self._was_cut_off and time.time() - self._last_read > MISSED_BY_SECONDS:
            timed = [room for room in self._registry.rooms.values() if room.table.countdown]
            await asyncio.gather(*(room.pause_clock(self._last_read) for room in timed))
        self._last_read, self._was_cut_off = time.time(), False
        return due

    async def _make_up_missed_changes(self) -> None:
        """A notice is lost while a server is reconnecting, and SQLite sends none."""
        rooms = self._registry.rooms
        table_ids = list(rooms)
        for start in range(0, len(table_ids), _ROOMS_AT_ONCE):
            some = table_ids[start : start + _ROOMS_AT_ONCE]
            found = await self._registry.database.read(stored.revisions, some)
            for table_id, revision in found.items():
                if (room := rooms.get(table_id)) and revision > room.table.revision:
                    await room.follow(revision)
            await self._registry.look_elsewhere(some)
            await asyncio.sleep(_REST_SECONDS)

    async def _sweep(self) -> None:
        rooms, clocks = self._registry.rooms, []
        idle_since = time.monotonic() - self._registry.settings.limits.idle_seconds
        for count, room in enumerate(list(rooms.values()), 1):
            if room.needs_watching and room.review():
                clocks.append(room)
            elif room.last_used < idle_since and not room.is_in_use:
                rooms.pop(room.table.id, None)
            if count % _ROOMS_AT_ONCE == 0:
                await asyncio.sleep(0)
        await asyncio.gather(*(room.match_clock_to_presence() for room in clocks))

    async def _save_presence(self, rest: float = _REST_SECONDS) -> None:
        rooms = list(self._registry.rooms.values())
        for start in range(0, len(rooms), _ROOMS_AT_ONCE):
            seen = [
                (room.table.id, *sighting)
                for room in rooms[start : start + _ROOMS_AT_ONCE]
                for sighting in room.presence.take_unsaved()
            ]
            if seen:
                await self._registry.database.write(stored.note_seen, seen)
                await asyncio.sleep(rest)

    async def _note_running(self) -> None:
        """So that after a crash the clocks can be put back to this moment."""
        if any(is_short_clock_running(room.table) for room in self._registry.rooms.values()):
            await self._registry.database.write(stored.note_running, time.time())

    async def _expire_players(self) -> None:
        await self._registry.database.write(stored_players.expire, time.time())


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except RefusedError:
            continue  # The database has logged its fault, and the job comes round again.
        except Exception:
            log.exception("Housekeeping failed.")
