"""What an arena keeps of each deal: a row of a CSV file, and its games' records."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bonepile.errors import BonepileError
from bonepile.game.record.files import write_json
from bonepile.lab.arena.playing import PlayedDeal
from bonepile.lab.arena.report import ArenaReport

_BY_BOT = ("hands", "hands_won", "matches", "matches_won", "points", "forfeits", "overruns")
_RECORDS = "deal-*.json"


class Exports:
    """A run that goes on from a checkpoint adds to its files. Any other needs `replace`."""

    def __init__(
        self, report: ArenaReport, table: Path | None, records: Path | None, replace: bool
    ) -> None:
        self._entrants = report.contest.entrants
        self._table = table
        self.records = records
        columns = 2 if report.contest.is_round_robin else len(self._entrants)
        self._heading = ["deal", "match_seed", "matches", "hands"] + [
            f"{name}_{number}" for number in range(1, columns + 1) for name in ("bot", *_BY_BOT)
        ]
        with _writing():
            old_records = sorted(records.glob(_RECORDS)) if records else []
            if old_records and not replace and not report.deals:
                raise _exists(old_records[0])
            kept = self._earlier_rows(report.deals, replace)
            if records:
                records.mkdir(exist_ok=True)
            self._write([self._heading, *kept], "w")
            for path in () if report.deals else old_records:
                path.unlink()

    def add(self, deal: PlayedDeal) -> None:
        row: list[object] = [deal.number, deal.match_seed, deal.matches, deal.hands]
        for entrant, totals in sorted(deal.totals.items()):
            label = self._entrants[entrant].label
            # A spreadsheet would run a name that begins like a formula.
            row.append(f"'{label}" if label.startswith(("=", "+", "-", "@")) else label)
            row += [f"{getattr(totals, name):.10g}" for name in _BY_BOT]
        with _writing():
            self._write([row], "a")
        for game, record in enumerate(deal.records):
            assert self.records is not None
            write_json(self.records / f"deal-{deal.number:06}-{game}.json", record)

    def _earlier_rows(self, deals: int, replace: bool) -> list[list[str]]:
        """Rows that were written after the checkpoint's last save are played again."""
        if self._table is None or not self._table.exists():
            return []
        with self._table.open(newline="", encoding="utf-8", errors="replace") as file:
            rows = csv.reader(file)
            if deals and next(rows, None) == self._heading:
                return [row for row in rows if row and row[0].isdecimal() and int(row[0]) < deals]
        if not replace:
            raise _exists(self._table)
        return []

    def _write(self, rows: list[list[object]] | list[list[str]], mode: str) -> None:
        if self._table is not None:
            with open(self._table, mode, newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except (OSError, csv.Error) as error:
        raise BonepileError(f"Cannot write the arena's files: {error}", "unwritable") from error


def _exists(path: Path) -> BonepileError:
    return BonepileError(f"{path} already exists. Name another, or add --force.", "exists")
