"""Learns the policies' weights from self-play: `python -m bonepile.lab.training`."""

from __future__ import annotations

import argparse
import math
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import NamedTuple

from librt.vecs import vec

from bonepile.bots.evaluation.learning import Adam, Student
from bonepile.bots.evaluation.weights import WEIGHTS_FOLDER, style_of, write_weights
from bonepile.engine.rng import Rng
from bonepile.engine.rules import OptionValue, Rules
from bonepile.errors import BonepileError
from bonepile.game.options import rules
from bonepile.lab.arena.checkpoint import Checkpoint
from bonepile.lab.arena.watchdog import WAKE_SECONDS
from bonepile.lab.arena.workers import workers_for

_BATCH = 256
_RATE = 0.02


class Course(NamedTuple):
    """The first game gets three batches in four. The others keep the weights sane near it."""

    batches: int
    games: tuple[Rules, ...]
    greed: float = 0.08
    """The reward is 1 for winning the hand, and this much more for a usual hand's points."""


def _hand(game: str, **options: OptionValue) -> Rules:
    single: dict[str, OptionValue] = (
        {"rounds": 1} if rules(game).is_round_game else {"target": None}
    )
    return rules(game, **single, **options)


def _usual_course(game: str, batches: int) -> Course:
    return Course(batches, (_hand(game), _hand(game, players=3), _hand(game, players=4, max_pip=9)))


COURSES = {
    style_of(course.games[0]): course
    for course in (
        Course(24_000, (_hand("matador"),)),
        Course(4_000, (_hand("matador-nine"), _hand("matador", max_pip=12))),
        Course(
            6_000,
            (
                _hand("matador", players=4),
                _hand("matador", players=3),
                _hand("matador-nine", players=5),
            ),
        ),
        Course(
            4_000,
            (
                _hand("matador", players=4, teams=True),
                _hand("block-matador", players=4, teams=True),
            ),
        ),
        _usual_course("block-matador", 8_000),
        _usual_course("straight-draw", 16_000),
        _usual_course("straight-block", 16_000),
        _usual_course("draw", 6_000),
        _usual_course("block", 6_000),
        _usual_course("all-fives", 6_000),
        Course(10_000, (_hand("partnership"), _hand("draw", players=4, teams=True))),
        Course(6_000, (_hand("dominican"), _hand("puerto-rican", early_bonus=False)), 0.4),
        Course(6_000, (_hand("jamaican"),), 0.0),
        Course(4_000, (_hand("cuban"),), 0.3),
        Course(6_000, (_hand("cut-throat"), _hand("straight-block", players=3))),
        Course(4_000, (_hand("five-up"), _hand("five-up", players=4, teams=True)), 0.3),
        Course(
            4_000,
            (_hand("fives-and-threes"), _hand("fives-and-threes", players=4, teams=True)),
            0.3,
        ),
        Course(7_500, (_hand("mexican-train"), _hand("mexican-train", players=2, max_pip=9)), 0.5),
        Course(3_000, (_hand("chicken-foot"), _hand("chicken-foot", players=2, max_pip=6))),
    )
}


def learn(style: str, effort: float = 1.0, seed: int = 0) -> vec[float]:
    course = COURSES[style]
    rng = Rng(seed)
    adam = Adam()
    main, *others = (
        Student(game, adam.weights, adam.gradient, course.greed, rng) for game in course.games
    )
    batches = math.ceil(course.batches * effort)
    for batch in range(batches):
        student = others[batch // 4 % len(others)] if others and batch % 4 == 3 else main
        student.study(_BATCH)
        adam.step(_RATE * (1 - batch / batches))
    return adam.weights


def _learn_timed(style: str, effort: float) -> tuple[str, list[float], float]:
    """Hands the weights back, since a worker on another machine cannot write them here."""
    started = time.process_time()
    weights = list(learn(style, effort))
    return style, weights, time.process_time() - started


def train(
    styles: list[str],
    effort: float,
    folder: str,
    jobs: int,
    cluster: str | None = None,
    checkpoint: str | None = None,
) -> Iterator[str]:
    """Write each style's weights as soon as they are learned, and yield a line about it."""
    if not os.path.isdir(folder):
        raise BonepileError(f"There is no folder {folder} to write to.", "unwritable")
    saves, run = (
        Checkpoint(checkpoint, "training"),
        {"effort": effort, "out": os.path.abspath(folder)},
    )
    with saves.reading() as saved:
        if saved:
            saves.require_same(saved["run"], run)
        done = [name for name in (saved["progress"] if saved else ()) if _has_weights(folder, name)]
    saves.write(run, done)
    yield from (f"{style}: done earlier" for style in styles if style in done)
    waiting = deque(style for style in dict.fromkeys(styles) if style not in done)
    with workers_for(jobs, cluster, partial(print, file=sys.stderr)) as (executor, width):
        running: set[Future[tuple[str, list[float], float]]] = set()
        while waiting or running:
            while waiting and len(running) < width:
                running.add(executor.submit(_learn_timed, waiting.popleft(), effort))
            finished, running = wait(running, WAKE_SECONDS, return_when=FIRST_COMPLETED)
            for job in finished:
                style, weights, seconds = job.result()
                write_weights(folder, style, vec[float](weights))
                done.append(style)
                saves.write(run, done)
                yield f"{style}: {seconds:.0f} s"


def _has_weights(folder: str, style: str) -> bool:
    return os.path.exists(os.path.join(folder, f"{style}.json"))


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", action="append", choices=COURSES, help="default: all")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the amount of self-play")
    parser.add_argument("--out", default=WEIGHTS_FOLDER, help="default: the package's own weights")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler to run on")
    parser.add_argument("--checkpoint", metavar="FILE", help="notes finished styles, to resume")
    return parser


def main() -> None:
    parser = command_line()
    given = parser.parse_args()
    if given.jobs < 1 or not 0 < given.effort < math.inf:
        parser.error("--jobs and --effort must be more than 0")
    styles = given.style or list(COURSES)
    try:
        for line in train(
            styles, given.effort, given.out, given.jobs, given.cluster, given.checkpoint
        ):
            print(line, flush=True)
    except (BonepileError, OSError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


if __name__ == "__main__":
    main()
