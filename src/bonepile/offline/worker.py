"""What stands in for the server: it answers a page's requests and sockets, and plays the bots."""

from __future__ import annotations

import asyncio
import json
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic_core import to_json

from bonepile.bots import bot
from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import choose_language, msg, speaking
from bonepile.offline.routes import PLAYER, PROFILE, ROUTES, BrowserCall
from bonepile.offline.store import BrowserDatabase, BrowserStore
from bonepile.service import coach
from bonepile.service.errors import body_of, status_of
from bonepile.service.requests import SocketMessage
from bonepile.service.state import state_of
from bonepile.service.tables import obey
from bonepile.tables import access, clocks, due
from bonepile.tables.table import Table

Send = Callable[[int, int, str], None]
"""Takes the page's number for a request or socket, an HTTP status, and JSON."""

MORE_FOLLOWS = 100
"""The status of a line of progress, or of a message on a socket that stays open."""

UNASKED = 0
"""The number on a refusal of something that no page has asked for, such as a bot's move."""

_COACH = "/api/coach/"
_RETRY_SECONDS = 3


@dataclass
class Socket:
    table_id: str
    language: str
    wants: SocketMessage = field(default_factory=SocketMessage)


class Worker:
    def __init__(self, database: BrowserDatabase, send: Send, pace: float) -> None:
        self._store = BrowserStore(database, self._publish)
        self._send = send
        self._pace = pace
        self._sockets: dict[int, Socket] = {}
        self._chores: dict[str, tuple[due.Chore, asyncio.Task[None]]] = {}

    async def request(self, number: int, method: str, address: str, body: memoryview) -> None:
        path, query = _parts(address)
        with speaking(choose_language(dict(query).get("language"))):
            try:
                answer = await self._answer(number, method, path, query, bytes(body))
                self._post(number, 200, answer)
            except Exception as error:  # noqa: BLE001
                self._refuse(number, error)

    async def hear(self, number: int, address: str, text: str) -> None:
        """A message on a socket. The first opens it."""
        path, query = _parts(address)
        is_new = number not in self._sockets
        socket = self._sockets.get(number) or Socket(
            path.split("/")[-2], choose_language(dict(query).get("language"))
        )
        with speaking(socket.language):
            try:
                message = SocketMessage.read(text)
                if message.is_order:
                    await self._obey(number, socket, message)
                    return
                given = message.model_dump(include={"layout", "words"}, exclude_unset=True)
                socket.wants = socket.wants.model_copy(update=given)
                if is_new:
                    await self._store.change(socket.table_id, _give_back_missed_time)
                table = await self._store.table(socket.table_id)
                self._sockets[number] = socket
                self._tell(number, table)
                self._start_chore(table)
            except Exception as error:  # noqa: BLE001
                self.close(number)
                self._refuse(number, error)

    def close(self, number: int) -> None:
        """A table that nobody is looking at stands still."""
        socket = self._sockets.pop(number, None)
        if socket and not self._listening(socket.table_id):
            self._stop_chore(socket.table_id)

    async def refresh(self) -> None:
        """Another tab has stored something."""
        for socket in list(self._sockets.values()):
            with suppress(RefusedError):
                await self._store.table(socket.table_id)

    async def _answer(
        self, number: int, method: str, path: str, query: list[tuple[str, str]], body: bytes
    ) -> object:
        if path.startswith(_COACH):

            def progress(share: float) -> None:
                self._post(number, MORE_FOLLOWS, {"progress": round(share, 3)})

            return coach.answer(path.removeprefix(_COACH), body, progress)
        rules = [value for name, value in query if name == "rule"]
        call = BrowserCall(
            store=self._store, caller=PLAYER, body=body, query=dict(query), rules=rules
        )
        if profile := await self._store.database.read(PROFILE):
            call.name = json.loads(profile).get("name")
        return await ROUTES.dispatch(method, path, call)

    async def _obey(self, number: int, socket: Socket, order: SocketMessage) -> None:
        try:
            await obey(self._store, socket.table_id, PLAYER, order)
        except BonepileError as error:
            self._post(number, MORE_FOLLOWS, body_of(error))

    def _listening(self, table_id: str) -> list[int]:
        return [number for number, socket in self._sockets.items() if socket.table_id == table_id]

    def _publish(self, table: Table) -> None:
        for number in self._listening(table.id):
            self._tell(number, table)
        self._start_chore(table)

    def _tell(self, number: int, table: Table) -> None:
        socket, store = self._sockets[number], self._store
        person, present = access.find_person(table, PLAYER), store.attendance(table.id)
        with speaking(socket.language):
            state = state_of(
                table, person, socket.wants, present, store.snapshots(table.id), store.now()
            )
            self._post(number, MORE_FOLLOWS, state)

    def _start_chore(self, table: Table) -> None:
        chore = due.next_chore(table) if self._listening(table.id) else None
        if table.id not in self._chores or self._chores[table.id][0] != chore:
            self._stop_chore(table.id)
            if chore is not None:
                self._chores[table.id] = chore, asyncio.create_task(self._do(table, chore))

    def _stop_chore(self, table_id: str) -> None:
        _, task = self._chores.pop(table_id, (None, None))
        if task is not None and task is not asyncio.current_task():
            task.cancel()

    async def _do(self, table: Table, chore: due.Chore) -> None:
        """Two tabs may both do it. The later one finds that the table has moved on."""
        await asyncio.sleep((chore.at or 0) - time.time())
        started, move = time.monotonic(), chore.forced_move
        if move is None and chore.bot is not None:
            move = _choose(chore.bot, table)
        if chore.at is None:
            pause = self._pace * (1 if chore.forced_move is None else due.QUICK_PACE)
            await asyncio.sleep(started + pause - time.monotonic())
        while True:
            try:
                await self._store.change(table.id, lambda it: due.carry_out(it, chore, move))
                return
            except RefusedError as error:
                for number in self._listening(table.id)[:1]:
                    with speaking(self._sockets[number].language):
                        self._refuse(UNASKED, error)
                await asyncio.sleep(_RETRY_SECONDS)

    def _refuse(self, number: int, error: Exception) -> None:
        if not isinstance(error, BonepileError):
            traceback.print_exception(error)
            error = RefusedError(msg("Something went wrong. Reload the page."), "server-fault")
        self._post(number, status_of(error), body_of(error))

    def _post(self, number: int, status: int, message: object) -> None:
        self._send(number, status, to_json(message, fallback=str).decode())


def _parts(address: str) -> tuple[str, list[tuple[str, str]]]:
    parts = urlsplit(address)
    return unquote(parts.path), parse_qsl(parts.query, keep_blank_values=True)


def _choose(name: str, table: Table) -> str:
    """A bot that fails must not hold the game up for ever."""
    view = table.view(table.turn)
    try:
        return str(bot(name).choose(view))
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        return str(view.legal_moves()[0])


def _give_back_missed_time(table: Table) -> None:
    """A short clock does not run out while no tab is open."""
    if table.countdown and table.countdown.ends_at < table.updated - clocks.MISSED_BY_SECONDS:
        clocks.pause(table, 0)
    clocks.resume(table)
