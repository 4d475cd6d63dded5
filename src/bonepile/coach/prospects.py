"""What the end of a hand brings each seat: a share of the win, and points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bonepile.engine.board import Board
from bonepile.engine.opening import Opening
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.hands import winning_seats

Ending = tuple[int, tuple[int, ...]]
"""The seats that won, as a mask, and the scores afterwards."""


class Prospect(NamedTuple):
    chance: float
    """Of winning the hand. A tie is a win shared."""
    points: float
    """Gained on the average other side. Higher is better, also where the lowest score wins."""

    def plus(self, other: Prospect) -> Prospect:
        return Prospect(self.chance + other.chance, self.points + other.points)

    def minus(self, other: Prospect) -> Prospect:
        return Prospect(self.chance - other.chance, self.points - other.points)

    def to_dict(self) -> dict[str, float]:
        return {"chance": round(self.chance, 4), "points": round(self.points, 2)}


NOTHING = Prospect(0.0, 0.0)


def ending_of(settled: Board) -> Ending:
    return winning_seats(settled), tuple(settled.scores)


class Stakes:
    """Reads the endings of one hand."""

    def __init__(self, rules: Rules, opening: Opening) -> None:
        self._sides = rules.sides
        self._sign = -1 if rules.is_round_game else 1
        self._before = opening.scores
        self._players = rules.players
        self._known: dict[Ending, list[Prospect]] = {}

    def of(self, ending: Ending, seat: int) -> Prospect:
        if ending not in self._known:
            self._known[ending] = self._by_side(*ending)
        return self._known[ending][seat % len(self._sides)]

    def mean(self, endings: Sequence[Ending]) -> tuple[Prospect, ...]:
        """One for each seat."""
        counts = Counter(endings).items()
        means = []
        for seat in range(self._players):
            chance = points = 0.0
            for ending, count in counts:
                prospect = self.of(ending, seat)
                chance += count * prospect.chance
                points += count * prospect.points
            means.append(Prospect(chance / len(endings), points / len(endings)))
        return tuple(means)

    def _by_side(self, winners: int, scores: tuple[int, ...]) -> list[Prospect]:
        sides = self._sides
        gains = [self._sign * (scores[side[0]] - self._before[side[0]]) for side in sides]
        # A hand that nobody wins is shared by all.
        wins = [not winners or bool(winners >> side[0] & 1) for side in sides]
        return [
            Prospect(won / sum(wins), gain - (sum(gains) - gain) / (len(sides) - 1))
            for won, gain in zip(wins, gains, strict=True)
        ]
