"""A table in memory: changes take turns, are stored, and only then are told."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bonepile.bots import OPPONENTS
from bonepile.errors import BonepileError
from bonepile.server import database
from bonepile.server.bodies import NewMove
from bonepile.server.presence import Listener, Presence, Wants
from bonepile.server.refusal import RefusedError, server_fault
from bonepile.server.scene import Scene
from bonepile.server.settings import Settings
from bonepile.server.sheet import Person
from bonepile.server.state import render_state
from bonepile.server.store import Store
from bonepile.server.table import Table
from bonepile.server.workers import Workers

log = logging.getLogger("bonepile")

_QUICK_PACE = 0.4
"""The share of the pace that a draw or a pass takes, when all can see that it was forced."""
_RETRY_SECONDS = 1


@dataclass
class Draft:
    table: Table
    also: list[database.Statement] = field(default_factory=list)
    """To be stored in the same transaction."""


class Room:
    def __init__(self, table: Table, settings: Settings, store: Store, workers: Workers) -> None:
        self.table = table
        self.presence = Presence(settings.limits.away_seconds)
        self.last_used = time.monotonic()
        self._settings = settings
        self._store = store
        self._workers = workers
        self._lock = asyncio.Lock()
        self._scene = Scene()
        self._turn: tuple[object, ...] = ()
        self._turn_task: asyncio.Task[None] | None = None
        self._clock_ends: float | None = None
        self.presence.review(table.sheet)
        if any(seat.bot for seat in table.sheet.seats):
            workers.warm_up()
        self._begin_turn()

    @property
    def is_in_use(self) -> bool:
        return bool(self.presence.listeners or self._lock.locked() or self._turn_task)

    @asynccontextmanager
    async def change(self) -> AsyncIterator[Draft]:
        """If the block raises or the disk fails, the table stays as it was."""
        async with self._lock:
            before = self.table
            draft = Draft(before.copy())
            yield draft
            has_changed = draft.table.sheet != before.sheet
            if has_changed:
                await self._store.write([*database.updating(draft.table, before), *draft.also])
                self.table = draft.table
                self.last_used = time.monotonic()
                self._begin_turn()
                self._publish()
            elif draft.also:
                await self._store.write(draft.also)

    async def play(self, token: str | None, order: NewMove) -> None:
        async with self.change() as draft:
            draft.table.play(draft.table.sheet.player(token), order.version, order.move)

    def caller(self, token: str | None) -> Person | None:
        """Check a token, and count its request as a sign of life."""
        person = self.table.sheet.caller(token)
        if person is not None:
            self.presence.saw(person.id)
            if person.id in self.presence.away:
                self.review_presence()
        return person

    def state_for(self, token: str | None, wants: Wants, at: int | None = None) -> bytes:
        scene = self._scene if at is None else Scene(at)
        return self._state(self.table.sheet.caller(token), wants, scene)

    def review_presence(self) -> None:
        if self.presence.review(self.table.sheet):
            self._publish()

    def check_room_for_spectator(self) -> None:
        most = self._settings.limits.spectators
        if len(self.presence.strangers) + len(self.table.sheet.spectators) >= most:
            raise RefusedError(f"A table can have {most} spectators.", "too-many-spectators")

    def attach(self, listener: Listener) -> None:
        person = self.table.sheet.caller(listener.token)
        if person is None:
            self.check_room_for_spectator()
        is_news = person is None or person.id not in self.presence.connected
        self.presence.add(listener, person)
        own = [other for other in self.presence.listeners if other.id == listener.id]
        if len(own) > self._settings.limits.connections_per_person:
            message = "This table is open in too many other tabs."
            self.detach(own[0], RefusedError(message, "too-many-connections"))
        if self.presence.review(self.table.sheet) or is_news:
            self._publish()
        else:
            self.tell(listener)

    def detach(self, listener: Listener, reason: BonepileError | None = None) -> None:
        if listener not in self.presence.listeners:
            return
        self.presence.remove(listener)
        self.last_used = time.monotonic()
        if reason is not None:
            listener.dismiss(reason)
        if listener.id not in self.presence.connected:
            self._publish()

    def tell(self, listener: Listener) -> None:
        self._post(listener, self.table.sheet.caller(listener.token))

    def close(self) -> None:
        if self._turn_task is not None:
            self._turn_task.cancel()

    def _publish(self) -> None:
        admitted = []
        for listener in list(self.presence.listeners):
            try:
                admitted.append((listener, self.table.sheet.caller(listener.token)))
            except RefusedError as ended:
                self.presence.remove(listener)
                listener.dismiss(ended)
        for listener, person in admitted:
            self._post(listener, person)

    def _post(self, listener: Listener, person: Person | None) -> None:
        try:
            listener.post(self._state(person, listener.wants, self._scene))
        except Exception:
            # The change is stored by now, so the others must still hear of it.
            log.exception("A state of table %s could not be made.", self.table.id)
            listener.dismiss(server_fault())

    def _state(self, person: Person | None, wants: Wants, scene: Scene) -> bytes:
        remaining = None if self._clock_ends is None else self._clock_ends - time.monotonic()
        return render_state(self.table, self.presence, person, wants, scene, remaining)

    def _begin_turn(self) -> None:
        """Set a bot thinking or a clock running, unless the turn is still the same one."""
        table, sheet = self.table, self.table.sheet
        kind = None if table.turn is None else sheet.seats[table.turn].kind
        clock = sheet.clock if kind == "human" else None
        turn = (sheet.version, table.bot_on_turn, clock)
        if turn == self._turn:
            return
        # This runs under the lock, so no task is cancelled in the middle of its own change.
        if self._turn_task is not asyncio.current_task():
            self.close()
        self._turn, self._turn_task = turn, None
        self._clock_ends = None if clock is None else time.monotonic() + clock
        if table.bot_on_turn or clock:
            self._turn_task = asyncio.create_task(self._take_turn(table, clock))

    async def _take_turn(self, table: Table, clock: int | None) -> None:
        try:
            if clock is None:
                move = await self._paced_choice(table)
            else:
                await asyncio.sleep(clock)
                move = await self._workers.choose(OPPONENTS[0], table.view(table.turn))
            while True:
                with suppress(RefusedError):
                    async with self.change() as draft:
                        draft.table.apply(move)
                    return
                await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            log.exception("A bot's move failed at table %s.", table.id)

    async def _paced_choice(self, table: Table) -> str:
        """A forced play queues and waits like a chosen one, so its timing tells nothing."""
        view, pace = table.view(table.turn), self._settings.pace
        first = view.legal_moves()[0]
        if first.kind in ("draw", "pass") and not table.rules.voluntary_draw:
            await asyncio.sleep(pace * _QUICK_PACE)
            return str(first)
        assert table.bot_on_turn is not None
        due = time.monotonic() + pace
        move = await self._workers.choose(table.bot_on_turn, view)
        await asyncio.sleep(due - time.monotonic())
        return move
