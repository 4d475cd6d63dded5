"""Connecting to the database, and creating or upgrading it."""

from __future__ import annotations

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import DBAPIError

from bonepile.i18n import msg
from bonepile.server.errors import ServerError
from bonepile.server.storage import postgres, schema, servers, sqlite
from bonepile.server.storage.postgres import PostgresAddress

Location = Path | PostgresAddress


def connect(location: Location) -> Engine:
    return sqlite.connect(location) if isinstance(location, Path) else postgres.connect(location)


def open_database(location: Location) -> Engine:
    """Connect, creating or upgrading the database as needed."""
    with explaining(location):
        if isinstance(location, Path):
            _prepare_file(location)
        else:
            upgrade(location)
    return connect(location)


@contextmanager
def transaction(location: Location, *, writes: bool = False) -> Iterator[Connection]:
    """For one job, outside a server."""
    engine = connect(location)
    try:
        with engine.execution_options(writes=writes).begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def explaining(location: Location) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise ServerError(
            msg("Cannot use the database {name}: {cause}.", name=location, cause=reason_for(error))
        ) from None


def reason_for(error: Exception) -> str:
    """The first line only, since the others may quote a row with hidden tiles in it."""
    cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None)
    return str(cause or error).partition("\n")[0].rstrip(".")


def format_of(connection: Connection, name: object) -> int:
    """0 for an empty database. Raises for one that this release cannot read."""
    names = inspect(connection).get_table_names()
    if not names:
        return 0
    if postgres.is_shared(connection):
        is_ours = {"alembic_version", "facts", "hands"} <= set(names)
        version = "SELECT version_num FROM alembic_version"
    else:
        is_ours = connection.scalar(text("PRAGMA application_id")) == sqlite.APPLICATION_ID
        version = "PRAGMA user_version"
    if not is_ours:
        raise ServerError(msg("{name} is not a Bonepile database.", name=name))
    found = int(connection.scalar(text(version)))
    if found > schema.FORMAT:
        raise ServerError(
            msg(
                "The database {name} is from a newer release of Bonepile (format {found}; this "
                "one reads up to {most}). Upgrade Bonepile to open it.",
                name=name,
                found=found,
                most=schema.FORMAT,
            ),
            "newer-version",
        )
    return found


def upgrade(location: Location) -> None:
    """In one transaction, so that a kill leaves the old format whole."""
    with transaction(location, writes=True) as connection:
        if postgres.is_shared(connection):
            postgres.lock_for_upgrade(connection)
        if (found := format_of(connection, location)) < schema.FORMAT:
            _migrate(connection, found)
        if postgres.is_shared(connection):
            servers.metadata.create_all(connection)


def _prepare_file(path: Path) -> None:
    sqlite.check_files(path)
    if not path.exists():
        with sqlite.drafting(path) as draft:
            upgrade(draft)
    with transaction(path) as connection:
        found = format_of(connection, path)
    if found == 0:
        raise ServerError(msg("{name} is not a Bonepile database.", name=path))
    if found < schema.FORMAT:
        try:
            sqlite.set_journal(path, "DELETE")
        except sqlite3.OperationalError as error:
            raise ServerError(
                msg(
                    "Cannot upgrade the database {path}: {cause}. Stop any server that is "
                    "using it.",
                    path=path,
                    cause=error,
                )
            ) from None
        with sqlite.drafting(path.with_stem(f"{path.stem}.format-{found}")) as kept:
            sqlite.copy(path, kept)
    sqlite.set_journal(path, "WAL")
    if found < schema.FORMAT:
        upgrade(path)


def _migrate(connection: Connection, found: int) -> None:
    from alembic import command  # Slow to import, and seldom needed.
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bonepile.server.storage:migrations")
    if found == 0:
        schema.metadata.create_all(connection)
    command.stamp(config, str(found or schema.FORMAT))
    command.upgrade(config, "head")
    if found < 2:
        # It names the players' cookie, which two servers on one computer must not share.
        connection.execute(schema.facts.insert().values(name="site", value=secrets.token_hex(4)))
    if not postgres.is_shared(connection):
        connection.execute(text(f"PRAGMA application_id = {sqlite.APPLICATION_ID}"))
        connection.execute(text(f"PRAGMA user_version = {schema.FORMAT}"))
