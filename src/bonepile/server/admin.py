"""Jobs on a database that a server may be using: copying it, and recovering a seat."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bonepile.game.numbers import check_seat
from bonepile.game.phrases import quoted
from bonepile.server.errors import ServerError
from bonepile.server.folder import existing_database_in
from bonepile.server.storage import opening, schema
from bonepile.server.storage import tables as stored
from bonepile.tables import claims
from bonepile.tables.changes import changed
from bonepile.tables.table import Table
from bonepile.tables.table_state import TableState
from bonepile.tables.tokens import plain

RECOVERY_HOURS = 24
_TABLES_LISTED = 30


def back_up(folder: Path, target: Path) -> int:
    """Copy the database as it stands at one moment, and return how many tables it has."""
    if target.exists():
        raise ServerError(f"{target} already exists. Name a new file.")
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    with closing(sqlite3.connect(existing_database_in(folder))) as source:
        try:
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                # One file, with no log beside it.
                copy.execute("PRAGMA journal_mode = DELETE")
                ((count,),) = copy.execute("SELECT count(*) FROM tables")
            draft.replace(target)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                draft.unlink()
            reason = error.strerror if isinstance(error, OSError) else error
            raise ServerError(f"Cannot write {target}: {reason}.") from error
    return int(count)


def recent_tables(folder: Path) -> list[TableState]:
    with _opened(folder) as connection:
        return stored.latest(connection, _TABLES_LISTED)


def find_table(folder: Path, code_or_link: str) -> Table:
    table_id = plain(code_or_link.partition("#")[0].rstrip("/").rpartition("/")[2])
    with _opened(folder) as connection:
        try:
            table = stored.read(connection, table_id)
        except stored.DAMAGE as error:
            raise ServerError(f"That table's saved game is damaged: {error}") from error
    if table is None:
        raise ServerError(f"There is no table {quoted(code_or_link)} in {folder}.", "no-table")
    return table


def recover_seat(folder: Path, table_id: str, seat: int) -> str:
    """A claim on the seat. Nothing changes at the table until somebody joins with it."""
    with _opened(folder, writes=True) as connection:
        before = stored.read(connection, table_id)
        assert before is not None
        check_seat(before.rules, seat)
        seconds = RECOVERY_HOURS * 3600
        table, claim = changed(before, lambda one: claims.offer(one, seat, seconds), time.time())
        stored.update(connection, table, before)
    return claim


@contextmanager
def _opened(folder: Path, writes: bool = False) -> Iterator[Connection]:
    path = existing_database_in(folder)
    engine = opening.connect(path)
    try:
        with engine.execution_options(writes=writes).begin() as connection:
            # A server of an earlier release may be using it, so it is never upgraded from here.
            if opening.format_of(connection, path) != schema.FORMAT:
                raise ServerError(f"Start the server once, to upgrade the database {path}.")
            yield connection
    except DBAPIError as error:
        raise ServerError(f"Cannot use the database {path}: {error.orig}.") from error
    finally:
        engine.dispose()
