"""What every request passes through: its path and language, the limits, and security headers."""

from __future__ import annotations

import asyncio
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bonepile.errors import BonepileError, RefusedError
from bonepile.game.record.files import LARGEST_UPLOAD
from bonepile.i18n import choose_language, msg, plural, speaking
from bonepile.server.addresses import base_path, site_of
from bonepile.server.rates import Rate
from bonepile.server.settings import Settings
from bonepile.service.errors import body_of, server_fault, status_of

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_STATIC_HEADERS = [
    (b"content-security-policy", CONTENT_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_PAGE_HEADERS = [*_STATIC_HEADERS, (b"vary", b"Accept-Language, Cookie")]
_API_HEADERS = [*_PAGE_HEADERS, (b"cache-control", b"no-store")]
_HEADERS_OF_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
_BURST_SECONDS = 10
RECORD_UPLOAD = "/api/coach/record"
"""The one address that takes a file, which may be as large here as anywhere else."""


def add_middleware(app: Starlette, settings: Settings) -> None:
    app.add_middleware(GZipMiddleware, minimum_size=256, compresslevel=6)
    app.add_middleware(Guard, settings=settings)


def error_response(error: BonepileError) -> JSONResponse:
    status = status_of(error)
    return JSONResponse(body_of(error), status, _HEADERS_OF_STATUS.get(status))


def check_origin(headers: Headers, public_url: str | None) -> None:
    """Programs send no Origin. A browser does, so another site's page cannot act through it."""
    origin = headers.get("origin")
    if origin is None:
        return
    own = site_of(f"http://{headers.get('host')}"), site_of(public_url or "")
    if site_of(origin) is None or site_of(origin) not in own:
        message = msg(
            "This request comes from another site's page. "
            "Behind a proxy or a tunnel, start the server with {option}.",
            option="--public-url",
        )
        raise RefusedError(message, "bad-origin")


class Guard:
    """The middleware. A socket's handler counts its messages with `socket.state.requests`.

    It sends its states with `socket.state.send`, which no further layer wraps.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._limits = settings.limits
        self._public_url = settings.public_url
        self._base = base_path(settings.public_url)
        most = settings.limits.requests_per_second
        too_many = msg("Too many requests: an address may make {count} a second.", count=most)
        self._requests = Rate(most * _BURST_SECONDS, _BURST_SECONDS, too_many)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(_under(self._base, scope))
        connection.state.requests = self._requests
        wanted = choose_language(
            connection.query_params.get("language"),
            connection.cookies.get("language"),
            connection.headers.get("accept-language"),
        )
        with speaking(wanted):
            if scope["type"] == "http":
                await self._answer(connection, receive, send)
            else:
                await self._open_socket(connection, receive, send)

    async def _open_socket(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        try:
            check_origin(connection.headers, self._public_url)
        except RefusedError:
            await send({"type": "websocket.close"})
        else:
            connection.state.send = send
            await self._app(connection.scope, receive, send)

    async def _answer(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        scope = connection.scope
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        is_static, has_begun = path.startswith("/static/"), False
        added = _API_HEADERS if path.startswith("/api/") else _PAGE_HEADERS

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                own = message.get("headers", ())
                message["headers"] = [*own, *(_STATIC_HEADERS if is_static else added)]
            await send(message)

        try:
            if not is_static:
                self._requests.spend(connection.client.host if connection.client else "")
            self._check_head(scope)
            if scope["method"] in ("GET", "HEAD"):
                scope["method"] = "GET"  # uvicorn leaves out the body of an answer to HEAD.
            else:
                check_origin(connection.headers, self._public_url)
                receive = _replaying(await self._body(path, connection.headers, receive), receive)
            await self._app(scope, receive, send_with_headers)
        except RefusedError as error:
            await error_response(error)(scope, receive, send_with_headers)
        except Exception:
            if not has_begun:
                await error_response(server_fault())(scope, receive, send_with_headers)
            raise

    def _check_head(self, scope: Scope) -> None:
        """uvicorn stops a head that keeps coming, but not a long one that arrives in one piece."""
        size = len(scope["path"]) + len(scope["query_string"])
        size += sum(len(name) + len(value) for name, value in scope["headers"])
        if size > (most := self._limits.header_bytes):
            message = msg("A request's headers can have {count} bytes at most.", count=most)
            raise RefusedError(message, "headers-too-large")

    async def _body(self, path: str, headers: Headers, receive: Receive) -> bytes:
        most = LARGEST_UPLOAD if path == RECORD_UPLOAD else self._limits.body_bytes
        declared = headers.get("content-length", "")
        size, body, has_more = int(declared) if declared.isdecimal() else 0, bytearray(), True
        try:
            async with asyncio.timeout(self._limits.request_seconds):
                while has_more and size <= most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise TimeoutError
                    body += message.get("body", b"")
                    size, has_more = len(body), message.get("more_body", False)
        except TimeoutError:
            too_slow = plural(
                "A request must arrive whole within {count} second.",
                "A request must arrive whole within {count} seconds.",
                count=self._limits.request_seconds,
            )
            raise RefusedError(too_slow, "too-slow") from None
        if size > most:
            too_large = msg("A request's body can have {count} bytes at most.", count=most)
            raise RefusedError(too_large, "too-large")
        return bytes(body) or b"{}"


def _under(base: str, scope: Scope) -> Scope:
    """A copy of the scope, under the site's path whether or not a proxy has taken that off."""
    if not base:
        return dict(scope)
    if scope["path"] == base:
        scope = {**scope, "path": "/", "raw_path": b"/"}
    if not scope["path"].startswith(f"{base}/"):
        raw_path = quote(base).encode() + scope["raw_path"]
        scope = {**scope, "path": base + scope["path"], "raw_path": raw_path}
    return {**scope, "root_path": base}


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
