"""Learns the bots' weights from self-play: `python -m bonepile.lab.training`."""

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

from bonepile.bots.evaluation.features import FEATURE_SIZE
from bonepile.bots.evaluation.learning import Adam, Student
from bonepile.bots.evaluation.weights import WEIGHTS_FOLDER, style_of, write_weights
from bonepile.engine.rng import Rng
from bonepile.engine.rules import OptionValue, Rules
from bonepile.errors import BonepileError
from bonepile.game.options import rules
from bonepile.lab.arena.checkpoint import Checkpoint
from bonepile.lab.arena.watchdog import WAKE_SECONDS
from bonepile.lab.arena.workers import workers_for
from bonepile.lab.extras import needs_extra

_BATCH = 256
_RATE = 0.02
_NETWORK_RATE = 0.0015
_HANDS_A_STAGE = 50_000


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


class NetworkCourse(NamedTuple):
    hands: int
    games: tuple[Rules, ...]
    """They take turns."""


NETWORK_COURSES = {
    "sum-draw-network": NetworkCourse(
        3_000_000, (*[rules("matador")] * 3, rules("matador", target=100))
    )
}
STYLES = (*NETWORK_COURSES, *COURSES)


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


class TrainingState(NamedTuple):
    """How far a style has come. A policy takes one stage, and a network many."""

    style: str
    stages: int = 0
    rows: list[list[float]] | None = None
    seconds: float = 0.0


def _stages_of(style: str, effort: float) -> int:
    if style in COURSES:
        return 1
    return math.ceil(NETWORK_COURSES[style].hands * effort / _HANDS_A_STAGE)


def _next_stage(progress: TrainingState, effort: float) -> TrainingState:
    """Hands the weights back, since a worker on another machine cannot write them here."""
    started, (style, stage, rows, seconds) = time.process_time(), progress
    if style in COURSES:
        weights = list(learn(style, effort))
        rows = [weights[at : at + FEATURE_SIZE] for at in range(0, len(weights), FEATURE_SIZE)]
    else:
        with needs_extra("lab", "Training a network"):
            from bonepile.lab.network_training import improve
        course, stages = NETWORK_COURSES[style], _stages_of(style, effort)
        hands = math.ceil(course.hands * effort / stages)
        rows = improve(rows, course.games, hands, _NETWORK_RATE * (1 - stage / stages), seed=stage)
    return TrainingState(style, stage + 1, rows, seconds + time.process_time() - started)


def train(
    styles: list[str],
    effort: float,
    folder: str,
    jobs: int,
    cluster: str | None = None,
    checkpoint: str | None = None,
) -> Iterator[str]:
    """Write each style's weights as soon as they are learned, and yield a line for each stage."""
    if not os.path.isdir(folder):
        raise BonepileError(f"There is no folder {folder} to write to.", "unwritable")
    saves = Checkpoint(checkpoint, "training")
    run = {"effort": effort, "out": os.path.abspath(folder)}
    with saves.reading() as saved:
        if saved:
            saves.require_same(saved["run"], run)
        noted = saved["progress"] if saved else []
        done = [name for name in noted if isinstance(name, str) and _has_weights(folder, name)]
        begun = {
            item["style"]: TrainingState(**item) for item in noted if not isinstance(item, str)
        }

    def save() -> None:
        saves.write(run, [*done, *(progress._asdict() for progress in begun.values())])

    save()
    yield from (f"{style}: done earlier" for style in styles if style in done)
    waiting = deque(
        begun.get(style, TrainingState(style))
        for style in dict.fromkeys(styles)
        if style not in done
    )
    with workers_for(jobs, cluster, partial(print, file=sys.stderr)) as (executor, width):
        running: set[Future[TrainingState]] = set()
        while waiting or running:
            while waiting and len(running) < width:
                running.add(executor.submit(_next_stage, waiting.popleft(), effort))
            finished, running = wait(running, WAKE_SECONDS, return_when=FIRST_COMPLETED)
            for job in finished:
                style, stage, rows, seconds = begun[job.result().style] = job.result()
                stages = _stages_of(style, effort)
                if stage < stages:
                    waiting.appendleft(begun[style])
                    line = f"{style}: stage {stage} of {stages}"
                else:
                    write_weights(folder, style, rows or [])
                    done.append(begun.pop(style).style)
                    line = f"{style}: {seconds:.0f} s"
                save()
                yield line


def _has_weights(folder: str, style: str) -> bool:
    return os.path.exists(os.path.join(folder, f"{style}.json"))


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", action="append", choices=STYLES, help="default: all")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the amount of self-play")
    parser.add_argument("--out", default=WEIGHTS_FOLDER, help="default: the package's own weights")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler to run on")
    parser.add_argument("--checkpoint", metavar="FILE", help="notes the progress, to resume")
    return parser


def main() -> None:
    parser = command_line()
    given = parser.parse_args()
    if given.jobs < 1 or not 0 < given.effort < math.inf:
        parser.error("--jobs and --effort must be more than 0")
    styles = given.style or list(STYLES)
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
