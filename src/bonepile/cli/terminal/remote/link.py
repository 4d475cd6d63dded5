"""A table's address, its requests and its socket."""

from __future__ import annotations

import json
import re
import threading
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted

_TIMEOUT = 20
_LARGEST_ANSWER = 5_000_000
_HEARTBEAT = 10
_TRY_LATER = (429, 502, 503, 504)
_FINAL_CLOSES = (4401, 4403, 4404)


class OfflineError(BonepileError):
    """The server is not there, or cannot serve just now. Asking again may work."""

    code = "offline"


def not_bonepile() -> BonepileError:
    return BonepileError("The answer is not that of a Bonepile table. Check the link.", "bad-link")


@contextmanager
def reading_an_answer() -> Iterator[None]:
    """Whatever is wrong with the shape of an answer, it is one error."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise not_bonepile() from error


def wait_before_attempt(failures: int) -> float:
    return min(0.2 * 2.0 ** min(failures, 10), 5)


@dataclass(frozen=True)
class Link:
    site: str
    table: str
    claim: str | None = None

    @classmethod
    def parse(cls, url: str) -> Link:
        """Read an invitation, with or without its `http://`, or a link that moves a seat."""
        text = url.strip()
        with suppress(ValueError):
            parts = urlsplit(text if "://" in text else f"http://{text}")
            path = re.fullmatch(r"([!-~]*)/(?:t|api/tables)/([A-Za-z0-9-]{1,40})/?", parts.path)
            is_site = parts.hostname and parts.port != 0 and not re.search(r"[@\s]", parts.netloc)
            if path and is_site and parts.scheme in ("http", "https"):
                claim = parse_qs(parts.fragment).get("claim")
                site = f"{parts.scheme}://{parts.netloc.lower()}{path[1]}"
                return cls(site, path[2].lower().replace("-", ""), claim[0] if claim else None)
        raise BonepileError(
            f"{quoted(url)} is not a table's link, which looks like http://HOST:PORT/t/CODE.",
            "bad-link",
        )

    @property
    def page(self) -> str:
        return f"{self.site}/t/{self.table}"

    @property
    def api(self) -> str:
        return f"{self.site}/api/tables/{self.table}"

    @property
    def is_loopback(self) -> bool:
        """A proxy would take such an address for its own."""
        return urlsplit(self.site).hostname in ("localhost", "127.0.0.1", "::1")

    def request(
        self, route: str, token: str | None, body: object = None, key: str | None = None
    ) -> dict[str, Any]:
        """GET, or POST if there is a body. A refusal is raised with the server's own code."""
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self.api + route, data, {"Content-Type": "application/json"}
        )
        # Secrets do not follow a redirect.
        if token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        if key:
            request.add_unredirected_header("Idempotency-Key", key)
        proxies = urllib.request.ProxyHandler({} if self.is_loopback else None)
        try:
            try:
                with urllib.request.build_opener(proxies).open(request, timeout=_TIMEOUT) as answer:
                    return _object_in(answer.read(_LARGEST_ANSWER))
            except urllib.error.HTTPError as error:
                with error:
                    raise _refusal(error.code, error.read(_LARGEST_ANSWER)) from None
        except (OSError, HTTPException, UnicodeError) as error:
            cause = error.reason if isinstance(error, urllib.error.URLError) else error
            reason = getattr(cause, "strerror", None) or cause
            raise OfflineError(f"Cannot reach {self.site}: {reason}.") from error

    def follow(
        self,
        token: str,
        tell: Callable[[dict[str, Any] | BonepileError], None],
        stop: threading.Event,
    ) -> None:
        """Pass on each state and each loss of the connection, until stopped or refused for good."""
        failures = 0
        while not stop.is_set():
            refusal = BonepileError("The server has closed this seat.")
            try:
                with connect(
                    f"ws{self.api.removeprefix('http')}/live",
                    proxy=None if self.is_loopback else True,
                    ping_interval=_HEARTBEAT,
                    ping_timeout=_HEARTBEAT,
                    max_size=_LARGEST_ANSWER,
                ) as socket:
                    socket.send(json.dumps({"token": token}))
                    while not stop.is_set():
                        with suppress(TimeoutError):
                            message = _object_in(socket.recv(timeout=1))
                            if "message" in message:
                                refusal = _error_of(message)
                            else:
                                failures = 0
                                tell(message)
                    return
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in _FINAL_CLOSES:
                    tell(refusal)
                    return
            except (OSError, WebSocketException, ImportError):
                pass
            except BonepileError as error:
                tell(error)
                return
            tell(OfflineError("The connection is lost."))
            stop.wait(wait_before_attempt(failures))
            failures += 1


def _object_in(data: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(data), dict):
            return parsed
    raise not_bonepile()


def _error_of(told: dict[str, Any]) -> BonepileError:
    if "message" not in told or "code" not in told:
        return not_bonepile()
    return BonepileError(str(told["message"]), str(told["code"]))


def _refusal(status: int, data: bytes) -> BonepileError:
    try:
        error = _error_of(_object_in(data))
    except BonepileError as unreadable:
        error = unreadable
    if status not in _TRY_LATER:
        return error
    return OfflineError("The server is not answering." if error.code == "bad-link" else str(error))
