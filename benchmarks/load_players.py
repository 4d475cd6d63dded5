"""The players of the load benchmark: each asks for all that a browser does, but costs less."""

from __future__ import annotations

import asyncio
import gzip
import random
import time
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 30
KEEP_ALIVE = 60
OVERTIME = 5


@dataclass
class Tally:
    """Seconds, but for `lost`."""

    delays: list[float] = field(default_factory=list)
    bot_waits: list[float] = field(default_factory=list)
    lost: int = 0


class Player:
    """One WebSocket and one kept-alive HTTP connection."""

    def __init__(self, port: int, token: str, shape: str) -> None:
        self._port, self._token, self._shape = port, token, shape
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._last_request = 0.0
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._table = ""
        self.version = -1
        self.phase = ""
        self.next_hand = 0
        self.legal_moves: list[str] = []
        self.heard_at = 0.0

    async def sit(self, table_id: str) -> None:
        self.stop_listening()
        if self._socket:
            await self._socket.close()
        self._table, self.version = f"/api/tables/{table_id}", -1
        address = f"ws://127.0.0.1:{self._port}{self._table}/live"
        self._socket = await connect(address, proxy=None, ping_interval=None, open_timeout=PATIENCE)
        greeting = {"token": self._token, "layout": self._shape, "words": True}
        await self._socket.send(to_json(greeting), text=True)
        self._reader = asyncio.create_task(self._read(self._socket))
        await self.hear(0)
        await self._request("GET /healthz")  # A browser's connection is open from loading the page.

    def stop_listening(self) -> None:
        if self._reader:
            self._reader.cancel()

    async def hear(self, version: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while self.version < version:
                self._news.clear()
                await self._news.wait()

    async def _open_http(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._http is None or time.monotonic() - self._last_request > KEEP_ALIVE:
            if self._http:
                self._http[1].close()
            self._http = await asyncio.open_connection("127.0.0.1", self._port)
        self._last_request = time.monotonic()
        return self._http

    async def post(self, route: str, body: object) -> Any:
        # As the table page does while its socket is live.
        prefer = "Prefer: return=minimal\r\n" if route == "moves" else ""
        line = f"POST {self._table}/{route}?layout={self._shape}&words=true"
        return await self._request(line, prefer, to_json(body))

    async def _request(self, line: str, headers: str = "", data: bytes = b"") -> Any:
        reader, writer = await self._open_http()
        head = (
            f"{line} HTTP/1.1\r\n{headers}"
            f"Host: 127.0.0.1:{self._port}\r\nOrigin: http://127.0.0.1:{self._port}\r\n"
            f"Authorization: Bearer {self._token}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        writer.write(head.encode() + data)
        async with asyncio.timeout(PATIENCE):
            answer = (await reader.readuntil(b"\r\n\r\n")).lower()
            if answer.startswith(b"http/1.1 204"):
                return None
            data = await reader.readexactly(int(answer.partition(b"content-length:")[2].split()[0]))
        content = from_json(gzip.decompress(data) if b"content-encoding" in answer else data)
        if not answer.startswith(b"http/1.1 200"):
            raise RuntimeError(f"{line} was refused: {content}")
        return content

    async def _read(self, socket: ClientConnection) -> None:
        while True:
            state = from_json(await socket.recv(decode=False))
            if state["version"] > self.version:
                self.heard_at = time.perf_counter()
            self.version, self.phase = state["version"], state["phase"]
            self.next_hand = state["next_hand"]
            self.legal_moves = state["view"]["legal_moves"] if state["view"] else []
            self._news.set()


class Party:
    """The people at one table."""

    def __init__(self, table_id: str, players: list[Player], seed: int) -> None:
        self.table_id = table_id
        self.players = players
        self.acknowledged = 0
        self._rng = random.Random(seed)

    async def sit(self) -> None:
        for player in self.players:
            await player.sit(self.table_id)

    async def move_every(self, interval: float, began: float, until: float, tally: Tally) -> None:
        """A delay counts from when the move was due, so a stalled client hides nothing."""
        due = began + self._rng.uniform(0, interval)
        while due < until:
            await asyncio.sleep(due - time.perf_counter())
            if time.perf_counter() > until + OVERTIME:
                # The server is swamped. Moves that never got their turn count as late.
                tally.delays.append(time.perf_counter() - due)
                due += interval
                continue
            (mover,) = (player for player in self.players if player.legal_moves)
            (other,) = (player for player in self.players if player is not mover)
            await self._move(mover)
            try:
                await other.hear(self.acknowledged)
            except TimeoutError:
                tally.lost += 1
                return
            tally.delays.append(other.heard_at - due)
            await self._go_on()
            due += interval

    async def keep_bot_busy(self, until: float, tally: Tally) -> None:
        """Answer at once, so that the table always waits on its bot."""
        (player,) = self.players
        while time.perf_counter() < until:
            if player.phase != "playing":
                await self._go_on()
            elif player.legal_moves:
                await self._move(player)
                await self._all_hear()
            else:
                since = player.heard_at
                await player.hear(player.version + 1)
                tally.bot_waits.append(player.heard_at - since)

    async def _move(self, player: Player) -> None:
        version = player.version
        await player.post(
            "moves", {"version": version, "move": self._rng.choice(player.legal_moves)}
        )
        self.acknowledged = version + 1

    async def _go_on(self) -> None:
        """To the next hand, or the rematch, if the last move calls for it."""
        first = self.players[0]
        await self._all_hear()
        if first.phase == "over":
            self.table_id, self.acknowledged = (await first.post("rematch", {}))["id"], 0
            await self.sit()
        if first.phase != "playing":
            order = {"hand": first.next_hand, "entropy": str(self._rng.random())}
            for player in self.players:
                self.acknowledged = (await player.post("ready", order))["version"]
            await self._all_hear()

    async def _all_hear(self) -> None:
        for player in self.players:
            await player.hear(self.acknowledged)
