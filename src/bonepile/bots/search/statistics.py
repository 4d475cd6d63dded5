"""Means and standard errors of playouts, which are not independent.

The deals come from a Markov chain: each is much like the one before, and often the same.
"""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

BATCHES: Final = 20


def differences(ones: vec[float], others: vec[float]) -> vec[float]:
    """On the deals that both were tried on, so that the luck of the deal cancels."""
    result = ones[: len(others)]
    index: i64
    for index in range(len(result)):
        result[index] -= others[index]
    return result


def mean(samples: vec[float]) -> float:
    total = 0.0
    for sample in samples:
        total += sample
    return total / float(len(samples)) if len(samples) else 0.0


def standard_error(samples: vec[float]) -> float:
    """By the means of consecutive batches, and never less than for independent samples."""
    return max(independent_error(samples), _batch_error(samples, len(samples) // BATCHES))


def independent_error(samples: vec[float]) -> float:
    return _batch_error(samples, 1)


def _batch_error(samples: vec[float], size: i64) -> float:
    if size == 0 or len(samples) < 2 * size:
        return 0.0
    batches = len(samples) // size
    centre = mean(samples)
    squares = 0.0
    batch: i64
    index: i64
    for batch in range(batches):
        deviation = 0.0
        for index in range(batch * size, (batch + 1) * size):
            deviation += samples[index] - centre
        squares += deviation * deviation
    return math.sqrt(squares / float((batches - 1) * size * len(samples)))
