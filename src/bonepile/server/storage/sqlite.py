"""What is particular to SQLite: its settings, its write-ahead log, and copies of its file."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from bonepile.i18n import msg
from bonepile.server.errors import ServerError
from bonepile.server.storage.driver import run_text

APPLICATION_ID = int.from_bytes(b"Bone", "big")
BUSY_SECONDS = 2


def connect(path: Path) -> Engine:
    """With the execution option `writes`, a connection takes the write lock as it begins."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        hide_parameters=True,
        pool_use_lifo=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Otherwise one row of damaged text would fail every query that meets it.
        connection.text_factory = lambda text: text.decode(errors="replace")
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
        connection.execute("PRAGMA fullfsync = ON")
        # Housekeeping copies the log sooner, in a thread that no move waits for.
        connection.execute("PRAGMA wal_autocheckpoint = 10000")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # A forgotten name leaves the file too.

    # Python's own transactions would leave out reads and changes of schema.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        run_text(connection, "BEGIN IMMEDIATE" if writes else "BEGIN", [])

    return engine


def beside(path: Path, ending: str) -> Path:
    """SQLite keeps its log in "-wal", and the log's index in "-shm"."""
    return path.with_name(path.name + ending)


def check_files(path: Path) -> None:
    """Refuse, and leave as they are, files that SQLite would take for a new or a sound database."""
    log = beside(path, "-wal")
    has_log = log.exists() and log.stat().st_size > 0
    if path.exists() and not path.stat().st_size:
        raise ServerError(
            msg(
                "The database {path} is empty. Put a backup in its place with: bonepile restore "
                "FILE, or delete it to start anew.",
                path=path,
            )
        )
    if has_log and not path.exists():
        raise ServerError(
            msg(
                "The database {path} is missing, but its log is there. Put a backup in its "
                "place with: bonepile restore FILE, or delete {log} to start anew.",
                path=path,
                log=log.name,
            )
        )
    if has_log and not _uses_log(path):
        raise ServerError(
            msg(
                "{path} is a backup, and {log} beside it belongs to the database that it "
                "replaced. Together they would be damaged. Run: bonepile restore {path}",
                path=path,
                log=log.name,
            )
        )
    if has_log and (damage := damage_in(path)):
        raise ServerError(
            msg(
                "The database {path} is damaged, or does not belong with {log} ({cause}). Put a "
                "backup in its place with: bonepile restore FILE",
                path=path,
                log=log.name,
                cause=damage,
            )
        )


def damage_in(path: Path) -> str | None:
    try:
        with closing(_reading(path)) as connection:
            ((verdict,),) = connection.execute("PRAGMA integrity_check(1)")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        return str(error)
    return None if verdict == "ok" else str(verdict).splitlines()[-1]


def copy(source: Path, target: Path) -> None:
    """As it stands at one moment, in one file with no log."""
    with closing(_reading(source)) as old, closing(sqlite3.connect(target)) as new:
        new.execute("PRAGMA fullfsync = ON")
        old.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")


def set_journal(path: Path, mode: str) -> None:
    """To leave WAL mode fails while any other program has the database open."""
    with closing(sqlite3.connect(path, BUSY_SECONDS)) as connection:
        connection.execute(f"PRAGMA journal_mode = {mode}")


def checkpoint(engine: Engine) -> None:
    """Copy the log into the main file, which a server that is killed has no chance to do."""
    with closing(engine.raw_connection()) as connection, suppress(sqlite3.Error):
        connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A new file that takes this name only once it is whole. Only its owner can read it."""
    draft = beside(path, f".{os.getpid()}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _reading(path: Path) -> sqlite3.Connection:
    """Never writes. A log that lies beside a backup is not the backup's, and is passed over."""
    is_foreign = beside(path, "-wal").exists() and not _uses_log(path)
    access = "immutable=1" if is_foreign else "mode=ro"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{access}", BUSY_SECONDS, uri=True)


def _uses_log(path: Path) -> bool:
    """Byte 18 of the header is 2 in WAL mode. A backup is never in it."""
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\2"
