"""What is particular to PostgreSQL: its address, its settings, and notices between servers."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, text

from bonepile.i18n import msg
from bonepile.server.errors import ServerError

Notice = Sequence[Any]

LOCK_SECONDS = 3
_CHANNEL = "bonepile"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', :payload)")
_UPGRADE_LOCK = int.from_bytes(b"Bonepile", "big")
# A database that has stopped answering must fail a request in seconds, not in minutes.
_DEFAULTS = {
    "application_name": "bonepile",
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 2,
    "tcp_user_timeout": 8000,
}
# A server that freezes must not keep tables locked, and a move must be on the disk when it is told.
_SESSION = """
    SET idle_in_transaction_session_timeout = '10s';
    SET lock_timeout = '{lock_seconds}s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_RETRY_SECONDS = 0.5


class PostgresAddress:
    """No message repeats the URL, and this prints without the password."""

    def __init__(self, url: str) -> None:
        try:
            from psycopg import ProgrammingError
            from psycopg.conninfo import conninfo_to_dict
        except ImportError:
            raise ServerError(msg("PostgreSQL needs: pip install 'bonepile[postgres]'")) from None
        self.options: dict[str, Any] = {}
        # With a bare @ or / in the password, a part of it would be read, and shown, as the host.
        if re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", url := url.strip()):
            with suppress(ProgrammingError, ValueError):
                self.options = _DEFAULTS | conninfo_to_dict(url)
        if not self.options or not re.fullmatch(r"[\d,]*", str(self.options.get("port", ""))):
            raise ServerError(
                msg(
                    "--database must have the form postgresql://USER:PASSWORD@HOST:PORT/NAME. In a "
                    "password, write @ as %40, / as %2F and % as %25."
                )
            )

    def __repr__(self) -> str:
        place = ":".join(self.options[key] for key in ("host", "port") if key in self.options)
        return f"postgresql://{place}/{self.options.get('dbname', '')}"


def connect(address: PostgresAddress) -> Engine:
    """Without the execution option `writes`, all of a connection's queries see one moment."""
    engine = create_engine(
        "postgresql+psycopg://", connect_args=address.options, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(_SESSION.format(lock_seconds=LOCK_SECONDS))
        connection.commit()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        from psycopg import IsolationLevel as Level

        writes = connection.get_execution_options().get("writes")
        driver: Any = connection.connection.driver_connection
        driver.isolation_level = Level.READ_COMMITTED if writes else Level.REPEATABLE_READ

    return engine


def lock_for_upgrade(connection: Connection) -> None:
    """Servers that start together take turns, for as long as the first one needs."""
    connection.execute(text("SET LOCAL lock_timeout = 0"))
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    connection.execute(text(f"SELECT pg_advisory_xact_lock({_UPGRADE_LOCK})"))


def is_shared(connection: Connection | Engine) -> bool:
    return connection.dialect.name == "postgresql"


def is_deadlock(error: Exception) -> bool:
    return _state_of(error) == "40P01"


def is_lock_timeout(error: Exception) -> bool:
    return _state_of(error) == "55P03"


def without_waiting(work: Callable[[Connection], Any], connection: Connection) -> Any:
    """Do the work, and fail at once if it meets a lock."""
    connection.execute(text("SET LOCAL lock_timeout = '1ms'"))
    return work(connection)


def _state_of(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def notify(connection: Connection, notices: Sequence[Notice]) -> None:
    """Every server hears them when the transaction commits, unless it is reconnecting."""
    if notices and is_shared(connection):
        connection.execute(_NOTIFY, [{"payload": json.dumps(notice)} for notice in notices])


def listen(address: PostgresAddress, hear: Callable[[Notice], None], stop: threading.Event) -> None:
    """Blocks until `stop` is set, and connects again whenever the database is lost."""
    import psycopg

    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(autocommit=True, **address.options) as line:
            line.execute(f"LISTEN {_CHANNEL}")
            while not stop.is_set():
                for notice in line.notifies(timeout=_RETRY_SECONDS):
                    hear(json.loads(notice.payload))
        stop.wait(_RETRY_SECONDS)
