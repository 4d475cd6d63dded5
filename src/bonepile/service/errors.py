"""An error as it is sent: its HTTP status and its body."""

from __future__ import annotations

from typing import Any

from bonepile.errors import AmbiguousMoveError, BonepileError, RefusedError
from bonepile.i18n import msg

_CODES_OF_STATUS = {
    401: ("no-token", "bad-token", "bad-claim", "no-player", "bad-key"),
    403: (
        "not-host",
        "not-seated",
        "no-spectators",
        "no-hints",
        "removed",
        "blocked",
        "bad-origin",
    ),
    404: ("no-table", "not-found"),
    405: ("method-not-allowed",),
    408: ("too-slow",),
    409: (
        "stale",
        "not-your-turn",
        "not-dealt",
        "table-full",
        "wrong-hand",
        "not-now",
        "seat-in-use",
        "sign-in-again",
    ),
    413: ("too-large",),
    429: ("too-many-requests", "too-many-tables", "too-many-connections", "too-many-spectators"),
    431: ("headers-too-large",),
    500: ("server-fault",),
    503: ("cannot-store", "unreadable-table", "busy"),
}
_STATUS_OF_CODE = {code: status for status, codes in _CODES_OF_STATUS.items() for code in codes}
_BAD_INPUT = 422


def server_fault() -> RefusedError:
    return RefusedError(msg("The server went wrong. Its log says how."), "server-fault")


def status_of(error: BonepileError) -> int:
    return _STATUS_OF_CODE.get(error.code, _BAD_INPUT)


def body_of(error: BonepileError) -> dict[str, Any]:
    body: dict[str, Any] = {"code": error.code, "message": error.message}
    if isinstance(error, AmbiguousMoveError):
        body["choices"] = list(error.choices)
    return body
