"""Requests and sockets to one site, tried again until they get through."""

from __future__ import annotations

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

import bonepile
from bonepile.errors import BonepileError
from bonepile.i18n import language, msg

# Cloudflare turns away the User-Agents of Python's own libraries.
USER_AGENT = f"Bonepile/{bonepile.__version__}"
_TIMEOUT = 20
_HEARTBEAT = 10
_LARGEST_ANSWER = 5_000_000
# 520 to 530 are Cloudflare's, for a server or tunnel that is down.
_TRY_LATER = (408, 429, 502, 503, 504, *range(520, 531))
_FINAL_CLOSES = (4401, 4403, 4404)


class OfflineError(BonepileError):
    """The server is not there, or cannot serve just now. Asking again may work."""

    code = "offline"


StatusListener = Callable[[OfflineError | None], None]
"""Is told the cause when the connection is lost, and None when it is back."""


def log_status(error: OfflineError | None) -> None:
    logging.getLogger("bonepile.client").warning(f"{error} Trying again." if error else "Online.")


class Connection:
    def __init__(self, site: str, on_status: StatusListener = log_status) -> None:
        self.site, self._on_status = site, on_status
        # Through a proxy, a loopback address would reach the proxy's own machine.
        self._uses_proxy = urlsplit(site).hostname not in ("localhost", "127.0.0.1", "::1")
        headers = {"User-Agent": USER_AGENT, "Accept-Language": language()}
        try:
            self._http = httpx.Client(headers=headers, timeout=_TIMEOUT, trust_env=self._uses_proxy)
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise _unusable_proxy(error) from error
        self._closed = threading.Event()
        self._has_answered = self._is_offline = False

    def close(self) -> None:
        self._closed.set()
        self._http.close()

    def request(
        self,
        path: str,
        body: object = None,
        token: str | None = None,
        *,
        method: str | None = None,
        idempotency_key: str | None = None,
        patience: float = 0,
    ) -> dict[str, Any]:
        """By default a GET, or a POST if there is a body. A refusal has the server's own code.

        It is sent again for `patience` seconds, unless the address has never answered at all.
        """
        wanted = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": idempotency_key}
        headers = {name: value for name, value in wanted.items() if value}
        method = method or ("GET" if body is None else "POST")
        deadline, pauses = time.monotonic() + patience, _pauses()
        while True:
            try:
                answer = self._send(method, path, body, headers)
            except OfflineError as error:
                if not self._has_answered or time.monotonic() >= deadline:
                    raise
                self._set_status(error)
                time.sleep(next(pauses))
            else:
                self._set_status(None)
                return answer

    def messages(self, path: str, greeting: object) -> Iterator[dict[str, Any]]:
        """All that a socket sends, over any number of reconnections, until `close` or a refusal."""
        pauses = _pauses()
        while not self._closed.is_set():
            refusal = BonepileError(msg("The server has closed this seat."), "bad-token")
            try:
                for message in self._listen(path, greeting):
                    if "message" in message:
                        refusal = _error_in(message)
                    else:
                        pauses = _pauses()
                        self._set_status(None)
                        yield message
                return
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in _FINAL_CLOSES:
                    raise refusal from None
            except ImportError as error:
                raise _unusable_proxy(error) from error
            except (OSError, WebSocketException):
                pass
            self._set_status(OfflineError(msg("The connection is lost.")))
            self._closed.wait(next(pauses))

    def _listen(self, path: str, greeting: object) -> Iterator[dict[str, Any]]:
        with connect(
            f"ws{self.site.removeprefix('http')}{path}",
            proxy=self._uses_proxy or None,
            user_agent_header=USER_AGENT,
            ping_interval=_HEARTBEAT,
            ping_timeout=_HEARTBEAT,
            max_size=_LARGEST_ANSWER,
        ) as socket:
            socket.send(json.dumps(greeting))
            while not self._closed.is_set():
                with suppress(TimeoutError):
                    yield _object_in(socket.recv(timeout=0.5))

    def _send(
        self, method: str, path: str, body: object, headers: dict[str, str]
    ) -> dict[str, Any]:
        data = bytearray()
        try:
            with self._http.stream(method, self.site + path, json=body, headers=headers) as answer:
                self._has_answered = True
                for chunk in answer.iter_bytes():
                    data += chunk
                    if len(data) > _LARGEST_ANSWER:
                        raise not_bonepile()
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = str(error) or type(error).__name__
            raise OfflineError(
                msg("Cannot reach {site}: {cause}.", site=self.site, cause=cause.rstrip("."))
            ) from error
        if answer.is_success:
            return _object_in(data)
        raise _refusal(answer, data)

    def _set_status(self, error: OfflineError | None) -> None:
        was_offline, self._is_offline = self._is_offline, error is not None
        if was_offline != self._is_offline and not self._closed.is_set():
            self._on_status(error)


def not_bonepile() -> BonepileError:
    return BonepileError(
        msg("The answer is not that of a Bonepile table. Check the link."), "bad-link"
    )


@contextmanager
def reading_an_answer() -> Iterator[None]:
    """Whatever is wrong with the shape of an answer, it is one error."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise not_bonepile() from error


def _unusable_proxy(cause: Exception) -> BonepileError:
    return BonepileError(msg("The proxy cannot be used: {cause}", cause=cause), "bad-proxy")


def _pauses() -> Iterator[float]:
    return (min(0.2 * 2.0 ** min(failures, 10), 5) for failures in count())


def _object_in(data: str | bytes | bytearray) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(data), dict):
            return parsed
    raise not_bonepile()


def _error_in(told: dict[str, Any]) -> BonepileError:
    with reading_an_answer():
        return BonepileError(str(told["message"]), str(told["code"]))


def _refusal(answer: httpx.Response, data: bytearray) -> BonepileError:
    # A redirect is not followed, because it would take the seat's token to another address.
    if answer.has_redirect_location:
        address = answer.headers["Location"].partition("/api/")[0]
        return BonepileError(
            msg("The site has moved to {address}. Use that in the link.", address=address),
            "bad-link",
        )
    is_temporary = answer.status_code in _TRY_LATER
    try:
        error = _error_in(_object_in(data))
    except BonepileError as unreadable:
        return OfflineError(msg("The server is not answering.")) if is_temporary else unreadable
    return OfflineError(error.message) if is_temporary else error
