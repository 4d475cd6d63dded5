"""The file from which an interrupted run goes on."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields
from typing import Any

from bonepile.errors import BonepileError, RecordError, RulesError
from bonepile.game.options import rules_from
from bonepile.game.record.files import read_json, write_json
from bonepile.lab.arena.contest import Contest
from bonepile.lab.arena.playing import Forfeit
from bonepile.lab.arena.report import ArenaReport, Pairing, Standing
from bonepile.lab.arena.statistics import Ratio

VERSION = 1
SECONDS_BETWEEN_SAVES = 5.0


class Checkpoint:
    """Holds what a run is, and how far it has come. With no path it holds nothing."""

    def __init__(self, path: str | os.PathLike[str] | None, kind: str) -> None:
        self._path = path
        self._format = f"bonepile-{kind}"
        self._saved_at = time.monotonic()

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES

    def write(self, run: Mapping[str, Any], progress: object) -> None:
        if self._path is not None:
            heading = {"format": self._format, "version": VERSION}
            write_json(self._path, {**heading, "run": run, "progress": progress})
        self._saved_at = time.monotonic()

    @contextmanager
    def reading(self) -> Iterator[dict[str, Any] | None]:
        """Gives None if there is no file yet. A wrong shape, met in the block, is one error."""
        if self._path is None or not os.path.exists(self._path):
            yield None
            return
        try:
            saved = read_json(self._path)
            if saved["format"] != self._format:
                raise ValueError
            if saved["version"] > VERSION:
                raise self._refusal("is from a newer release of Bonepile")
            yield saved
        except (
            RecordError,
            RulesError,
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
        ) as error:
            if isinstance(error, RecordError) and error.code == "unreadable":
                raise
            raise self._refusal(f"is damaged, or is no {self._format} checkpoint") from error

    def require_same(self, saved: Mapping[str, Any], run: Mapping[str, Any]) -> None:
        for name, value in run.items():
            if saved[name] != value:
                raise self._refusal(f"is of another run, with {name} {saved[name]}, not {value}")

    def _refusal(self, fault: str) -> BonepileError:
        return BonepileError(
            f"{self._path} {fault}. It is left as it is. To start afresh, name another file.",
            "bad-checkpoint",
        )


def save_report(checkpoint: Checkpoint, report: ArenaReport) -> None:
    if report.is_adding:
        return  # Ctrl-C left a deal half counted, so the last save stands.
    progress = {
        "deals": report.deals,
        "hands": report.hands,
        "matches": report.matches,
        "bots": list(map(_sums, report.standings)),
        "pairs": list(map(_sums, report.pairings.values())),
        "forfeits": [forfeit._asdict() for forfeit in report.forfeits],
    }
    checkpoint.write(_run_of(report.contest), progress)


def resumed_report(checkpoint: Checkpoint, contest: Contest, *, keeps_seed: bool) -> ArenaReport:
    """The saved report, or else a new one. The saved seed wins unless `keeps_seed`."""
    with checkpoint.reading() as saved:
        if saved is None:
            return ArenaReport(contest)
        run, progress = {"round_robin": False} | saved["run"], saved["progress"]
        if not keeps_seed:
            contest = contest._replace(seed=int(run["seed"]))
        # Through `rules_from`, so that an option from a later release takes its default.
        options = rules_from(run["game"], run["rules"]).options
        checkpoint.require_same(run, {"game": contest.rules.game})
        checkpoint.require_same(options, contest.rules.options)
        checkpoint.require_same(run | {"rules": contest.rules.options}, _run_of(contest))
        report = ArenaReport(contest)
        report.deals, report.hands, report.matches = (
            int(progress[name]) for name in ("deals", "hands", "matches")
        )
        for standing, written in zip(report.standings, progress["bots"], strict=True):
            _restore(standing, {"overruns": 0} | written)
        for pairing, written in zip(
            report.pairings.values(), progress.get("pairs", ()), strict=True
        ):
            _restore(pairing, written)
        samples = sum(standing.matches_won.samples for standing in report.standings)
        if samples != report.deals * (2 if report.pairings else len(report.standings)):
            raise ValueError("deals")
        report.forfeits = [Forfeit(**forfeit) for forfeit in progress["forfeits"]]
        return report


def _run_of(contest: Contest) -> dict[str, Any]:
    return {
        "game": contest.rules.game,
        "rules": contest.rules.options,
        "bots": [entrant.label for entrant in contest.entrants],
        "think": [entrant.think for entrant in contest.entrants],
        "playouts": [entrant.playouts for entrant in contest.entrants],
        "seed": contest.seed,
        "round_robin": contest.is_round_robin,
    }


def _saved_fields(sums: Standing | Pairing) -> list[str]:
    """A bot that was withdrawn gets another chance, since it may have been mended."""
    return [field.name for field in fields(sums) if field.name not in ("entrant", "deals_hung")]


def _sums(sums: Standing | Pairing) -> dict[str, Any]:
    written = asdict(sums)
    return {name: written[name] for name in _saved_fields(sums)}


def _restore(sums: Standing | Pairing, written: Mapping[str, Any]) -> None:
    for name in _saved_fields(sums):
        empty = getattr(sums, name)
        if not isinstance(empty, Ratio):
            setattr(sums, name, type(empty)(written[name]))
            continue
        samples, *totals = (written[name][field.name] for field in fields(Ratio))
        ratio = Ratio(int(samples), *map(float, totals))
        if not 0 <= ratio.samples <= ratio.count:
            raise ValueError(name)
        setattr(sums, name, ratio)
