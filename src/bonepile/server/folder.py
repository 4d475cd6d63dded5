"""The data folder, and the lock that keeps a second server out of it."""

from __future__ import annotations

import json
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from bonepile.server.refusal import ServerError


def database_in(folder: Path) -> Path:
    return folder / "bonepile.db"


def existing_database_in(folder: Path) -> Path:
    if not database_in(folder).is_file():
        raise ServerError(
            f"There is no Bonepile database in {folder}. Name its folder with --data."
        )
    return database_in(folder)


def lock(folder: Path) -> sqlite3.Connection | None:
    """Hold the folder until the result is closed or the process ends. None if another does.

    SQLite's file locks work on every system, and leave nothing stale after a crash.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        holder = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(folder, error) from error
    try:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise _unusable(folder, error) from error
    return holder


def recall(folder: Path) -> dict[str, Any]:
    """What the last server on this folder noted about its address."""
    with suppress(OSError, ValueError):
        noted = json.loads((folder / "address.json").read_bytes())
        if isinstance(noted, dict):
            return noted
    return {}


def remember(folder: Path, **facts: object) -> None:
    """A full disk must not stop the server from showing the games that it has."""
    draft = folder / "address.tmp"
    with suppress(OSError):
        draft.write_text(json.dumps(recall(folder) | facts), encoding="ascii")
        draft.replace(folder / "address.json")


def _unusable(folder: Path, error: Exception) -> ServerError:
    reason = error.strerror if isinstance(error, OSError) else error
    return ServerError(f"Cannot keep games in {folder}: {reason}. Name another folder with --data.")
