"""Ratings, by openskill, on the scale of chess: 100 points more wins 64 matches in 100."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bonepile.tables.table import Table

_BETA = 123
"""With this, the model's chance of a win is Elo's."""
_DRIFT = 3
"""How far a player's skill may move from one match to the next."""
_SETTLED = 75
"""A rating with a larger deviation is provisional."""

BOT_RATINGS = {"beginner": 1283, "club": 1400, "expert": 1435, "master": 1473}
"""Fixed, to anchor the scale. Each gap is from that level's wins against the one below."""


class Rating(NamedTuple):
    mean: float = 1400
    deviation: float = 150
    matches: int = 0

    @property
    def shown(self) -> int:
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SETTLED


def rated(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    """Each side's ratings after a match. A lower place is better, and places may be shared."""
    model = PlackettLuce(beta=_BETA, tau=_DRIFT)
    teams = [[model.rating(one.mean, one.deviation) for one in side] for side in sides]
    after = model.rate(teams, ranks=list(places))
    return [
        [Rating(new.mu, new.sigma, old.matches + 1) for old, new in zip(side, team, strict=True)]
        for side, team in zip(sides, after, strict=True)
    ]


def ratings_after(table: Table, before: Mapping[int, Rating]) -> dict[int, Rating]:
    """By person, for those who have a rating and a result that counts."""

    def rating_at(seat: int) -> Rating:
        held = table.seats[seat]
        if held.person is None and held.bot:
            return Rating(BOT_RATINGS[held.bot], deviation=1)
        return Rating() if held.person is None else before.get(held.person, Rating())

    def place_of(side: Sequence[int]) -> int:
        has_resigned = any(table.seats[seat].is_resigned for seat in side)
        return 2 if has_resigned else 0 if side[0] in table.winners else 1

    sides = table.rules.sides
    after = rated([list(map(rating_at, side)) for side in sides], list(map(place_of, sides)))
    counted = {result.person for result in table.results if result.counted}
    return {
        person: rating
        for side, ratings in zip(sides, after, strict=True)
        for seat, rating in zip(side, ratings, strict=True)
        if (person := table.seats[seat].person) in before and person in counted
    }
