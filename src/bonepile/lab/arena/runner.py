"""Runs an arena: hands deals to the workers, and counts them as they come back."""

from __future__ import annotations

import itertools
import os
import secrets
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing, redirect_stdout
from pathlib import Path

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.numbers import check_range, check_seed
from bonepile.game.options import check_rules, rules_from
from bonepile.lab.arena.checkpoint import Checkpoint, resumed_report, save_report
from bonepile.lab.arena.contest import Contest, fit_one_table
from bonepile.lab.arena.entrants import read_entrants
from bonepile.lab.arena.exports import Exports
from bonepile.lab.arena.playing import PlayedDeal, play_deals
from bonepile.lab.arena.report import ArenaReport
from bonepile.lab.arena.watchdog import WAKE_SECONDS
from bonepile.lab.arena.workers import MOST_JOBS, workers_for

USUAL_HANDS = 1000

_SECONDS_A_JOB = 0.2
_LARGEST_JOB = 200

Where = str | os.PathLike[str] | None


def arena(
    rules: Rules | str,
    bots: Sequence[str | type],
    *,
    hands: int | None = None,
    matches: int | None = None,
    think: float | None = None,
    playouts: int | None = None,
    timeout: float | None = None,
    seed: int | None = None,
    round_robin: bool = False,
    sequential: bool = False,
    jobs: int = 1,
    cluster: str | None = None,
    checkpoint: Where = None,
    csv: Where = None,
    records: Where = None,
    force: bool = False,
    progress: Callable[[ArenaReport, int, int], object] | None = None,
    warn: Callable[[str], object] = warnings.warn,
) -> ArenaReport:
    """Play every deal from every seat. Bots that do not fit one table play a round robin.

    The keywords are the options of `bonepile arena`. `progress` is called after every deal with
    the report so far, the hands or matches played, and those wanted.
    """
    if hands is not None and matches is not None:
        raise RulesError("Give hands or matches, not both.", "bad-count")
    unit, given = ("hands", hands) if matches is None else ("matches", matches)
    wanted = check_range(unit, USUAL_HANDS if given is None else given, 1, None, "bad-count")
    check_range("jobs", jobs, 1, MOST_JOBS, "bad-count")
    rules = rules_from(rules, {}) if isinstance(rules, str) else check_rules(rules)
    with redirect_stdout(sys.stderr):
        entrants = read_entrants(bots, think, playouts, timeout)
    seed = check_seed(seed)
    contest = Contest(
        rules,
        entrants,
        secrets.randbits(32) if seed is None else seed,
        round_robin or not fit_one_table(rules, len(entrants)),
    )
    saves = Checkpoint(checkpoint, "arena")
    report = resumed_report(saves, contest, keeps_seed=seed is not None)
    if report.deals:
        warn(f"Going on from {checkpoint}. Hands so far: {report.hands:,}.")
    save_report(saves, report)  # A file that cannot be written should fail now.
    exports = Exports(report, _path(csv), _path(records), force)

    def is_enough() -> bool:
        played = report.least_played(unit)
        if progress:
            progress(report, played, wanted)
        if saves.is_due:
            save_report(saves, report)
        is_decided = sequential and report.is_balanced and report.verdict() != "undecided"
        return is_decided or (report.is_balanced and played >= wanted)

    try:
        with (
            workers_for(jobs, cluster, warn) as (executor, width),
            closing(_deals(report, executor, width, records is not None)) as deals,
        ):
            while not is_enough():
                deal = next(deals)
                exports.add(deal)
                report.add(deal)
    finally:
        save_report(saves, report)
    return report


def _path(given: Where) -> Path | None:
    return None if given is None else Path(given)


def _deals(
    report: ArenaReport, executor: Executor, jobs: int, keeps_records: bool
) -> Generator[PlayedDeal, None, None]:
    """In their own order, whoever plays them, so that `jobs` cannot change the result."""
    numbers = itertools.count(report.deals)
    waiting: deque[Future[list[PlayedDeal]]] = deque()
    started = time.monotonic()
    done = 0
    while True:
        size = int(_SECONDS_A_JOB * done / jobs / (time.monotonic() - started + 1e-3))
        while len(waiting) < 2 * jobs - 1:
            batch = list(itertools.islice(numbers, min(max(size, 1), _LARGEST_JOB)))
            waiting.append(
                executor.submit(play_deals, report.contest, batch, report.withdrawn, keeps_records)
            )
        while not wait([waiting[0]], WAKE_SECONDS).done:
            pass
        deals = waiting.popleft().result()
        done += len(deals)
        yield from deals
