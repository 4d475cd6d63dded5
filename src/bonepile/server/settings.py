"""What whoever runs the server can set."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING

from bonepile.game.phrases import quoted
from bonepile.i18n import msg
from bonepile.server.errors import ServerError

if TYPE_CHECKING:
    from bonepile.server.storage.postgres import PostgresAddress

_MOST_WORKERS = 4
DEFAULT_PACE = 1.3
"""Seconds. It is a little longer than the strongest bot thinks."""


def _spare_cores() -> int:
    """One is left for the event loop."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(max(cores - 1, 1), _MOST_WORKERS)


@dataclass(frozen=True, slots=True)
class Limits:
    """Each is set with `--limit name=value`, and explained in docs/hosting.md."""

    header_bytes: int = 65_536
    body_bytes: int = 65_536
    request_seconds: int = 30
    message_bytes: int = 4096
    name_length: int = 40
    chat_length: int = 300
    chats_per_minute: int = 60
    requests_per_second: int = 500
    unknown_tables_per_minute: int = 120
    new_tables_per_hour: int = 3000
    new_players_per_hour: int = 300
    tables: int = 5000
    connections: int = 10_000
    connections_per_address: int = 4000
    connections_per_person: int = 20
    spectators: int = 100
    bot_queue: int = 1000
    bot_workers: int = field(default_factory=_spare_cores)
    coach_queue: int = 30
    coach_workers: int = 2
    away_seconds: int = 60
    idle_seconds: int = 600

    @classmethod
    def parse(cls, settings: Iterable[str]) -> Limits:
        names = [limit.name for limit in fields(cls)]
        values = {}
        for setting in settings:
            given, _, value = (part.strip() for part in setting.partition("="))
            name = given.lower().replace("-", "_")
            if name not in names:
                raise ServerError(
                    msg(
                        "There is no limit called {given}. The limits are {names}.",
                        given=quoted(given),
                        names=", ".join(names),
                    )
                )
            if not (value.isdecimal() and len(value) < 10 and int(value) > 0):
                raise ServerError(
                    msg(
                        "{name} must be a whole number from 1 to 999999999, not {given}.",
                        name=name,
                        given=quoted(value),
                    )
                )
            values[name] = int(value)
        return cls(**values)


@dataclass(frozen=True, slots=True)
class Settings:
    data: Path
    pace: float = DEFAULT_PACE
    """Seconds from a bot's turn to its play."""
    limits: Limits = field(default_factory=Limits)
    public_url: str | None = None
    network_url: str | None = None
    """Where others on the network reach this server; None if only this computer can."""
    database: PostgresAddress | None = None
    """In place of the SQLite file in `data`."""
    metrics_token: str | None = field(default=None, repr=False)
