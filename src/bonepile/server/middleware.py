"""What every request passes through: the limits, the check of its origin, and security headers."""

from __future__ import annotations

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bonepile.errors import BonepileError
from bonepile.game.record.files import LARGEST_FILE
from bonepile.server.addresses import site_of
from bonepile.server.context import address_of
from bonepile.server.lobby import Lobby
from bonepile.server.refusal import RefusedError, body_of, status_of

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", CONTENT_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_API_HEADERS = [*_HEADERS, (b"cache-control", b"no-store")]
_HEADERS_OF_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}
RECORD_UPLOAD = "/api/coach/record"
"""The one address that takes a file, which may be as large here as anywhere else."""


def error_response(error: BonepileError) -> JSONResponse:
    status = status_of(error)
    return JSONResponse(body_of(error), status, _HEADERS_OF_STATUS.get(status))


def check_origin(headers: Headers, public_url: str | None) -> None:
    """Programs send no Origin. A browser does, so another site's page cannot act through it."""
    origin = headers.get("origin")
    if origin is None:
        return
    site = site_of(origin)
    if site is None or site not in (
        site_of(f"http://{headers.get('host')}"),
        site_of(public_url or ""),
    ):
        raise RefusedError(
            "This request comes from another site's page. "
            "Behind a proxy or a tunnel, start the server with --public-url.",
            "bad-origin",
        )


class Guard:
    def __init__(self, app: ASGIApp, lobby: Lobby) -> None:
        self._app = app
        self._lobby = lobby

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        added = _API_HEADERS if scope["path"].startswith("/api/") else _HEADERS

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        try:
            if not scope["path"].startswith("/static/"):
                self._lobby.requests.spend(address_of(connection))
            if scope["method"] not in ("GET", "HEAD"):
                headers = connection.headers
                check_origin(headers, self._lobby.settings.public_url)
                receive = _replaying(await self._body(scope["path"], headers, receive), receive)
                _mark_as_json(scope)
        except RefusedError as error:
            await error_response(error)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    async def _body(self, path: str, headers: Headers, receive: Receive) -> bytes:
        most = LARGEST_FILE if path == RECORD_UPLOAD else self._lobby.settings.limits.body_bytes
        declared = headers.get("content-length", "")
        size, body, has_more = int(declared) if declared.isdecimal() else 0, bytearray(), True
        while has_more and size <= most:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise RefusedError("The request's body did not arrive.", "too-slow")
            body += message.get("body", b"")
            size, has_more = len(body), message.get("more_body", False)
        if size > most:
            raise RefusedError(f"A request's body can have {most} bytes at most.", "too-large")
        return bytes(body) or b"{}"


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _mark_as_json(scope: Scope) -> None:
    """Every body here is JSON, whatever curl or urllib calls it."""
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    scope["headers"] = [*others, (b"content-type", b"application/json")]
