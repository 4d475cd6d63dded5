"""95% intervals and interleaved timing, for every benchmark in this folder."""

from __future__ import annotations

import math
import os
import platform
import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import bonepile
from bonepile.lab.arena.statistics import student_t


class Interval(NamedTuple):
    """An estimate with its 95% interval. `f"{interval:.1f}"` gives `3.2 (3.0 to 3.4)`."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def mean(samples: Sequence[float]) -> Interval:
    """Student's interval for the mean of two or more independent samples."""
    centre = statistics.fmean(samples)
    error = statistics.stdev(samples) / math.sqrt(len(samples))
    margin = student_t(len(samples) - 1) * error
    return Interval(centre, centre - margin, centre + margin)


def geometric_mean(samples: Sequence[float]) -> Interval:
    """For rates and times, whose noise is a factor."""
    return Interval(*map(math.exp, mean([math.log(sample) for sample in samples])))


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> Interval:
    """Of samples taken in pairs, so that a slow spell of the machine cancels out."""
    return geometric_mean([top / bottom for top, bottom in zip(tops, bottoms, strict=True)])


def interleaved(trials: Mapping[str, Callable[[], float]], repeats: int) -> dict[str, list[float]]:
    """Each trial's results, taken in turn after one round that only warms up."""
    names = list(trials)
    samples: dict[str, list[float]] = {name: [] for name in names}
    for name in names:
        trials[name]()
    for _ in range(repeats):
        for name in names:
            samples[name].append(trials[name]())
        names.reverse()
    return samples


def machine() -> str:
    """A line to print above any figures."""
    form = "compiled" if bonepile.COMPILED else "interpreted"
    return (
        f"Bonepile {bonepile.__version__} ({form}), Python {platform.python_version()}, "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
