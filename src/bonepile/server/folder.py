"""The data folder, and the lock that keeps a second server out of it."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from bonepile.i18n import msg
from bonepile.server.errors import ServerError


def database_in(folder: Path) -> Path:
    return folder / "bonepile.db"


def existing_database_in(folder: Path) -> Path:
    if not database_in(folder).is_file():
        raise ServerError(
            msg(
                "There is no Bonepile database in {folder}. Name its folder with --data.",
                folder=folder,
            )
        )
    return database_in(folder)


def lock(folder: Path) -> BaseFileLock | None:
    """Hold the folder until the result is released or the process ends. None if another does."""
    holder = FileLock(folder / "server.lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        holder.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise ServerError(
            msg(
                "Cannot keep games in {folder}: {cause}. Name another folder with --data.",
                folder=folder,
                cause=error.strerror,
            )
        ) from error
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
