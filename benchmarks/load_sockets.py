"""The least WebSocket client that the load benchmark can use.

The players share the machine with the server, and with `websockets` they use half as much CPU time
as it does. Like a browser, this offers compression and answers pings.
"""

from __future__ import annotations

import asyncio
import base64
import os
import zlib
from collections.abc import Callable
from typing import cast

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_FINAL = _MASKED = 0x80
_COMPRESSED = 0x40
_ZERO_MASK = bytes(4)
_NORMAL_CLOSURE = (1000).to_bytes(2)


class Socket(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, hear: Callable[[bytes], None]) -> None:
        self._hear = hear
        self._unread = b""
        self._inflater: zlib._Decompress | None = None
        self._opened: asyncio.Future[bytes] = asyncio.Future()

    async def open(self, port: int, path: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        self._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n".encode()
        )
        if not (answer := await self._opened).startswith(b"HTTP/1.1 101"):
            raise RuntimeError(f"The socket was refused: {answer!r}")

    def send(self, payload: bytes, kind: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([_MASKED | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(bytes([_FINAL | kind]) + length + _ZERO_MASK + payload)

    def close(self) -> None:
        """The server answers by hanging up. Nothing more is heard."""
        self._hear = lambda _: None
        self.send(_NORMAL_CLOSURE, _CLOSE)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._hear(b'{"code": "closed"}')

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._opened.done():
            if b"\r\n\r\n" not in self._unread:
                return
            head, _, self._unread = self._unread.partition(b"\r\n\r\n")
            self._opened.set_result(head)
        while len(unread := self._unread) >= 2:
            start = {126: 4, 127: 10}.get(unread[1], 2)
            end = start + (unread[1] if start == 2 else int.from_bytes(unread[2:start]))
            if len(unread) < end:
                return
            self._unread = unread[end:]
            self._take(unread[0], unread[start:end])

    def _take(self, flags: int, payload: bytes) -> None:
        if flags & _COMPRESSED:
            self._inflater = self._inflater or zlib.decompressobj(-zlib.MAX_WBITS)
            payload = self._inflater.decompress(payload + b"\0\0\xff\xff")
        if flags & 15 == _TEXT:
            self._hear(payload)
        elif flags & 15 == _PING:
            self.send(payload, _PONG)
