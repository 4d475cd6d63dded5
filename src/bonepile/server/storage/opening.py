"""Connecting to the database, and creating or upgrading it."""

from __future__ import annotations

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from bonepile.server.errors import ServerError
from bonepile.server.storage import schema

APPLICATION_ID = int.from_bytes(b"Bone", "big")
BUSY_SECONDS = 2


def connect(path: Path) -> Engine:
    """A connection with the execution option `writes` takes SQLite's write lock as it begins."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Otherwise one row of damaged text would fail every query that meets it.
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # A forgotten name leaves the file too.

    # Python's own transactions would leave out reads and changes of schema.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def open_database(path: Path) -> Engine:
    """Connect, creating or upgrading the database as needed."""
    # It holds every hidden tile, so it is made for its owner's eyes only.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    engine = connect(path)
    try:
        with engine.connect() as connection:
            found = format_of(connection, path)
        if found < schema.FORMAT:
            _prepare_upgrade(path, found)
            with engine.execution_options(writes=True).begin() as connection:
                _upgrade(connection, format_of(connection, path))
    except BaseException as error:
        engine.dispose()
        if isinstance(error, DBAPIError | sqlite3.Error | OSError):
            reason = error.orig if isinstance(error, DBAPIError) else error
            raise ServerError(f"Cannot use the database {path}: {reason}.") from error
        raise
    return engine


def format_of(connection: Connection, name: object) -> int:
    """0 for an empty database. Raises for one that this release cannot read."""
    if not inspect(connection).get_table_names():
        return 0
    if connection.scalar(text("PRAGMA application_id")) != APPLICATION_ID:
        raise ServerError(f"{name} is not a Bonepile database.")
    found: int = connection.scalar(text("PRAGMA user_version"))
    if found > schema.FORMAT:
        raise ServerError(
            f"The database {name} is from a newer release of Bonepile (format {found}; "
            f"this one reads up to {schema.FORMAT}). Upgrade Bonepile to open it.",
            "newer-version",
        )
    return found


def _prepare_upgrade(path: Path, found: int) -> None:
    with closing(sqlite3.connect(path, BUSY_SECONDS)) as source:
        source.execute("PRAGMA journal_mode = WAL")
        if found:
            kept = path.with_name(f"{path.stem}.format-{found}{path.suffix}")
            kept.touch(mode=0o600)
            with closing(sqlite3.connect(kept)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")


def _upgrade(connection: Connection, found: int) -> None:
    """In the caller's one transaction, so that a kill leaves the old format whole."""
    from alembic import command  # Slow to import, and seldom needed.
    from alembic.config import Config

    if found == schema.FORMAT:
        return
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bonepile.server.storage:migrations")
    if found == 0:
        schema.metadata.create_all(connection)
    command.stamp(config, str(found or schema.FORMAT))
    command.upgrade(config, "head")
    if found < 2:
        # It names the players' cookie, which two servers on one computer must not share.
        connection.execute(schema.facts.insert().values(name="site", value=secrets.token_hex(4)))
    connection.execute(text(f"PRAGMA application_id = {APPLICATION_ID}"))
    connection.execute(text(f"PRAGMA user_version = {schema.FORMAT}"))
