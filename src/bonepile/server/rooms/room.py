"""A table in memory. The database is the truth, and this is a copy that is kept up to date."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import msg, speaking
from bonepile.server.metrics import Metrics
from bonepile.server.rooms.listener import Listener
from bonepile.server.rooms.pacing import Pacer
from bonepile.server.rooms.presence import Presence
from bonepile.server.storage import tables as stored
from bonepile.server.storage.database import ConflictError, Database
from bonepile.service.errors import server_fault
from bonepile.service.state import SnapshotCache
from bonepile.tables import access, clocks, due
from bonepile.tables.changes import changed
from bonepile.tables.saving import DAMAGE
from bonepile.tables.table import Table

T = TypeVar("T")

log = logging.getLogger("bonepile")

_CONFLICTS = 20


class Shared(NamedTuple):
    """What all of a server's rooms use."""

    database: Database
    pacer: Pacer
    metrics: Metrics
    refresh: Callable[[Iterable[str]], Awaitable[None]]
    """Brings other rooms up to date."""


async def load(database: Database, table_id: str) -> Table | None:
    try:
        return await database.read(stored.read, table_id)
    except RefusedError:
        raise
    except DAMAGE as error:
        # The error's own text may name hidden tiles.
        log.error("Table %s cannot be read (%s).", table_id, type(error).__name__)
        raise RefusedError(msg("This table's saved game is damaged."), "unreadable-table") from None


