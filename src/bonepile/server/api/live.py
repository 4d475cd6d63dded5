"""The WebSocket that takes moves and pushes a table's state."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.types import Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import choose_language, msg, speaking
from bonepile.server.api.calls import HttpCall, address_of, call_from, language_of
from bonepile.server.rates import Rate
from bonepile.server.rooms.listener import Listener
from bonepile.server.rooms.room import Room
from bonepile.server.settings import Limits
from bonepile.service.errors import body_of, status_of
from bonepile.service.requests import SocketMessage, UncheckedOrder
from bonepile.service.tables import obey
from bonepile.tables import access

_GREETING_SECONDS = 10
_FAREWELL_SECONDS = 5
_CLOSE_CODES = 4000
_SETTINGS = {"layout", "words", "changes"}


class Connections:
    """The open sockets, by address."""

    def __init__(self, limits: Limits) -> None:
        self.total = 0
        self._limits = limits
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        if self.total >= self._limits.connections:
            raise RefusedError(msg("This server has all the connections it can hold."), "busy")
        if self._by_address[address] >= self._limits.connections_per_address:
            message = msg("Your address has too many connections open.")
            raise RefusedError(message, "too-many-connections")
        self.total += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


async def live(socket: WebSocket) -> None:
    connections: Connections = socket.app.state.connections
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with connections.counting(address_of(socket)):
                await _serve(socket)
        except BonepileError as error:
            await _close(socket, error)


async def _serve(socket: WebSocket) -> None:
    try:
        async with asyncio.timeout(_GREETING_SECONDS):
            text = await _next_text(socket)
    except TimeoutError:
        raise RefusedError(msg("A socket must send its token first."), "too-slow") from None
    socket.state.requests.spend(address_of(socket))
    greeting = SocketMessage.read(text)
    call = await call_from(socket, greeting.token)
    room = await call.store.enter(call.path["id"], call.caller)
    if access.viewer(room.table, call.caller) is None:
        call.store.allow_spectator(room.table)
    listener = Listener(
        call.caller, greeting, choose_language(greeting.language, language_of(call))
    )
    room.attach(listener, call.store.settings.limits.connections_per_person)
    with speaking(listener.language):
        sending = asyncio.create_task(_send(socket, listener))
        try:
            # In a task of its own, a message does not wake every layer of middleware above this.
            await asyncio.create_task(_read(socket, call, room, listener))
        finally:
            sending.cancel()
            room.detach(listener)


async def _read(socket: WebSocket, call: HttpCall, room: Room, listener: Listener) -> None:
    """A closing socket ends this only between messages, so no move is cut off half stored."""
    requests: Rate = socket.state.requests
    while True:
        text = await _next_text(socket)
        await call.store.database.next_commit()
        requests.spend(call.caller.address)
        await _obey(text, call, room, listener)


async def _obey(text: str | bytes, call: HttpCall, room: Room, listener: Listener) -> None:
    if listener not in room.presence.listeners:
        return
    try:
        message = SocketMessage.read(text)
    except RefusedError as error:
        if not UncheckedOrder.read(text).model_dump(exclude_none=True):
            raise
        listener.post(body_of(error))
        return
    if not message.is_order:
        if given := message.model_dump(include=_SETTINGS, exclude_unset=True):
            listener.want(listener.wants.model_copy(update=given))
        room.tell(listener)
        return
    try:
        await obey(call.store, room.table.id, call.caller, message)
    except BonepileError as error:
        listener.post(body_of(error))


async def _next_text(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _send(socket: WebSocket, listener: Listener) -> None:
    try:
        # These mean that the socket has closed, as when it misses a ping.
        with suppress(RuntimeError, OSError):
            send: Send = socket.state.send
            while True:
                text = (await listener.next_message()).decode()
                await send({"type": "websocket.send", "text": text})
    except BonepileError as error:
        await _close(socket, error)


async def _close(socket: WebSocket, error: BonepileError) -> None:
    # The other side may have gone, or stopped reading.
    with suppress(RuntimeError, TimeoutError, WebSocketDisconnect):
        async with asyncio.timeout(_FAREWELL_SECONDS):
            await socket.send_json(body_of(error))
            await socket.close(_CLOSE_CODES + status_of(error), error.code)
