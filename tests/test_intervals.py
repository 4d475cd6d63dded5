"""The benchmarks' intervals are what they claim to be."""

import random

import pytest

from benchmarks import intervals


@pytest.mark.parametrize("size", [2, 5, 9, 10, 40])
def test_the_interval_of_a_ratio_holds_the_truth_95_times_in_100(size):
    rng, trials, hits = random.Random(size), 2000, 0
    for _ in range(trials):
        bottoms = [rng.uniform(1, 9) for _ in range(size)]
        found = intervals.ratio([3 * b * rng.lognormvariate(0, 0.2) for b in bottoms], bottoms)
        hits += found.low < 3 < found.high
    assert hits / trials == pytest.approx(0.95, abs=0.015)


def test_trials_take_turns_in_alternating_order_after_a_warm_up():
    clock = iter(range(99))
    samples = intervals.interleaved({"a": clock.__next__, "b": clock.__next__}, 3)
    assert samples == {"a": [2, 5, 6], "b": [3, 4, 7]}
