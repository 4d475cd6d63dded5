"""Hints, tile tracking and game review. The names in `__all__` are public; the modules are not."""

from bonepile.coach.hints import Candidate, Hint, hint
from bonepile.coach.reviewing import review
from bonepile.coach.tracking import Tracker, track
from bonepile.coach.trains import TrainPlan, best_train
from bonepile.coach.verdicts import Review

__all__ = [
    "Candidate",
    "Hint",
    "Review",
    "Tracker",
    "TrainPlan",
    "best_train",
    "hint",
    "review",
    "track",
]
