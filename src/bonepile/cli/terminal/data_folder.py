"""The terminal's part of the data folder. It holds hidden tiles and tokens, so it is private."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from filelock import FileLock

from bonepile.cli.options import data_folder
from bonepile.errors import RecordError
from bonepile.game.record.files import read_json, write_json
from bonepile.i18n import msg

_OWNER_ONLY = 0o700


def terminal_folder(data: Path | None) -> Path:
    """It may not exist yet. If others can read it, it is made private first."""
    folder = data_folder(data) / "terminal"
    with suppress(OSError):
        if folder.stat().st_mode & 0o077:
            for path in folder.glob("*/*.json"):
                path.chmod(0o600)
            folder.chmod(_OWNER_ONLY)
    return folder


@contextmanager
def locked(folder: Path, name: str) -> Iterator[Path]:
    """A subfolder to write in, while no other terminal does."""
    try:
        folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
        (folder / name).mkdir(_OWNER_ONLY, exist_ok=True)
        with FileLock(folder / "lock"):
            yield folder / name
    except OSError as error:
        raise RecordError(
            msg(
                "Cannot write in {folder}: {cause}. Choose another folder with --data.",
                folder=folder,
                cause=error.strerror,
            ),
            "unwritable",
        ) from error


class KeptFile:
    """One JSON object in the folder `kept/`, with its format and version."""

    def __init__(self, folder: Path, name: str, empty: dict[str, Any]) -> None:
        self._folder, self._path = folder, folder / "kept" / f"{name}.json"
        self._empty = {"format": f"bonepile-{name}", "version": 1, **empty}

    def read(self) -> dict[str, Any]:
        if not self._path.exists():
            return deepcopy(self._empty)
        with suppress(RecordError):
            kept = read_json(self._path)
            if isinstance(kept, dict) and kept.get("version") == 1 and {*kept} >= {*self._empty}:
                return kept
        raise RecordError(
            msg("{path} is damaged, or is from another version of Bonepile.", path=self._path)
        )

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        with locked(self._folder, "kept"):
            yield (kept := self.read())
            write_json(self._path, kept, private=True)
