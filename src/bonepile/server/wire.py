"""uvicorn's connections, with the limits that it lacks and a cheaper compression."""

from __future__ import annotations

import asyncio
from http import HTTPStatus
from typing import Any

import httptools
from pydantic_core import to_json
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from bonepile.server.refusal import RefusedError, body_of, status_of
from bonepile.server.settings import Limits

# Each message stands alone, so an idle socket holds no compressor.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=12,
    client_max_window_bits=12,
    compress_settings={"level": 1, "memLevel": 5},
)
_REFUSAL = (
    b"HTTP/1.1 %d %b\r\ncontent-type: application/json\r\ncontent-length: %d\r\n"
    b"connection: close\r\n\r\n%b"
)


class SocketConnection(WebSocketsSansIOProtocol):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.conn.available_extensions = [_DEFLATE]


class HttpConnection(HttpToolsProtocol):
    """`peers` is shared by a server's connections: the one that was longest unused comes first."""

    def __init__(self, limits: Limits, peers: dict[HttpConnection, None], **options: Any) -> None:
        super().__init__(**options)
        self._limits = limits
        self._peers = peers
        self._header_bytes = 0
        self._is_request_whole = False
        self._request_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # To refuse the newcomer would let idle connections keep the players out.
        if len(self._peers) >= self._limits.http_connections:
            next(iter(self._peers))._refuse("This server has too many connections.", "busy")
        self._peers[self] = None
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._is_request_whole = False
        most = self._limits.header_bytes
        # The parser keeps all that it is given, so it is given no more than headers may take.
        while data and self in self._peers:
            room = most - self._header_bytes
            piece, data = data[:room], data[room:]
            self._header_bytes += len(piece)
            data = self._parse(piece) + data
            if self._header_bytes >= most:
                message = f"A request's headers can have {most} bytes at most."
                self._refuse(message, "headers-too-large")
        if not self._is_request_whole and self in self._peers:
            self._await_request()

    def on_message_begin(self) -> None:
        self._is_request_whole = False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._leave()
            self._peers[self] = None
            self._is_request_whole, self._header_bytes = True, 0
            super().on_message_complete()

    def _parse(self, data: bytes) -> bytes:
        """Returns what must be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self._refuse("That is not valid HTTP.", "bad-http")
        except httptools.HttpParserUpgrade as upgrade:
            return self._upgrade(data[upgrade.args[0] :])
        return b""

    def _upgrade(self, unparsed: bytes) -> bytes:
        method = self.parser.get_method()
        wanted = dict(self.headers).get(b"upgrade")
        if wanted is None:
            self._refuse("This server is not a proxy.", "bad-http")
        elif wanted.lower() == b"websocket":
            self._leave()
            self.scope["method"] = method.decode()
            self.handle_websocket_upgrade()
        else:
            # Java and curl offer HTTP/2 in this way, and the parser would drop their body.
            self.parser = httptools.HttpRequestParser(self)
            lines = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
            return b"\r\n".join([b"%b %b HTTP/1.1" % (method, self.url), *lines, b"", unparsed])
        return b""

    def _await_request(self) -> None:
        if self._request_timer is None:
            seconds = self._limits.request_seconds
            message = f"A request must arrive whole within {seconds} seconds."
            self._request_timer = self.loop.call_later(seconds, self._refuse, message, "too-slow")

    def _leave(self) -> None:
        self._peers.pop(self, None)
        if self._request_timer is not None:
            self._request_timer.cancel()
            self._request_timer = None

    def _refuse(self, message: str, code: str) -> None:
        self._leave()
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # To close would wait for a client that may never read.
        elif not self.transport.is_closing():
            if self._is_answer_awaited():
                error = RefusedError(message, code)
                status, body = HTTPStatus(status_of(error)), to_json(body_of(error))
                self.transport.write(_REFUSAL % (status, status.phrase.encode(), len(body), body))
            self.transport.close()
        if self.cycle is not None:
            self.cycle.disconnected = True

    def _is_answer_awaited(self) -> bool:
        """A refusal says that nothing has changed, so it must not pass for another answer."""
        if self._is_request_whole or self.pipeline:
            return False
        if self.cycle is not None and self.cycle.scope is self.scope:
            return self.cycle.more_body and not self.cycle.response_started
        return self.cycle is None or self.cycle.response_complete
