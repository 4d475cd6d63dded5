"""Means with 95% intervals, from samples that each hold several dependent games."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

Z_95 = 1.959964
_ALPHA = 0.05
_TIGHTEST_NEAR = 100
"""At about ten times this many samples, the sequential test comes closest to a fixed one."""


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None
    """The ends are None where one sample leaves the spread unknown."""


@dataclass
class Ratio:
    """A total over a count, such as points over hands, where a sample adds to both."""

    samples: int = 0
    total: float = 0.0
    count: float = 0.0
    total_squares: float = 0.0
    count_squares: float = 0.0
    products: float = 0.0

    def add(self, total: float, count: float) -> None:
        self.samples += 1
        self.total += total
        self.count += count
        self.total_squares += total * total
        self.count_squares += count * count
        self.products += total * count

    @property
    def value(self) -> float:
        return self.total / self.count

    def standard_error(self) -> float:
        """By the delta method. Needs two samples."""
        ratio = self.value
        squares = self.total_squares - 2 * ratio * self.products + ratio**2 * self.count_squares
        return math.sqrt(max(squares, 0.0) * self.samples / (self.samples - 1)) / self.count

    def as_mean(self) -> Estimate:
        if self.samples < 2:
            return Estimate(self.value, None, None)
        reach = student_t(self.samples - 1) * self.standard_error()
        return Estimate(self.value, self.value - reach, self.value + reach)

    def effective_size(self) -> float:
        """How many independent games would give a share as precisely."""
        if not self._has_spread():
            return float(self.samples)
        return self.value * (1 - self.value) / self.standard_error() ** 2

    def _has_spread(self) -> bool:
        return self.samples > 1 and self.standard_error() > 1e-9

    def as_share(self) -> Estimate:
        """Wilson's interval at the effective sample size, so that it stays within 0 and 1."""
        share, size = self.value, self.effective_size()
        z = student_t(self.samples - 1) if self._has_spread() else Z_95
        pull = z * z / size
        middle = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
        return Estimate(share, max(0.0, middle - reach), min(1.0, middle + reach))

    def is_surely_not(self, share: float) -> bool:
        """A test that may be asked after every sample, and is still wrong at most 5% of the time.

        It is Robbins' normal-mixture confidence sequence. One extra sample at the widest spread
        keeps a short run of equal results from passing for certainty.
        """
        samples = self.samples
        if samples < 2:
            return False
        variance = self.standard_error() ** 2 * samples + 0.25 / samples
        stretch = samples + _TIGHTEST_NEAR
        bound = math.sqrt(variance * stretch * math.log(stretch / (_TIGHTEST_NEAR * _ALPHA**2)))
        return abs(self.value - share) * samples > bound


def student_t(freedom: int) -> float:
    """The 97.5th percentile: exact for one and two degrees, then a series good to 0.2%."""
    if freedom <= 2:
        return (12.7062, 4.3027)[freedom - 1]
    return Z_95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 1.59 / freedom**4
