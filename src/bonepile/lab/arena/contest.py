"""Who plays whom on each deal, and from which seats."""

from __future__ import annotations

import hashlib
from itertools import combinations
from typing import NamedTuple

from bonepile.engine.rules import Rules
from bonepile.lab.arena.entrants import Entrant


class Contest(NamedTuple):
    rules: Rules
    entrants: tuple[Entrant, ...]
    seed: int
    is_round_robin: bool = False

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The pairs of a round robin, which take the deals in turn."""
        return list(combinations(range(len(self.entrants)), 2)) if self.is_round_robin else []

    def seatings(self, deal: int) -> list[tuple[int, ...]]:
        """Each seat's entrant, for every game of one deal."""
        seats, last = range(self.rules.players), len(self.entrants) - 1
        if pairs := self.pairs:
            one, other = pairs[deal % len(pairs)]
            orders = [[pair[seat % 2] for seat in seats] for pair in ((one, other), (other, one))]
        elif self.rules.teams and last == 1:
            orders = [[0, 1, 0, 1]]
        else:
            orders = [[min(seat, last) for seat in seats]]
        turned = (tuple(order[-shift:] + order[:-shift]) for order in orders for shift in seats)
        return list(dict.fromkeys(turned))


def fit_one_table(rules: Rules, bots: int) -> bool:
    return bots in (2, 4) if rules.teams else bots <= rules.players


def seed_from(*numbers: int) -> int:
    return int.from_bytes(hashlib.sha256(repr(numbers).encode()).digest()[:6], "big")
