"""What an arena has found so far."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bonepile
from bonepile.game.signature import signature
from bonepile.lab.arena.contest import Contest
from bonepile.lab.arena.entrants import Entrant
from bonepile.lab.arena.playing import DealTotals, Forfeit, PlayedDeal
from bonepile.lab.arena.ratings import ratings
from bonepile.lab.arena.statistics import Estimate, Ratio

_FORFEITS_KEPT = 20
_HANGS_TO_WITHDRAW = 3


@dataclass
class Standing:
    entrant: Entrant
    hands_won: Ratio = field(default_factory=Ratio)
    points: Ratio = field(default_factory=Ratio)
    matches_won: Ratio = field(default_factory=Ratio)
    choices: int = 0
    seconds: float = 0.0
    longest: float = 0.0
    forfeits: int = 0
    overruns: int = 0
    deals_hung: int = 0
    """How many of the latest deals in a row."""

    def add(self, totals: DealTotals) -> None:
        self.hands_won.add(totals.hands_won, totals.hands)
        self.points.add(totals.points, totals.hands)
        self.matches_won.add(totals.matches_won, totals.matches)
        self.choices += totals.choices
        self.seconds += totals.seconds
        self.longest = max(self.longest, totals.longest)
        self.forfeits += totals.forfeits
        self.overruns += totals.overruns
        if not self.is_withdrawn:
            self.deals_hung = self.deals_hung + 1 if totals.hangs else 0

    @property
    def is_withdrawn(self) -> bool:
        """Waiting for a bot that always hangs would stall the run as surely as one long wait."""
        return self.deals_hung >= _HANGS_TO_WITHDRAW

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
            "bot": self.entrant.label,
            "budget": {"think": self.entrant.seconds_allowed, "playouts": self.entrant.playouts},
            "hands_won": self.hands_won.as_share()._asdict(),
            "points_per_hand": self.points_per_hand._asdict(),
            "matches_won": self.matches_won.as_share()._asdict(),
            "seconds_per_move": {"mean": self.seconds_per_move, "longest": self.longest},
            "forfeits": self.forfeits,
            "overruns": self.overruns,
        }


@dataclass
class Pairing:
    """Two bots of a round robin. The shares are those that the first of them won."""

    hands: int = 0
    matches: int = 0
    hands_won: Ratio = field(default_factory=Ratio)
    matches_won: Ratio = field(default_factory=Ratio)

    def add(self, deal: PlayedDeal) -> None:
        (_, first), (_, second) = sorted(deal.totals.items())
        self.hands += deal.hands
        self.matches += deal.matches
        for name, count in (("hands_won", deal.hands), ("matches_won", deal.matches)):
            own, others = getattr(first, name), getattr(second, name)
            # If both forfeit, nobody wins anything, and that is even.
            share = own / (own + others) if own + others else 0.5
            getattr(self, name).add(share * count, count)


class ArenaReport:
    """Grows a deal at a time. All the games of a deal make one sample."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.standings = [Standing(entrant) for entrant in contest.entrants]
        self.pairings = {pair: Pairing() for pair in contest.pairs}
        self.deals = 0
        self.hands = 0
        self.matches = 0
        self.forfeits: list[Forfeit] = []
        """The first few."""
        self.is_adding = False
        """Stays true if Ctrl-C leaves a deal half counted."""

    def add(self, deal: PlayedDeal) -> None:
        self.is_adding = True
        self.hands += deal.hands
        self.matches += deal.matches
        for entrant, totals in deal.totals.items():
            self.standings[entrant].add(totals)
        if self.pairings:
            self.pairings[min(deal.totals), max(deal.totals)].add(deal)
        self.forfeits = (self.forfeits + deal.forfeits)[:_FORFEITS_KEPT]
        self.deals += 1
        self.is_adding = False

    @property
    def has_figures(self) -> bool:
        """Whether every bot has met every other."""
        return self.deals >= max(len(self.pairings), 1)

    @property
    def is_balanced(self) -> bool:
        """Whether every pair has had as many deals as the others."""
        return self.has_figures and self.deals % max(len(self.pairings), 1) == 0

    @property
    def withdrawn(self) -> list[int]:
        return [at for at, standing in enumerate(self.standings) if standing.is_withdrawn]

    def least_played(self, unit: str) -> int:
        """The `hands` or `matches` so far; in a round robin, of the pair with the fewest."""
        return min(int(getattr(each, unit)) for each in self.pairings.values() or [self])

    def ratings(self) -> list[Estimate]:
        """A round robin's ratings, from the matches won."""
        shares = {pair: pairing.matches_won for pair, pairing in self.pairings.items()}
        return ratings(len(self.standings), shares)

    def share_against(self, bot: int, other: int, of: str = "matches_won") -> Estimate:
        """A cell of a round robin's cross-table."""
        share: Estimate = getattr(self.pairings[min(bot, other), max(bot, other)], of).as_share()
        if bot < other:
            return share
        assert share.low is not None
        assert share.high is not None
        return Estimate(1 - share.value, 1 - share.high, 1 - share.low)

    @property
    def even_share(self) -> float:
        return 1 / len(self.contest.rules.sides)

    @property
    def heading(self) -> str:
        rules = self.contest.rules
        kind = "a round robin at tables of " if self.pairings else ""
        return (
            f"{rules.game}, {kind}{rules.players} players, seed {self.contest.seed}. "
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
        bots = [standing.to_dict() for standing in self.standings]
        for bot, rating in zip(bots, self.ratings() if self.pairings else (), strict=False):
            bot["rating"] = rating._asdict()
        return {
            "version": bonepile.__version__,
            "signature": signature(),
            "compiled": bonepile.COMPILED,
            "game": rules.game,
            "rules": rules.options,
            "seed": self.contest.seed,
            "deals": self.deals,
            "hands": self.hands,
            "matches": self.matches,
            "even_share": self.even_share,
            "bots": bots,
            "round_robin": self.contest.is_round_robin,
            "cross_table": self._cross_table() if self.pairings else None,
            "verdict": self.verdict(),
            "forfeits": [forfeit._asdict() for forfeit in self.forfeits],
        }

    def plot(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Draw the report as PNG, SVG or PDF, by the file's ending. Needs the `lab` extra."""
        from bonepile.lab.arena import plot

        plot.check_path(Path(path), force)
        plot.save(self, Path(path))

    def __str__(self) -> str:
        from bonepile.lab.arena.report_text import report_lines

        return "\n".join(report_lines(self))

    def _cross_table(self) -> list[list[dict[str, Any] | None]]:
        def cell(bot: int, other: int) -> dict[str, Any]:
            measures = ("hands_won", "matches_won")
            return {of: self.share_against(bot, other, of)._asdict() for of in measures}

        bots = range(len(self.standings))
        return [[None if bot == other else cell(bot, other) for other in bots] for bot in bots]
