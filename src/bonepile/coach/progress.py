"""A player's reviews, summed up: what their moves give away, their luck, and their habits."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from bonepile.coach.reasons.themes import THEMES
from bonepile.coach.review_results import HandReview
from bonepile.i18n import Message, decimal, msg, percent, plural

GAMES_IN_A_POINT = 5
_MOST_HABITS = 3
_FEWEST_FAULTS = 3
_LEAST_HABIT = 0.002
"""What a kind of mistake must cost, spread over every choice, to be called a habit."""


@dataclass(frozen=True, slots=True)
class Summary:
    """One seat's part in some reviewed hands. It is small and holds no words, so it can be kept."""

    hands: int = 0
    """The finished ones, which are all that count for `won`, `par` and `luck`."""
    won: float = 0
    par: float = 0
    luck: float = 0
    choices: int = 0
    cost: float = 0
    """The sum of the choices' costs."""
    cost_squares: float = 0
    faults: Mapping[str, tuple[int, float]] = field(default_factory=dict)
    """For each theme, how many faults, and their cost."""

    def plus(self, other: Summary) -> Summary:
        faults = dict(self.faults)
        for theme, (count, cost) in other.faults.items():
            earlier_count, earlier_cost = faults.get(theme, (0, 0))
            faults[theme] = earlier_count + count, round(earlier_cost + cost, 4)
        sums = (round(getattr(self, name) + getattr(other, name), 5) for name in _FIGURES)
        return Summary(**dict(zip(_FIGURES, sums, strict=True)), faults=faults)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


_FIGURES = ("hands", "won", "par", "luck", "choices", "cost", "cost_squares")


class Point(NamedTuple):
    """The chance given away a move, and the ends of its 95% interval."""

    cost: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Habit:
    theme: str
    title: str
    advice: str
    count: int
    cost: float
    """What those faults gave away in all, in hands."""


@dataclass(frozen=True, slots=True)
class Progress:
    choices: int
    cost: float
    """The chance given away by an average unforced move."""
    margin: float
    trend: tuple[Point, ...]
    """One for each game with a choice in it: that game and the few before it."""
    hands: int
    won: float
    par: float
    luck: float
    habits: tuple[Habit, ...]
    """The costliest first."""
    sentences: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "trend": [point._asdict() for point in self.trend],
            "habits": list(map(asdict, self.habits)),
        }


def summarise(hands: Iterable[HandReview], seat: int) -> Summary:
    """Moves that others made for the seat are left out, and so is a hand with no other moves."""
    return _total(part for hand in hands for part in _parts(hand, seat))


def _parts(hand: HandReview, seat: int) -> Iterator[Summary]:
    split = hand.splits[seat]
    movers = {step.made_by for step in hand.steps if step.seat == seat}
    if hand.is_finished and (None in movers or not movers):
        yield Summary(1, split.result.chance, split.par.chance, split.luck.chance)
    for choice in hand.own_choices(seat).values():
        faults = {choice.theme: (1, choice.cost)} if choice.theme else {}
        yield Summary(choices=1, cost=choice.cost, cost_squares=choice.cost**2, faults=faults)


def progress(summaries: Sequence[Summary]) -> Progress:
    """From one summary a game, the oldest first."""
    total = _total(summaries)
    games = [summary for summary in summaries if summary.choices]
    trend = [
        _point(_total(games[max(last - GAMES_IN_A_POINT, 0) : last]))
        for last in range(1, len(games) + 1)
    ]
    overall = _point(total)
    return Progress(
        choices=total.choices,
        cost=overall.cost,
        margin=overall.high - overall.cost,
        trend=tuple(trend),
        hands=total.hands,
        won=total.won,
        par=total.par,
        luck=total.luck,
        habits=_habits(total),
        sentences=tuple(map(str, _sentences(total, games))),
    )


def _total(summaries: Iterable[Summary]) -> Summary:
    return reduce(Summary.plus, summaries, Summary())


def _point(summary: Summary) -> Point:
    count = max(summary.choices, 1)
    mean = summary.cost / count
    # Faults are rare, so a few clean moves prove little: one typical fault is added to the spread.
    spread = max(summary.cost_squares - count * mean**2, 0) + 0.1**2
    margin = 1.96 * math.sqrt(spread) / count
    return Point(mean, max(mean - margin, 0), mean + margin)


def _habits(total: Summary) -> tuple[Habit, ...]:
    habits = [
        Habit(theme, str(THEMES[theme].habit), str(THEMES[theme].advice), count, cost)
        for theme, (count, cost) in total.faults.items()
        if theme in THEMES
        and count >= _FEWEST_FAULTS
        # Less one standard error of the count, so that a short run of slips is no habit.
        and cost * (1 - 1 / math.sqrt(count)) >= _LEAST_HABIT * total.choices
    ]
    return tuple(sorted(habits, key=lambda habit: -habit.cost)[:_MOST_HABITS])


def _sentences(total: Summary, games: Sequence[Summary]) -> Iterator[Message]:
    if total.choices:
        cost, low, high = (percent(share, 1) for share in _point(total))
        yield plural(
            "The {count} unforced move gave away {cost} of a win.",
            "Over {count} unforced moves, each gave away {cost} of a win on average (likely "
            "between {low} and {high}).",
            count=total.choices,
            cost=cost,
            low=low,
            high=high,
        )
    if len(games) >= 4:
        half = len(games) // 2
        yield _change(_point(_total(games[:half])), _point(_total(games[half:])))
    if total.hands:
        yield plural(
            "Won {won} of {count} hand. An even share is {par}, and luck was worth {luck}.",
            "Won {won} of {count} hands. An even share is {par}, and luck was worth {luck}.",
            count=total.hands,
            won=decimal(total.won, int(total.won % 1 > 0)),
            par=decimal(total.par),
            luck=decimal(total.luck, signed=True),
        )


def _change(earlier: Point, later: Point) -> Message:
    noise = math.hypot(earlier.high - earlier.cost, later.high - later.cost)
    if abs(later.cost - earlier.cost) <= noise:
        return msg("The later games cannot yet be told from the earlier ones.")
    costs = {"earlier": percent(earlier.cost, 1), "later": percent(later.cost, 1)}
    if later.cost < earlier.cost:
        return msg("The later games were better: {later} a move, down from {earlier}.", **costs)
    return msg("The later games were worse: {later} a move, up from {earlier}.", **costs)
