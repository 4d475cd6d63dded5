"""Copying a database: to a backup, back from one, and into PostgreSQL. Each copy is checked."""

from __future__ import annotations

import hashlib
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from bonepile.i18n import msg
from bonepile.server import folder
from bonepile.server.errors import ServerError
from bonepile.server.storage import opening, postgres, schema, sqlite
from bonepile.server.storage import tables as stored
from bonepile.server.storage.postgres import PostgresAddress
from bonepile.tables.saving import DAMAGE

_ROWS_AT_ONCE = 1000


class Contents(NamedTuple):
    tables: int
    unreadable: list[str]
    """The ids of tables whose games do not replay."""


def back_up(data: Path, target: Path) -> Contents:
    """Safe while a server is using the database."""
    source = folder.existing_database_in(data)
    if target.exists():
        raise ServerError(msg("{path} already exists. Name a new file.", path=target))
    try:
        with sqlite.drafting(target) as draft:
            with opening.explaining(source):
                sqlite.check_files(source)
            return _checked_copy(source, draft)
    except OSError as error:
        raise ServerError(
            msg("Cannot write {path}: {reason}.", path=target, reason=error.strerror)
        ) from error


def restore(backup: Path, data: Path) -> tuple[Contents, Path | None]:
    """Also gives the name under which the database that was there is kept."""
    if not backup.is_file():
        raise ServerError(msg("There is no file {path}.", path=backup))
    path, kept = folder.database_in(data), None
    with _stopped(data), opening.explaining(path), sqlite.drafting(path) as draft:
        contents = _checked_copy(backup, draft)
        if path.exists() or sqlite.beside(path, "-wal").exists():
            aside = tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M%S-"), dir=data)
            kept = Path(aside, path.name)
            # The main file goes first: a server refuses to start on a log that lies alone.
            for ending in ("", "-wal", "-shm", "-journal"):
                if sqlite.beside(path, ending).exists():
                    sqlite.beside(path, ending).rename(sqlite.beside(kept, ending))
    return contents, kept


def copy_to_postgres(data: Path, address: PostgresAddress) -> Contents:
    """All or nothing. The folder stays as it was."""
    source = folder.existing_database_in(data)
    with _stopped(data), tempfile.TemporaryDirectory() as scratch:
        with opening.explaining(source):
            sqlite.check_files(source)
            contents = _checked_copy(source, current := Path(scratch, source.name))
            opening.upgrade(current)
        with opening.explaining(address):
            opening.upgrade(address)
            with (
                opening.transaction(current) as old,
                opening.transaction(address, writes=True) as new,
            ):
                postgres.lock_for_upgrade(new)
                if any(
                    new.scalar(select(one.c.id).limit(1)) for one in (schema.tables, schema.players)
                ):
                    raise ServerError(
                        msg("{name} already has games or players. Name an empty one.", name=address)
                    )
                new.execute(schema.facts.delete())
                for table in schema.metadata.sorted_tables:
                    _copy_rows(table, old, new)
    return contents


@contextmanager
def _stopped(data: Path) -> Iterator[None]:
    lock = folder.lock(data)
    if lock is None:
        raise ServerError(
            msg("A server is using the data folder {folder}. Stop it first.", folder=data)
        )
    try:
        yield
    finally:
        lock.release()


def _checked_copy(source: Path, target: Path) -> Contents:
    try:
        sqlite.copy(source, target)
    except sqlite3.Error as error:
        raise ServerError(msg("Cannot copy {path}: {cause}.", path=source, cause=error)) from error
    with opening.explaining(source):
        if damage := sqlite.damage_in(target):
            raise ServerError(
                msg(
                    "The database {path} is damaged ({cause}). Nothing was copied.",
                    path=source,
                    cause=damage,
                )
            )
        with opening.transaction(target) as connection:
            found = opening.format_of(connection, source)
        if found == 0:
            raise ServerError(msg("{name} is not a Bonepile database.", name=source))
        if found == schema.FORMAT:
            return _replayed(target)
        with tempfile.TemporaryDirectory() as scratch:
            sqlite.copy(target, upgraded := Path(scratch, "upgraded.db"))
            opening.upgrade(upgraded)
            return _replayed(upgraded)


def _replayed(path: Path) -> Contents:
    unreadable = []
    with opening.transaction(path) as connection:
        table_ids = connection.scalars(select(schema.tables.c.id)).all()
        for table_id in table_ids:
            try:
                stored.read(connection, table_id)
            except DAMAGE:
                unreadable.append(table_id)
    return Contents(len(table_ids), unreadable)


def _copy_rows(table: Table, old: Connection, new: Connection) -> None:
    for rows in old.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
        new.execute(table.insert(), [dict(row) for row in rows])
    if _digest(table, old) != _digest(table, new):
        raise ServerError(
            msg(
                "The copy of the rows of {name} differs from the original. Nothing was copied.",
                name=table.name,
            )
        )


def _digest(table: Table, connection: Connection) -> int:
    """A sum, because the two databases may give the rows in different orders."""
    rows = connection.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
    return sum(int.from_bytes(hashlib.sha256(ascii(tuple(row)).encode()).digest()) for row in rows)