class Room:
    def __init__(self, table: Table, presence: Presence, shared: Shared) -> None:
        self.table = table
        self.presence = presence
        self.snapshots = SnapshotCache()
        self.last_used = time.monotonic()
        self._shared = shared
        self._lock = asyncio.Lock()
        self._chore: tuple[due.Chore, asyncio.Task[None]] | None = None
        presence.review(table)

    @property
    def is_in_use(self) -> bool:
        return bool(self.presence.listeners or self._lock.locked() or self._chore)

    @property
    def needs_watching(self) -> bool:
        """Whether time alone can change what `review` finds."""
        return self.presence.is_waiting or self.table.countdown is not None

    async def change(self, command: Callable[[Table], T]) -> tuple[Table, T]:
        """Run the command, store the result and tell the listeners. A failure changes nothing."""
        began = time.perf_counter()
        async with self._lock:
            table, answer, others = await self._store(command)
            if table is not (before := self.table):
                self._become(table)
                self.start_chore()
                if table.notes is not before.notes and before.phase == "playing":
                    self._shared.metrics.note_move(time.perf_counter() - began)
        if others:
            await self._shared.refresh(others)
        return table, answer

    async def refresh(self) -> None:
        """Catch up with whatever another writer has stored."""
        if await self._is_behind():
            async with self._lock:
                await self._catch_up()

    async def follow(self, revision: int, *move: Any) -> None:
        """Another server has stored this revision. If it was a plain move, that is made here."""
        async with self._lock:
            if move and revision == self.table.revision + 1:
                now, mover, text = move
                self._become(changed(self.table, lambda table: table.apply(text, mover), now)[0])
            elif revision > self.table.revision:
                with suppress(RefusedError):
                    await self._catch_up()

    def start_chore(self) -> None:
        """Start what the table must do by itself, if that is due and not under way."""
        chore = None if self._chore else due.next_chore(self.table)
        if chore and (chore.at or 0) <= time.time():
            self._chore = chore, asyncio.create_task(self._do(self.table, chore))

    def stop_chore(self) -> None:
        if self._chore and self._chore[1] is not asyncio.current_task():
            self._chore[1].cancel()
        self._chore = None

    def review(self) -> bool:
        """Tell of who has come or gone. Returns whether `match_clock_to_presence` is needed."""
        if self.presence.review(self.table):
            self._publish()
        running = self.table.countdown
        return running is not None and (running.paused_at is not None) != clocks.should_pause(
            self.table, self.presence.attendance.away
        )

    async def match_clock_to_presence(self) -> None:
        if clocks.should_pause(self.table, self.presence.attendance.away):
            await self.pause_clock()
        else:
            with suppress(RefusedError):
                await self.change(clocks.resume)

    async def pause_clock(self, now: float | None = None) -> None:
        """Pause as of `now`, or else as of when a player was last there."""
        as_of = now or self.presence.latest_sighting(self.table)
        with suppress(RefusedError):
            await self.change(lambda table: clocks.pause(table, as_of))

    def attach(self, listener: Listener, most_per_person: int) -> None:
        self.presence.identify(listener, access.viewer(self.table, listener.caller))
        own = [other for other in self.presence.listeners if other.id == listener.id]
        self.presence.listeners.append(listener)
        if len(own) >= most_per_person:
            message = msg("This table is open in too many other tabs.")
            self.detach(own[0], RefusedError(message, "too-many-connections"))
        if self.presence.review(self.table):
            self._publish()
        else:
            self.tell(listener)

    def detach(self, listener: Listener, reason: BonepileError | None = None) -> None:
        if listener in self.presence.listeners:
            self.presence.remove(listener)
            self.last_used = time.monotonic()
            if not self.presence.listeners:
                self.snapshots = SnapshotCache()  # The room may lie idle for minutes.
            if reason is not None:
                listener.dismiss(reason)
            self.review()

    def tell(self, listener: Listener) -> None:
        try:
            with speaking(listener.language):
                listener.post_state(self.table, self.presence.attendance, self.snapshots)
        except Exception:
            # The change is stored by now, so the others must still hear of it.
            log.exception("A state of table %s could not be made.", self.table.id)
            listener.dismiss(server_fault())

    async def _store(self, command: Callable[[Table], T]) -> tuple[Table, T, list[str]]:
        for _ in range(_CONFLICTS):
            try:
                table, answer = changed(self.table, command, time.time())
            except BonepileError:
                # The refusal may rest on a copy that is out of date.
                if await self._catch_up():
                    continue
                raise
            if table is self.table:
                return table, answer, []
            try:
                others = await self._shared.database.write(stored.update, table, self.table)
            except ConflictError:
                await self._catch_up()
            else:
                return table, answer, others
        raise RefusedError(msg("This table is changing too fast. Try again."), "busy")

    async def _is_behind(self) -> bool:
        revision = await self._shared.database.read(stored.revision_of, self.table.id)
        return revision is not None and revision > self.table.revision

    async def _catch_up(self) -> bool:
        table = await self._is_behind() and await load(self._shared.database, self.table.id)
        if table:
            self._dismiss_signed_out(table)
            self._become(table)
        return bool(table)

    def _dismiss_signed_out(self, table: Table) -> None:
        """A socket shows its key only when it opens, so after a sign-out each must open again."""
        for listener in list(self.presence.listeners):
            old, new = self.table.person(listener.id), table.person(listener.id)
            if old and new and new.player and old.salt != new.salt and new.token_hash == "":
                self.detach(listener, RefusedError(msg("Connect again."), "sign-in-again"))

    def _become(self, table: Table) -> None:
        before, self.table, self.last_used = self.table, table, time.monotonic()
        # The lock is held, so no chore is cancelled in the middle of its own change.
        if self._chore and self._chore[0] != due.next_chore(table):
            self.stop_chore()
        if table.setting != before.setting:
            self._admit()
        self._publish()

    async def _do(self, table: Table, chore: due.Chore) -> None:
        """If the chore fails the table stays due, so housekeeping starts it again."""
        try:
            move = await self._shared.pacer.move_for(table, chore)
            with suppress(RefusedError):
                await self.change(lambda draft: due.carry_out(draft, chore, move))
        except Exception:
            log.exception("A turn failed at table %s.", table.id)
        if self._chore and self._chore[0] is chore:
            self._chore = None

    def _admit(self) -> None:
        """Find out anew who each listener is, and dismiss any who may no longer look."""
        for listener in list(self.presence.listeners):
            try:
                self.presence.identify(listener, access.viewer(self.table, listener.caller))
            except RefusedError as ended:
                self.presence.remove(listener)
                listener.dismiss(ended)
        self.presence.review(self.table)

    def _publish(self) -> None:
        for listener in self.presence.listeners:
            self.tell(listener)
