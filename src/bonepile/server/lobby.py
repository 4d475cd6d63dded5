"""All the tables: those in memory, and the way to those that are not."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from bonepile.errors import BonepileError
from bonepile.server import database, founding
from bonepile.server.bodies import NewTable
from bonepile.server.folder import database_in
from bonepile.server.rates import Rate
from bonepile.server.refusal import RefusedError
from bonepile.server.room import Room
from bonepile.server.seating import Ticket, earlier_ticket
from bonepile.server.settings import Settings
from bonepile.server.store import Store
from bonepile.server.table import Table
from bonepile.server.tokens import hashed, new_table_id, plain
from bonepile.server.workers import Workers

log = logging.getLogger("bonepile")

_SWEEP_SECONDS = 1
_ROOMS_PER_BREATH = 200


class Lobby:
    def __init__(self, settings: Settings) -> None:
        limits = settings.limits
        self.settings = settings
        self.store = Store(database_in(settings.data))
        self.workers = Workers(settings)
        self.rooms: dict[str, Room] = {}
        self.chats = Rate(limits.chats_per_minute, 60, "You are chatting too fast. Wait a moment.")
        self._misses = Rate(
            limits.unknown_tables_per_minute, 60, "Too many wrong table codes. Wait a minute."
        )
        self._foundings = Rate(
            limits.new_tables_per_hour,
            3600,
            f"Too many new tables: an address may open {limits.new_tables_per_hour} an hour.",
            "too-many-tables",
        )
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._keeper: asyncio.Task[None] | None = None

    def open(self) -> None:
        self._keeper = asyncio.create_task(self._keep_house())

    async def close(self) -> None:
        if self._keeper is not None:
            self._keeper.cancel()
        for room in self.rooms.values():
            room.close()
        await self.workers.close()
        await self.store.close()

    async def find(self, code: str, address: str, token: str | None = None) -> Room:
        """Wrong codes are rationed, so that a table cannot be found by guessing."""
        if token is None:
            self._misses.check(address)
        room = await self._room(plain(code))
        if room is None or (token is not None and room.table.sheet.holder_of(token) is None):
            self._misses.spend(address)
        if room is None:
            raise RefusedError("There is no table with that code.", "no-table")
        room.last_used = time.monotonic()
        return room

    async def create(self, order: NewTable, key: str | None, address: str) -> tuple[str, Ticket]:
        if key is None:
            return await self._create(order, None, None, address)
        # Two callers who pick the same key for different tables must not meet.
        key_hash = hashed(repr((key, order.model_dump(exclude_defaults=True))))
        async with self._lock_for(key_hash):
            table_id = await self.store.read(database.table_made_with, key_hash)
            if table_id is None:
                return await self._create(order, key, key_hash, address)
        ticket = earlier_ticket((await self.find(table_id, address)).table.sheet, key)
        if ticket is None:
            raise RefusedError("The seat that this request took has moved on.", "seat-in-use")
        return table_id, ticket

    async def rematch(self, room: Room, token: str | None, same_deals: bool, address: str) -> Room:
        async with room.change() as draft:
            old = draft.table
            old.sheet.player(token)
            table_id = old.sheet.replay if same_deals else old.sheet.rematch
            if table_id is None:
                table_id = await self._unused_id()
                table = (founding.replay if same_deals else founding.rematch)(table_id, old)
                self._check_room_for(table, address)
                draft.also += database.inserting(table)
                if same_deals:
                    old.sheet.replay = table_id
                else:
                    old.sheet.rematch = table_id
        return await self.find(table_id, address, token)

    async def _create(
        self, order: NewTable, key: str | None, key_hash: str | None, address: str
    ) -> tuple[str, Ticket]:
        name_length = self.settings.limits.name_length
        table, ticket = founding.found(await self._unused_id(), order, key, name_length)
        self._check_room_for(table, address)
        await self.store.write(database.inserting(table, key_hash))
        self._seat(table)
        return table.id, ticket

    def _check_room_for(self, table: Table, address: str) -> None:
        self._check_memory()
        has_bots = any(seat.bot for seat in table.sheet.seats)
        if has_bots:
            self.workers.check_room("bots")
        self._foundings.spend(address)

    def _check_memory(self) -> None:
        """At the limit, a table that nobody has asked about lately makes way."""
        if len(self.rooms) < self.settings.limits.tables:
            return
        unused = [room for room in self.rooms.values() if not room.is_in_use]
        oldest = min(unused, key=lambda room: room.last_used, default=None)
        if (
            oldest is None
            or time.monotonic() - oldest.last_used < self.settings.limits.away_seconds
        ):
            raise RefusedError(
                "This server has all the tables it can hold. Try again soon.", "busy"
            )
        del self.rooms[oldest.table.id]

    async def _unused_id(self) -> str:
        while True:
            table_id = new_table_id()
            if not await self.store.read(database.read_sheets, [table_id]):
                return table_id

    def _lock_for(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    async def _room(self, table_id: str) -> Room | None:
        if table_id not in self.rooms and table_id.isascii():
            async with self._lock_for(table_id):
                if table_id not in self.rooms and (table := await self._load(table_id)):
                    self._check_memory()
                    self._seat(table)
        return self.rooms.get(table_id)

    async def _load(self, table_id: str) -> Table | None:
        try:
            return await self.store.read(database.read_table, table_id)
        except RefusedError:
            raise
        except (BonepileError, ValueError, LookupError, TypeError) as error:
            # The error's own text may name hidden tiles.
            log.error("Table %s cannot be read (%s).", table_id, type(error).__name__)
            raise RefusedError("This table's saved game is damaged.", "unreadable-table") from None

    def _seat(self, table: Table) -> None:
        if table.id not in self.rooms:
            self.rooms[table.id] = Room(table, self.settings, self.store, self.workers)

    async def _keep_house(self) -> None:
        with suppress(RefusedError):
            for table_id in await self.store.read(database.tables_awaiting_bots):
                with suppress(RefusedError):
                    await self._room(table_id)
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for count, room in enumerate(list(self.rooms.values()), 1):
                self._sweep(room)
                if count % _ROOMS_PER_BREATH == 0:
                    await asyncio.sleep(0)

    def _sweep(self, room: Room) -> None:
        room.review_presence()
        is_idle = time.monotonic() - room.last_used > self.settings.limits.idle_seconds
        if is_idle and not room.is_in_use and self.rooms.get(room.table.id) is room:
            del self.rooms[room.table.id]
