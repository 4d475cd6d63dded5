"""Measures bots against each other on mirrored deals."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from bonepile.lab.arena.contest import Contest, DealOutcome, Forfeit, Takings, play_deals
from bonepile.lab.arena.statistics import Estimate, Ratio

_SECONDS_A_JOB = 0.2
_LARGEST_JOB = 200
_FORFEITS_KEPT = 20


@dataclass
class Standing:
    label: str
    hands_won: Ratio = field(default_factory=Ratio)
    points: Ratio = field(default_factory=Ratio)
    matches_won: Ratio = field(default_factory=Ratio)
    choices: int = 0
    seconds: float = 0.0
    longest: float = 0.0
    forfeits: int = 0

    def add(self, takings: Takings) -> None:
        self.hands_won.add(takings.hands_won, takings.hands)
        self.points.add(takings.points, takings.hands)
        self.matches_won.add(takings.matches_won, takings.matches)
        self.choices += takings.choices
        self.seconds += takings.seconds
        self.longest = max(self.longest, takings.longest)

    @property
    def points_per_hand(self) -> Estimate:
        """Nobody scores below nothing, however wide the interval of a short run."""
        mean = self.points.as_mean()
        return mean._replace(low=mean.low and max(mean.low, 0.0))

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(self.choices, 1)

    def to_dict(self) -> dict[str, Any]:
        return {
            "bot": self.label,
            "hands_won": self.hands_won.as_share()._asdict(),
            "points_per_hand": self.points_per_hand._asdict(),
            "matches_won": self.matches_won.as_share()._asdict(),
            "seconds_per_move": {"mean": self.seconds_per_move, "longest": self.longest},
            "forfeits": self.forfeits,
        }


class Report:
    """Grows a deal at a time. All the games of a deal make one sample."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.standings = [Standing(entrant.label) for entrant in contest.entrants]
        self.deals = 0
        self.hands = 0
        self.matches = 0
        self.forfeits: list[Forfeit] = []
        """The first few."""
        self.is_adding = False
        """Stays true if Ctrl-C leaves a deal half counted."""

    def add(self, outcome: DealOutcome) -> None:
        self.is_adding = True
        self.hands += outcome.hands
        self.matches += outcome.matches
        for standing, takings in zip(self.standings, outcome.takings, strict=True):
            standing.add(takings)
            standing.forfeits += sum(forfeit.bot == standing.label for forfeit in outcome.forfeits)
        self.forfeits = (self.forfeits + outcome.forfeits)[:_FORFEITS_KEPT]
        self.deals += 1
        self.is_adding = False

    @property
    def even_share(self) -> float:
        return 1 / len(self.contest.rules.sides)

    @property
    def heading(self) -> str:
        rules = self.contest.rules
        return (
            f"{rules.game}, {rules.players} players, seed {self.contest.seed}. "
            f"Deals: {self.deals:,}; matches: {self.matches:,}; hands: {self.hands:,}."
        )

    def verdict(self) -> str:
        """The sequential test, on the first bot's matches: stronger, weaker or undecided."""
        won = self.standings[0].matches_won
        if not won.is_surely_not(self.even_share):
            return "undecided"
        return "stronger" if won.value > self.even_share else "weaker"

    def to_dict(self) -> dict[str, Any]:
        rules = self.contest.rules
        return {
            "game": rules.game,
            "rules": rules.options,
            "seed": self.contest.seed,
            "deals": self.deals,
            "hands": self.hands,
            "matches": self.matches,
            "even_share": self.even_share,
            "bots": [standing.to_dict() for standing in self.standings],
            "verdict": self.verdict(),
            "forfeits": [forfeit._asdict() for forfeit in self.forfeits],
        }


def run(report: Report, executor: Executor, jobs: int, is_enough: Callable[[Report], bool]) -> None:
    """Add deals to the report, in their own order, so that `jobs` cannot change the result."""
    with closing(_outcomes(report.contest, report.deals, executor, jobs)) as outcomes:
        while not is_enough(report):
            report.add(next(outcomes))


def _outcomes(
    contest: Contest, first: int, executor: Executor, jobs: int
) -> Generator[DealOutcome, None, None]:
    deals = itertools.count(first)
    waiting: deque[Future[list[DealOutcome]]] = deque()
    started = time.monotonic()
    done = 0
    try:
        while True:
            size = int(_SECONDS_A_JOB * done / jobs / (time.monotonic() - started + 1e-3))
            while len(waiting) < 2 * jobs - 1:
                batch = list(itertools.islice(deals, min(max(size, 1), _LARGEST_JOB)))
                waiting.append(executor.submit(play_deals, contest, batch))
            outcomes = waiting.popleft().result()
            done += len(outcomes)
            yield from outcomes
    finally:
        for job in waiting:
            job.cancel()
