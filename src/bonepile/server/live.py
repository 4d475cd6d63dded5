"""The WebSocket that pushes a table's state."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from bonepile.errors import BonepileError
from bonepile.server.bodies import Greeting
from bonepile.server.context import address_of, lobby_of
from bonepile.server.presence import Listener, Wants
from bonepile.server.refusal import RefusedError, body_of, status_of
from bonepile.server.room import Room
from bonepile.server.settings import Limits

_GREETING_SECONDS = 10
_FAREWELL_SECONDS = 5
_CLOSE_CODES = 4000


class Connections:
    """The open sockets, by address."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_address: Counter[str] = Counter()
        self._total = 0

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        if self._total >= self._limits.connections:
            raise RefusedError("This server has all the connections it can hold.", "busy")
        if self._by_address[address] >= (most := self._limits.connections_per_address):
            raise RefusedError(f"An address can have {most} connections.", "too-many-connections")
        self._total += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self._total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


async def live(socket: WebSocket) -> None:
    lobby, address = lobby_of(socket), address_of(socket)
    connections: Connections = socket.app.state.connections
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with connections.counting(address):
                greeting = await _first_greeting(socket)
                room = await lobby.find(socket.path_params["id"], address, greeting.token)
                await _keep_told(
                    socket, room, Listener(greeting.token, Wants(greeting.layout, greeting.words))
                )
        except BonepileError as error:
            # The other side may have gone, or stopped reading.
            with suppress(RuntimeError, TimeoutError):
                async with asyncio.timeout(_FAREWELL_SECONDS):
                    await socket.send_json(body_of(error))
                    await socket.close(_CLOSE_CODES + status_of(error), error.code)


async def _first_greeting(socket: WebSocket) -> Greeting:
    try:
        async with asyncio.timeout(_GREETING_SECONDS):
            return await _greeting(socket)
    except TimeoutError:
        raise RefusedError('Send {"token": ...} first.', "too-slow") from None


async def _greeting(socket: WebSocket) -> Greeting:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    socket.state.requests.spend(address_of(socket))
    return Greeting.read(message.get("text") or message.get("bytes") or "")


async def _keep_told(socket: WebSocket, room: Room, listener: Listener) -> None:
    room.attach(listener)
    listening = asyncio.create_task(_listen(socket, room, listener))
    try:
        while True:
            state = await listener.next_state()
            try:
                await socket.send_text(state.decode())
            except RuntimeError:
                return  # The socket closed under us, as when it misses a ping.
    finally:
        listening.cancel()
        room.detach(listener)


async def _listen(socket: WebSocket, room: Room, listener: Listener) -> None:
    try:
        while True:
            greeting = await _greeting(socket)
            given = greeting.model_dump(include={"layout", "words"}, exclude_unset=True)
            listener.wants = listener.wants._replace(**given)
            room.tell(listener)
    except BonepileError as error:
        room.detach(listener, error)
    except WebSocketDisconnect:
        room.detach(listener, RefusedError("The socket has closed."))
