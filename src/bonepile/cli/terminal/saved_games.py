"""Unfinished games, each in a numbered file of its own, and the records of finished ones."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bonepile.cli import output
from bonepile.cli.terminal import seating
from bonepile.cli.terminal.data_folder import locked
from bonepile.errors import BonepileError, RecordError
from bonepile.game.match import Match
from bonepile.game.options import game_name
from bonepile.game.record.files import read_json, write_json
from bonepile.game.record.format import are_names
from bonepile.i18n import msg
from bonepile.present import words
from bonepile.tables.table_state import HUMAN

FORMAT = "bonepile-saved-game"
VERSION = 1


@dataclass
class SavedGame:
    """A match, and what its record does not tell: the seed and who plays each seat."""

    folder: Path
    match: Match
    seed: int | None
    bots: Sequence[str | None]
    path: Path | None = None
    last_saved: object = None

    def save(self) -> None:
        saved = {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.seed,
            "seats": [bot or HUMAN for bot in self.bots],
            "record": self.match.to_record(),
        }
        with locked(self.folder, "saved") as place:
            path = self._own_file()
            if path is None:
                last = max((int(each.stem) for each in _files(self.folder)), default=0)
                path = place / f"{last + 1}.json"
            write_json(path, saved, private=True)
        self.path, self.last_saved = path, saved

    def discard(self) -> None:
        with locked(self.folder, "saved"):
            if path := self._own_file():
                path.unlink()

    def _own_file(self) -> Path | None:
        """None if another terminal has resumed the game and played on: that file is theirs."""
        with suppress(RecordError):
            if self.path is not None and read_json(self.path) == self.last_saved:
                return self.path
        return None


def find(folder: Path, wanted: str | None) -> SavedGame:
    """The game with this number, or else the one played last (of this name, if one is given)."""
    files = _files(folder)
    if wanted is not None and re.fullmatch("[0-9]{1,9}", wanted):
        for path in files:
            if int(path.stem) == int(wanted):
                return _load(path)
        raise RecordError(
            msg(
                "There is no saved game {number}. 'bonepile play --saved' lists them.",
                number=wanted,
            )
        )
    game = None if wanted is None else game_name(wanted)
    for path in files:
        try:
            saved = _load(path)
        except RecordError as error:
            output.warn(error.message)
            continue
        if game in (None, saved.match.rules.game):
            return saved
    if game:
        raise RecordError(msg("There is no saved game of {game} to resume.", game=game), "no-save")
    raise RecordError(msg("There is no saved game to resume."), "no-save")


def read_match(path: Path) -> Match:
    """The match in a record, or in a saved game."""
    content = read_json(path)
    is_saved_game = isinstance(content, dict) and content.get("format") == FORMAT
    return Match.from_record(content.get("record", {}) if is_saved_game else content)


def summaries(folder: Path) -> Iterator[str]:
    for path in _files(folder):
        try:
            match = _load(path).match
        except RecordError as error:
            yield f"{path.stem:>3}  {error}"
            continue
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(_played_at(path) / 1e9))
        stage = words.Commentary(match.view(None), match.players).stage()
        yield f"{path.stem:>3}  {when}  {words.game_title(match.rules)}. {stage}."
        scores = zip(match.players, match.scores, strict=True)
        yield f"     {', '.join(f'{name}: {score}' for name, score in scores)}"


def keep_record(folder: Path, match: Match, wanted: Path | None, force: bool) -> None:
    """Write the record where it is wanted, or else among the earlier ones, and say where."""
    if wanted is not None:
        write_json(wanted, match.to_record(), replace=force)
        path = wanted
    else:
        stem = f"{time.strftime('%Y-%m-%d')}-{match.rules.game}"
        with locked(folder, "records") as place:
            path = next(p for n in count(1) if not (p := place / f"{stem}-{n}.json").exists())
            write_json(path, match.to_record(), private=True)
    output.say(msg("The record is in {path}", path=path))


def count_saved(folder: Path) -> int:
    return len(_files(folder))


def _load(path: Path) -> SavedGame:
    try:
        saved = read_json(path)
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise RecordError(msg("It is not a saved game."))
        if saved.get("version") != VERSION:
            raise RecordError(msg("It is from another version of Bonepile. Upgrade to resume it."))
        match = Match.from_record(saved.get("record", {}), seed=saved.get("seed"))
        seats = saved.get("seats")
        if not are_names(seats, match.rules):
            raise RecordError(msg('"seats" must say who plays each seat.'))
        bots = [seating.occupant(seat) for seat in seats]
    except BonepileError as error:
        raise RecordError(
            msg("The saved game {path} cannot be resumed. {cause}", path=path, cause=error.message)
        ) from error
    return SavedGame(path.parent.parent, match, saved.get("seed"), bots, path, saved)


def _files(folder: Path) -> list[Path]:
    """The one played last comes first."""
    with suppress(OSError):
        paths = [p for p in (folder / "saved").iterdir() if re.fullmatch(r"[0-9]+\.json", p.name)]
        return sorted(paths, key=lambda path: (_played_at(path), int(path.stem)), reverse=True)
    return []


def _played_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
