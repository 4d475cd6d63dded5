"""Learns the policies' weights from self-play: `python -m bonepile.lab.training`."""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from librt.vecs import vec

from bonepile.bots.core.learning import Adam, Student
from bonepile.bots.styles import WEIGHTS_FOLDER, style_of, write_weights
from bonepile.engine.rng import Rng
from bonepile.engine.rules import OptionValue, Rules
from bonepile.game.options import rules
from bonepile.lab.workers import executor_for

_BATCH = 256
_RATE = 0.02
_GREED = 0.08
"""Most of the reward is for winning the hand; this much more is for a usual hand's points."""


class Course(NamedTuple):
    """The first game gets three batches in four. The others keep the weights sane near it."""

    batches: int
    games: tuple[Rules, ...]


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
        Course(2_500, (_hand("mexican-train"), _hand("mexican-train", players=2, max_pip=9))),
        Course(3_000, (_hand("chicken-foot"), _hand("chicken-foot", players=2, max_pip=6))),
    )
}


def learn(style: str, effort: float = 1.0, seed: int = 0) -> vec[float]:
    course = COURSES[style]
    rng = Rng(seed)
    adam = Adam()
    main, *others = (
        Student(game, adam.weights, adam.gradient, _GREED, rng) for game in course.games
    )
    batches = math.ceil(course.batches * effort)
    for batch in range(batches):
        student = others[batch // 4 % len(others)] if others and batch % 4 == 3 else main
        student.study(_BATCH)
        adam.step(_RATE * (1 - batch / batches))
    return adam.weights


def _learn_and_write(style: str, effort: float, folder: str) -> str:
    started = time.process_time()
    write_weights(folder, style, learn(style, effort))
    return f"{style}: {time.process_time() - started:.0f} s"


def train(styles: list[str], effort: float, folder: str, jobs: int) -> Iterator[str]:
    with executor_for(jobs) as executor:
        for job in [executor.submit(_learn_and_write, style, effort, folder) for style in styles]:
            yield job.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", action="append", choices=COURSES, help="default: all")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the amount of self-play")
    parser.add_argument("--out", default=WEIGHTS_FOLDER, help="default: the package's own weights")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    for line in train(
        arguments.style or list(COURSES), arguments.effort, arguments.out, arguments.jobs
    ):
        print(line, flush=True)


if __name__ == "__main__":
    main()
