"""A player's own mistakes, set again at growing intervals until they get them right."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from bonepile.coach.advice import report_of, view_of
from bonepile.coach.argument_checks import seat_names
from bonepile.coach.grading import choice_in, judge, weigh_in_order
from bonepile.coach.review_results import FAULTS, Choice, Review
from bonepile.coach.reviewing import view_before
from bonepile.engine.position import distinct_moves
from bonepile.engine.rules import Rules
from bonepile.game.match import Match
from bonepile.game.options import rules_from
from bonepile.game.view import View
from bonepile.present.words.voice import Voice

_DAYS_BY_STREAK = (1, 3, 10)
"""The wait for the next try, by the right answers in a row. With three it is learned."""


@dataclass(frozen=True)
class Drill:
    report: Mapping[str, Any]
    """The position, as its seat saw it."""
    played: str
    best: str
    cost: float
    theme: str | None
    streak: int = 0
    due: str = date.min.isoformat()

    @property
    def id(self) -> str:
        """The same whenever this position is reviewed, also by a release with more options."""
        seen = [self.report.get(part) for part in ("game", "hand", "setup", "moves")]
        return hashlib.sha256(json.dumps(seen).encode()).hexdigest()[:12]

    @cached_property
    def view(self) -> View:
        return view_of(self.report)

    @property
    def is_learned(self) -> bool:
        return self.streak >= len(_DAYS_BY_STREAK)

    def attempt(self, move: str) -> tuple[bool, Choice]:
        """Whether a move is right, and its grade. `best` is always right, and `played` never."""
        view = self.view
        voice = Voice(seat_names(view.rules, None), view.seat)
        tried = view.parse_move(move)
        best, played = (view.parse_move(text).code for text in (self.best, self.played))
        for known in (best, played):
            if len(distinct_moves(view.board, [tried.code, known])) == 1:
                evaluation = weigh_in_order(view, [best, played])
                return known == best, choice_in(view, evaluation, known, voice)
        choice = judge(view, tried, voice)
        return choice.grade not in FAULTS, choice

    def after(self, is_right: bool, today: date) -> Drill:
        """A right answer counts only when the drill is due, as an early one proves little."""
        if is_right and self.due > today.isoformat():
            return self
        streak = self.streak + 1 if is_right else 0
        days = _DAYS_BY_STREAK[min(streak, len(_DAYS_BY_STREAK) - 1)]
        return replace(self, streak=streak, due=(today + timedelta(days)).isoformat())

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"id": self.id, "is_learned": self.is_learned}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Drill:
        return cls(**{name: data[name] for name in cls.__dataclass_fields__})


def drills_in(match: Match, review: Review, seat: int) -> list[Drill]:
    return [
        _drill(view_before(match, hand.number, index), choice)
        for hand in review.hands
        for index, choice in hand.own_choices(seat).items()
        if choice.grade in FAULTS
    ]


def _drill(view: View, choice: Choice) -> Drill:
    report = report_of(view) | {"rules": _house_rules(view.rules)}
    moves = str(choice.played.move), str(choice.best.move)
    return Drill(report, *moves, round(choice.cost, 4), choice.theme)


def _house_rules(rules: Rules) -> dict[str, Any]:
    """Most options are left out, as many drills must fit in one small document."""
    usual = rules_from(rules.game, {}).options
    return {
        name: value
        for name, value in rules.options.items()
        if value != usual[name] or name == "hand_size"  # Its default depends on the others.
    }


def due(drills: Iterable[Drill], today: date) -> list[Drill]:
    """The costliest first."""
    waiting = [one for one in drills if not one.is_learned and one.due <= today.isoformat()]
    return sorted(waiting, key=lambda drill: -drill.cost)
