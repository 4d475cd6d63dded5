"""Candidates compared deal by deal, with the hopeless ones dropped early."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.policy import float_zeros

_FIRST_CHECK: Final = 48
_SURE: Final = 3.2
"""Standard errors behind the leader at which a move is dropped."""
_ENOUGH_TO_CALL_EQUAL: Final = 1_000
_PRIOR: Final = 3.0
"""How many deals' worth of noise one point of the policy's score counts for, for each rival."""
_LEAST_NOISE: Final = 1e-6


@final
class Race:
    """The search fills `latest` for each entry of `runners`, then calls `record`."""

    def __init__(self, moves: vec[i64], priors: vec[float], rivals: i64) -> None:
        self.moves: Final = moves
        self.priors: Final = priors
        # The more sides there are, the less a move matters beside the luck of the deal.
        self.trust: Final = _PRIOR * float(rivals)
        self.size: Final[i64] = len(moves)
        self.runners = vec[i64](range(len(moves)))
        self.latest: Final = float_zeros(self.size)
        self.totals: Final = float_zeros(self.size)
        self.squared_gaps: Final = float_zeros(self.size * self.size)
        """For each pair, so that the luck of the deal drops out of their comparison."""
        self.deals: i64 = 0
        self.next_check: i64 = _FIRST_CHECK

    def record(self) -> None:
        self.deals += 1
        for one in self.runners:
            self.totals[one] += self.latest[one]
            for other in self.runners:
                gap = self.latest[one] - self.latest[other]
                self.squared_gaps[one * self.size + other] += gap * gap
        if self.deals == self.next_check:
            self.next_check += self.next_check // 4
            leader = self.leader()
            self.runners = vec[i64](
                [one for one in self.runners if one == leader or self._has_hope(one, leader)]
            )

    def keep_best_of_latest(self) -> float:
        """For exact values: only the moves that share the best one run on. Returns that."""
        best = max([self.latest[one] for one in self.runners])
        self.runners = vec[i64]([one for one in self.runners if self.latest[one] == best])
        return best

    def leader(self) -> i64:
        """The best by worth and the policy's opinion, which matters while deals are few."""
        leader = self.runners[0]
        for one in self.runners:
            squares = self.squared_gaps[one * self.size + leader]
            noise = math.sqrt(squares / float(self.deals + 1)) + _LEAST_NOISE
            opinion = self.trust * noise * (self.priors[one] - self.priors[leader])
            if self.totals[one] - self.totals[leader] + opinion > 0.0:
                leader = one
        return leader

    def _has_hope(self, one: i64, leader: i64) -> bool:
        squares = self.squared_gaps[one * self.size + leader]
        if not squares:
            return self.deals < _ENOUGH_TO_CALL_EQUAL
        return self.totals[leader] - self.totals[one] < _SURE * math.sqrt(squares)
