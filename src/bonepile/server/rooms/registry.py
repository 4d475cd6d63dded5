"""The server's `Store`: it keeps a room for each table in use, and applies the limits."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from bonepile.errors import RefusedError
from bonepile.i18n import msg, plural
from bonepile.players.keys import is_key
from bonepile.server.metrics import Metrics
from bonepile.server.rates import Rate
from bonepile.server.rooms.pacing import Pacer
from bonepile.server.rooms.presence import Presence
from bonepile.server.rooms.room import Room, Shared, load
from bonepile.server.settings import Settings
from bonepile.server.storage import players as stored_players
from bonepile.server.storage import servers
from bonepile.server.storage import tables as stored
from bonepile.server.storage.database import ConflictError, Database
from bonepile.server.workers import Workers
from bonepile.service.state import Attendance, SnapshotCache
from bonepile.service.store import Store
from bonepile.tables.access import Caller, find_person
from bonepile.tables.clocks import MISSED_BY_SECONDS
from bonepile.tables.table import Table
from bonepile.tables.table_state import Person, TableState
from bonepile.tables.tokens import hashed, plain

T = TypeVar("T")

_HEALTH_SAMPLE = 5


class Registry(Store):
    def __init__(self, settings: Settings, database: Database, workers: Workers) -> None:
        limits = settings.limits
        self.settings = settings
        self.database = database
        self.workers = workers
        self.rooms: dict[str, Room] = {}
        self.tables_elsewhere = 0
        """In use on the other servers of this site."""
        self.server_id = secrets.token_hex(8)
        self.metrics = Metrics()
        self._started = time.time()
        with database.engine.connect() as connection:
            self._last_running = stored.last_running(connection)
        self.name_length, self.chat_length = limits.name_length, limits.chat_length
        self.pacer = Pacer(workers, settings.pace)
        self._shared = Shared(database, self.pacer, self.metrics, self.refresh)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        too_chatty = msg("You are chatting too fast. Wait a moment.")
        self._chats = Rate(limits.chats_per_minute, 60, too_chatty)
        too_wrong = msg("Too many wrong codes. Wait a minute.")
        self.misses = Rate(limits.unknown_tables_per_minute, 60, too_wrong)
        too_many = msg(
            "Too many new tables: an address may open {count} an hour.",
            count=limits.new_tables_per_hour,
        )
        self._creations = Rate(limits.new_tables_per_hour, 3600, too_many, "too-many-tables")
        too_many = msg("Too many new players from your address. Try again later.")
        self.new_players = Rate(limits.new_players_per_hour, 3600, too_many)

    async def enter(self, code: str, caller: Caller) -> Room:
        """Wrong codes are rationed, so that a table cannot be found by guessing."""
        room = await self.fresh_room(plain(code))
        person = find_person(room.table, caller) if room else None
        if person is None:
            self.misses.check(caller.address)
            if room is None or caller.token_hash is not None:
                self.misses.spend(caller.address)
        if room is None:
            raise _no_table()
        room.last_used = time.monotonic()
        if person is not None:
            room.presence.saw(person.id, caller)
            if room.review():
                await room.match_clock_to_presence()
        return room

    async def fresh_room(self, table_id: str) -> Room | None:
        if room := self.rooms.get(table_id):
            await room.refresh()
            return room
        async with self._loading.setdefault(table_id, asyncio.Lock()):
            return self.rooms.get(table_id) or await self._load(table_id)

    async def refresh(self, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if room := self.rooms.get(table_id):
                with suppress(RefusedError):
                    await room.refresh()

    async def look_elsewhere(self, table_ids: Sequence[str]) -> None:
        """Learn who is at these tables through other servers."""
        if table_ids and self.database.is_shared:
            found = await self.database.read(servers.visitors_elsewhere, self.server_id, table_ids)
            for table_id in table_ids:
                if room := self.rooms.get(table_id):
                    room.presence.note_elsewhere(found.get(table_id, ()))
                    room.review()

    async def check_health(self) -> None:
        """Raise unless moves can be stored and tables read. One damaged table is not enough."""
        await self.database.check()
        sample = await self.database.read(stored.some_ids, _HEALTH_SAMPLE)
        for table_id in sample[:-1]:
            with suppress(RefusedError):
                await load(self.database, table_id)
                return
        if sample:
            await load(self.database, sample[-1])

    async def table(self, code: str, caller: Caller) -> Table:
        return (await self.enter(code, caller)).table

    async def change(self, table_id: str, command: Callable[[Table], T]) -> tuple[Table, T]:
        room = self.rooms.get(table_id) or await self.fresh_room(table_id)
        if room is None:
            raise _no_table()
        table, answer = await room.change(command)
        if table.successor is not None:
            # Its players are about to ask for it, and this saves reading it back.
            successor, table.successor = table.successor, None
            self._open(successor, {}).start_chore()
        return table, answer

    async def add(self, table: Table, request_hash: str | None) -> str:
        for _ in range(2):  # If the same request has just reached another server, it is found now.
            with suppress(ConflictError):
                table_id = await self.database.write(stored.insert, table, request_hash)
                break
        else:
            raise RefusedError(msg("The table could not be opened. Try again."), "busy")
        if table_id == table.id and table_id not in self.rooms:
            self._open(table, {}).start_chore()
        return table_id

    async def states(self, table_ids: Sequence[str]) -> list[TableState]:
        return await self.database.read(stored.read_states, table_ids)

    async def caller_with(self, token: str) -> Caller:
        if not is_key(token):
            return Caller.holding(token)
        player = await self.database.read(stored_players.with_key, hashed(token))
        return Caller(player=player.id if player else None)

    def attendance(self, table_id: str) -> Attendance:
        room = self.rooms.get(table_id)
        return room.presence.attendance if room else Attendance()

    def snapshots(self, table_id: str) -> SnapshotCache:
        room = self.rooms.get(table_id)
        return room.snapshots if room else SnapshotCache()

    def last_caller(self, table_id: str, person_id: int) -> Caller | None:
        room = self.rooms.get(table_id)
        return room.presence.caller_of(person_id) if room else None

    def allow_new_table(self, table: Table, caller: Caller) -> None:
        self._make_room(self.tables_elsewhere)
        if any(seat.bot for seat in table.seats):
            self.workers.check_room("bots")
        self._creations.spend(caller.address)

    def allow_spectator(self, table: Table) -> None:
        nameless = [one for one in self.attendance(table.id).connected if one < 0]
        if len(nameless) + len(table.spectators) >= (most := self.settings.limits.spectators):
            message = plural(
                "A table can have {count} spectator.",
                "A table can have {count} spectators.",
                count=most,
            )
            raise RefusedError(message, "too-many-spectators")

    def allow_chat(self, table: Table, person: Person) -> None:
        self._chats.spend((table.id, person.id))

    async def is_blocked(self, table: TableState, player: str | None) -> bool:
        seated = [person.player for person in table.seated if person.player]
        if player is None or not seated:
            return False
        return await self.database.read(stored_players.is_blocked, player, seated)

    async def _load(self, table_id: str) -> Room | None:
        table = await load(self.database, table_id)
        if table is None:
            return None
        last_seen = await self.database.read(stored.last_seen, table_id)
        self._make_room()
        room = self._open(table, last_seen)
        await self.look_elsewhere([table_id])
        if table.countdown and table.updated < self._started and not self.database.is_shared:
            await room.pause_clock(max(self._last_running, table.updated))
        elif table.countdown and table.countdown.ends_at < time.time() - MISSED_BY_SECONDS:
            await room.pause_clock()
        room.start_chore()
        return room

    def _open(self, table: Table, last_seen: dict[int, float]) -> Room:
        if any(seat.bot for seat in table.seats):
            self.workers.warm_up()
        presence = Presence(self.settings.limits.away_seconds, last_seen)
        return self.rooms.setdefault(table.id, Room(table, presence, self._shared))

    def _make_room(self, elsewhere: int = 0) -> None:
        """At the limit, a table that nobody has asked about lately makes way."""
        limits = self.settings.limits
        if len(self.rooms) + elsewhere < limits.tables:
            return
        unused = [room for room in self.rooms.values() if not room.is_in_use]
        oldest = min(unused, key=lambda room: room.last_used, default=None)
        if oldest is None or time.monotonic() - oldest.last_used < limits.away_seconds:
            message = msg("This server has all the tables it can hold. Try again soon.")
            raise RefusedError(message, "busy")
        del self.rooms[oldest.table.id]


def _no_table() -> RefusedError:
    return RefusedError(msg("There is no table with that code."), "no-table")
