"""The players of the load benchmark: each asks for all that a page does, but costs less.

A server that takes moves and `ready` on its socket is sent them there, and asked for changes. An
earlier one is sent them over HTTP, with the cheapest answer that it has.
"""

from __future__ import annotations

import asyncio
import gzip
import random
import time
from dataclasses import dataclass, field
from typing import Any

from msgspec.json import decode as from_json
from msgspec.json import encode as to_json

from load_sockets import Socket

PATIENCE = 60
KEEP_ALIVE = 60
OVERTIME = 5
_MOVES_ON_SOCKET: dict[int, bool] = {}
"""By the server's port."""
_FOLLOWED = {"version", "phase", "next_hand", "view.legal_moves"}
MINIMAL = "Prefer: return=minimal\r\n"


@dataclass
class Tally:
    """In seconds."""

    delays: list[float] = field(default_factory=list)
    bot_waits: list[float] = field(default_factory=list)
    never_made: int = 0
    """Moves that a swamped server left no time for. They are among the delays."""


class Player:
    """One WebSocket and one kept-alive HTTP connection."""

    def __init__(self, port: int, shape: str) -> None:
        self.port, self.shape, self.token = port, shape, ""
        self.version = -1
        self.phase = ""
        self.next_hand = 0
        self.legal_moves: list[str] = []
        self.heard_at = 0.0
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._last_request = 0.0
        self._socket: Socket | None = None
        self._news: asyncio.Future[None] | None = None
        self._refusal: object = None
        self._table = ""

    async def sit(self, table_id: str) -> None:
        self.leave()
        self._table, self.version = f"/api/tables/{table_id}", -1
        if self.port not in _MOVES_ON_SOCKET:
            _MOVES_ON_SOCKET[self.port] = "may" in (await self.request(f"GET {self._table}"))["you"]
        self._socket = Socket(self._read)
        async with asyncio.timeout(PATIENCE):
            await self._socket.open(self.port, f"{self._table}/live")
        greeting = {"token": self.token, "layout": self.shape, "words": True}
        greeting |= {"changes": True} if _MOVES_ON_SOCKET[self.port] else {}
        self._socket.send(to_json(greeting))
        await self.hear(0)

    def leave(self) -> None:
        if self._socket:
            self._socket.close()

    async def hear(self, version: int, hand: int = -1) -> None:
        while self.version < version or self.next_hand <= hand:
            if self._refusal:
                raise RuntimeError(f"The socket was refused: {self._refusal}")
            self._news = asyncio.Future()
            await self._news

    async def send_move(self, move: str) -> None:
        await self._order("moves", {"version": self.version, "move": move})

    async def ask_for_hand(self, hand: int, entropy: str) -> None:
        await self._order("ready", {"hand": hand, "entropy": entropy})

    async def _order(self, route: str, order: object) -> None:
        if _MOVES_ON_SOCKET[self.port] and self._socket:
            self._socket.send(to_json(order))
        else:
            await self.request(f"POST {self._table}/{route}", order, MINIMAL)

    async def ask(self, method: str, route: str = "", body: object = None) -> Any:
        query = f"?layout={self.shape}&words=true"
        return await self.request(f"{method} {self._table}{route}{query}", body)

    async def request(self, line: str, body: object = None, headers: str = "") -> Any:
        if self._http is None or time.monotonic() - self._last_request > KEEP_ALIVE:
            self.hang_up()
            self._http = await asyncio.open_connection("127.0.0.1", self.port)
        self._last_request = time.monotonic()
        (reader, writer), data = self._http, b"" if body is None else to_json(body)
        headers += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        head = (
            f"{line} HTTP/1.1\r\n{headers}Accept-Encoding: gzip\r\n"
            f"Host: 127.0.0.1:{self.port}\r\nOrigin: http://127.0.0.1:{self.port}\r\n"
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

    def hang_up(self) -> None:
        if self._http:
            self._http[1].close()
        self._http = None

    def _read(self, text: bytes) -> None:
        message, version = from_json(text), self.version
        if "changes" in message:
            self._merge(message["changes"])
        elif "code" in message:
            self._refusal = message
        else:
            self.version, self.phase = message["version"], message["phase"]
            self.next_hand = message["next_hand"]
            self.legal_moves = message["view"]["legal_moves"] if message["view"] else []
        if self.version > version:
            self.heard_at = time.perf_counter()
        if self._news and not self._news.done():
            self._news.set_result(None)

    def _merge(self, changes: list[list[Any]]) -> None:
        for path, *kept, value in [change for change in changes if change[0] in _FOLLOWED]:
            if path == "view.legal_moves":
                self.legal_moves = self.legal_moves[: kept[0] if kept else 0] + value
            else:
                setattr(self, path, value)


class Party:
    """The people at one table. With several servers, each is on a different one."""

    def __init__(self, ports: list[int], seed: int) -> None:
        self._players = [Player(ports[seed % len(ports)], "wide")]
        self._guest = Player(ports[(seed + 1) % len(ports)], "tall")
        self._rng = random.Random(seed)
        self._table_id = ""
        self._acknowledged = 0

    async def open(self, order: dict[str, Any]) -> None:
        made = await self._players[0].request("POST /api/tables", order)
        self._players[0].token = made["token"]
        if order["seats"][1] == "human":
            joined = await self._guest.request(f"POST /api/tables/{made['id']}/join", {})
            self._guest.token = joined["token"]
            self._players.append(self._guest)
        await self._sit(made["id"])
        await self._go_on()

    def leave(self) -> None:
        for player in self._players:
            player.leave()

    async def move(self) -> float:
        """Make one move, and give the time at which the last player heard of it."""
        (mover,) = (player for player in self._players if player.legal_moves)
        await self._hear_after(mover)
        heard_at = max(player.heard_at for player in self._players)
        await self._go_on()
        return heard_at

    async def move_every(self, interval: float, began: float, until: float, tally: Tally) -> None:
        """A delay counts from when the move was due, so a stalled client hides nothing."""
        due = began + self._rng.uniform(0, interval)
        while due < until:
            await asyncio.sleep(due - time.perf_counter())
            is_swamped = time.perf_counter() > until + OVERTIME
            tally.never_made += is_swamped
            tally.delays.append((time.perf_counter() if is_swamped else await self.move()) - due)
            due += interval

    async def keep_bot_busy(self, until: float, tally: Tally) -> None:
        """Answer at once, so that the table always waits on its bot."""
        (player,) = self._players
        while time.perf_counter() < until:
            if player.phase != "playing":
                await self._go_on()
            elif player.legal_moves:
                await self._hear_after(player)
            else:
                since = player.heard_at
                await player.hear(player.version + 1)
                tally.bot_waits.append(player.heard_at - since)

    async def play_until_hand(self, number: int) -> int:
        """Gives the number of moves made."""
        moves = 0
        while self._players[0].next_hand < number:
            await self.move()
            moves += 1
        return moves

    async def state_bytes(self) -> int:
        return len(to_json(await self._players[0].ask("GET")))

    async def is_all_stored(self, port: int) -> bool:
        player = self._players[0]
        player.port = port
        player.hang_up()
        state = await player.request(f"GET /api/tables/{self._table_id}")
        return bool(state["version"] >= self._acknowledged)

    async def _sit(self, table_id: str) -> None:
        self._table_id, self._acknowledged = table_id, 0
        for player in self._players:
            await player.sit(table_id)

    async def _hear_after(self, mover: Player) -> None:
        version = mover.version + 1
        await mover.send_move(self._rng.choice(mover.legal_moves))
        await self._all_hear(version)

    async def _go_on(self) -> None:
        """To the next hand, or the rematch, if the last move calls for it."""
        first = self._players[0]
        if first.phase == "over":
            await self._sit((await first.ask("POST", "/rematch", {}))["id"])
        if first.phase != "playing":
            hand, entropy = first.next_hand, str(self._rng.random())
            for player in self._players:
                await player.ask_for_hand(hand, entropy)
            for player in self._players:
                await player.hear(0, hand)
            self._acknowledged = first.version

    async def _all_hear(self, version: int) -> None:
        for player in self._players:
            await player.hear(version)
        self._acknowledged = version
