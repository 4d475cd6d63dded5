"""Unfinished games, each in a numbered file of its own, and the records of finished ones."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bonepile.cli import output
from bonepile.cli.terminal import seating
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, RecordError
from bonepile.game.match import Match
from bonepile.game.options import game_name
from bonepile.game.record.files import read_json, write_json
from bonepile.game.record.format import are_names
from bonepile.present import words

FORMAT = "bonepile-saved-game"
VERSION = 1


@dataclass
class Sitting:
    """A match, and what its record does not tell: the seed and who plays each seat."""

    folder: Path
    match: Match
    seed: int | None
    bots: Sequence[str | None]
    is_resumed: bool = False
    path: Path | None = None
    last_saved: object = None

    def save(self) -> None:
        saved = {
            "format": FORMAT,
            "version": VERSION,
            "seed": self.seed,
            "seats": [bot or seating.HUMAN for bot in self.bots],
            "record": self.match.to_record(),
        }
        if path := self._own_file():
            write_json(path, saved)
        else:
            after = max((int(path.stem) for path in _files(self.folder)), default=0)
            self.path = _write_new(self.folder / "saved", map(str, count(after + 1)), saved)
        self.last_saved = saved

    def discard(self) -> None:
        if path := self._own_file():
            with writing_in(path.parent):
                path.unlink(missing_ok=True)

    def _own_file(self) -> Path | None:
        """None if another terminal has resumed the game and played on: that file is theirs."""
        with suppress(RecordError):
            if self.path is not None and read_json(self.path) == self.last_saved:
                return self.path
        return None


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise RecordError(
            f"Cannot write in {folder}: {error.strerror}. Choose another folder with --data.",
            "unwritable",
        ) from error


def begin(
    folder: Path, rules: Rules, seed: int | None, bots: Sequence[str | None], names: Sequence[str]
) -> Sitting:
    sitting = Sitting(folder, Match(rules, seed, players=names), seed, bots)
    sitting.save()
    return sitting


def find(folder: Path, wanted: str | None) -> Sitting:
    """The game with this number, or else the one played last (of this name, if one is given)."""
    files = _files(folder)
    if wanted is not None and re.fullmatch("[0-9]{1,9}", wanted):
        for path in files:
            if int(path.stem) == int(wanted):
                return load(path)
        raise RecordError(f"There is no saved game {wanted}. 'bonepile play --saved' lists them.")
    game = None if wanted is None else game_name(wanted)
    for path in files:
        try:
            sitting = load(path)
        except RecordError as error:
            output.warn(error.message)
            continue
        if game in (None, sitting.match.rules.game):
            return sitting
    raise RecordError(f"There is no saved game{f' of {game}' * bool(game)} to resume.", "no-save")


def load(path: Path) -> Sitting:
    try:
        saved = read_json(path)
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise RecordError("It is not a saved game.")
        if saved.get("version") != VERSION:
            raise RecordError("It is from another version of Bonepile. Upgrade to resume it.")
        match = Match.from_record(saved.get("record", {}), seed=saved.get("seed"))
        seats = saved.get("seats")
        if not are_names(seats, match.rules):
            raise RecordError('"seats" must say who plays each seat.')
        bots = [seating.occupant(seat) for seat in seats]
    except BonepileError as error:
        raise RecordError(f"The saved game {path} cannot be resumed. {error}") from error
    return Sitting(
        path.parent.parent,
        match,
        saved.get("seed"),
        bots,
        is_resumed=True,
        path=path,
        last_saved=saved,
    )


def summaries(folder: Path) -> Iterator[str]:
    for path in _files(folder):
        try:
            match = load(path).match
        except RecordError as error:
            yield f"{path.stem:>3}  {error}"
            continue
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(_played_at(path) / 1e9))
        stage = words.Commentary(match.view(None), match.players).stage()
        yield f"{path.stem:>3}  {when}  {words.game_title(match.rules)}. {stage}."
        scores = zip(match.players, match.scores, strict=True)
        yield f"     {', '.join(f'{name}: {score}' for name, score in scores)}"


def keep_record(folder: Path, match: Match) -> Path:
    """Write a record among the earlier ones, under a name of its own."""
    stem = f"{time.strftime('%Y-%m-%d')}-{match.rules.game}"
    return _write_new(folder / "records", (f"{stem}-{n}" for n in count(1)), match.to_record())


def count_saved(folder: Path) -> int:
    return len(_files(folder))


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


def _write_new(folder: Path, stems: Iterator[str], content: object) -> Path:
    """Write the first of these files that is free, even with another terminal doing the same."""
    with writing_in(folder):
        for path in (folder / f"{stem}.json" for stem in stems):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        try:
            write_json(path, content)
        except RecordError:
            path.unlink()
            raise
    return path
