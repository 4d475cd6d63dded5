"""A play, described by what the mover can see: their own tiles and the public facts.

Each feature crosses a few small counts into one index below `FEATURE_SIZE`, and a policy has a
weight for every index.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.inference.situation import Situation

PLAY_FEATURES_VERSION: Final = 1
"""Raise it when a feature changes, and train again."""

MOST_FEATURES: Final = 24
FEATURE_SIZE: Final = 128


def upto(count: i64, most: i64) -> i64:
    return count if count < most else most


def has(mask: i64, position: i64) -> i64:
    return mask >> position & 1


class Features:
    """Call `prepare` once a turn, then `describe` for each play."""

    def __init__(self, count: i64) -> None:
        self.count: Final = count
        self.wins_match = False
        """Whether the play last described reaches the target."""

    def prepare(self, situation: Situation) -> None:
        raise NotImplementedError

    def describe(self, situation: Situation, move: i64, out: vec[i64], at: i64) -> None:
        """Write the play's `count` indices to `out`, from `at` on."""
        raise NotImplementedError
