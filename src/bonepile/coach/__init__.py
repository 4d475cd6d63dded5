"""Hints, tile tracking and game review. The names in `__all__` are public; the modules are not."""

from bonepile.coach.hints import Candidate, Hint, hint
from bonepile.coach.prospects import Prospect
from bonepile.coach.review_results import Choice, HandReview, Review, Split, Step
from bonepile.coach.reviewing import review
from bonepile.coach.tracking import Count, Holding, Tracker, track
from bonepile.coach.trains import TrainPlan, best_train

__all__ = [
    "Candidate",
    "Choice",
    "Count",
    "HandReview",
    "Hint",
    "Holding",
    "Prospect",
    "Review",
    "Split",
    "Step",
    "Tracker",
    "TrainPlan",
    "best_train",
    "hint",
    "review",
    "track",
]
