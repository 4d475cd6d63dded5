"""Jobs on a database that a server may be using: copying it, and recovering a seat."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bonepile.errors import BonepileError
from bonepile.game.numbers import check_seat
from bonepile.game.phrases import quoted
from bonepile.server import database
from bonepile.server.folder import existing_database_in
from bonepile.server.refusal import ServerError
from bonepile.server.sheet import Sheet
from bonepile.server.table import Table
from bonepile.server.tokens import new_claim, plain

RECOVERY_HOURS = 24
_TABLES_LISTED = 30


def back_up(folder: Path, target: Path) -> int:
    """Copy the database as it stands at one moment, and return how many tables it has."""
    if target.exists():
        raise ServerError(f"{target} already exists. Name a new file.")
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    with _opened(folder) as source:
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


def recent_sheets(folder: Path) -> Iterator[tuple[str, Sheet]]:
    with _opened(folder) as connection:
        rows = database.latest_sheets(connection, _TABLES_LISTED)
    for table_id, text in rows:
        with suppress(ValueError):
            yield table_id, database.read_sheet(text)


def find_table(folder: Path, code_or_link: str) -> Table:
    table_id = plain(code_or_link.partition("#")[0].rstrip("/").rpartition("/")[2])
    with _opened(folder) as connection:
        try:
            table = database.read_table(connection, table_id) if table_id.isascii() else None
        except (BonepileError, ValueError) as error:
            raise ServerError(f"That table's saved game is damaged: {error}") from error
    if table is None:
        raise ServerError(f"There is no table {quoted(code_or_link)} in {folder}.", "no-table")
    return table


def recover_seat(folder: Path, table: Table, seat: int) -> str:
    """A claim on the seat. Nothing changes at the table until somebody joins with it."""
    claim = new_claim()
    offer = database.offering_claim(
        table, check_seat(table.rules, seat), claim, RECOVERY_HOURS * 3600
    )
    with _opened(folder) as connection:
        database.commit(connection, [offer])
    return claim


@contextmanager
def _opened(folder: Path) -> Iterator[sqlite3.Connection]:
    path = existing_database_in(folder)
    # A server of an earlier release may be using it, so it is never upgraded from here.
    with closing(database.open_database(path, upgrade=False)) as connection:
        try:
            yield connection
        except sqlite3.Error as error:
            raise ServerError(f"Cannot use the database {path}: {error}.") from error
