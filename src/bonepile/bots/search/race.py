"""Candidates compared deal by deal, with the hopeless ones dropped early."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from bonepile.bots.search.statistics import differences, independent_error, mean, standard_error

_DEALS_TO_CALL_EQUAL: Final = 1_000


@final
class Race:
    """Candidates are known by their index. `running` lists those that are still being tried."""

    def __init__(self, priors: vec[float], least_pull: float = 1e-9) -> None:
        self.priors: Final = priors
        """Each candidate's head start, in standard deviations of one deal's difference."""
        self.least_pull: Final = least_pull
        """What a point of prior is still worth after any number of deals. It also breaks ties."""
        self.running = vec[i64](range(len(priors)))
        self.worths: Final = [vec[float]() for _ in range(len(priors))]
        """For each candidate, what each deal brought it."""
        self.deals: i64 = 0

    def record(self, worths: vec[float]) -> None:
        """Add one deal: a worth at the index of each running candidate."""
        self.deals += 1
        for one in self.running:
            self.worths[one] = append(self.worths[one], worths[one])

    def drop_hopeless(self, errors: float, kept: i64) -> None:
        """Drop those that trail the leader by so many standard errors, but not `kept`."""
        leader = self.leader()
        self.running = vec[i64](
            [
                one
                for one in self.running
                if one in (leader, kept) or self._has_hope(one, leader, errors)
            ]
        )

    def keep_best(self) -> float:
        """For one deal of exact worths: keep the candidates that share the best, and return it."""
        best = max([self.worths[one][0] for one in self.running])
        self.running = vec[i64]([one for one in self.running if self.worths[one][0] == best])
        return best

    def leader(self) -> i64:
        """The best by worth and by its prior, whose pull fades as the worth grows certain."""
        leader = self.running[0]
        for one in self.running[1:]:
            gaps = differences(self.worths[one], self.worths[leader])
            error = standard_error(gaps)
            deviation = independent_error(gaps) * math.sqrt(float(len(gaps)))
            if len(gaps) == 1:
                pull = abs(gaps[0])
            else:
                pull = error * error / deviation if deviation else 0.0
            if (
                mean(gaps) + (pull + self.least_pull) * (self.priors[one] - self.priors[leader])
                > 0.0
            ):
                leader = one
        return leader

    def _has_hope(self, one: i64, leader: i64, errors: float) -> bool:
        gaps = differences(self.worths[leader], self.worths[one])
        error = standard_error(gaps)
        if error == 0.0 and mean(gaps) == 0.0:
            return self.deals < _DEALS_TO_CALL_EQUAL
        return mean(gaps) < errors * error
