"""Is `master` stronger than that of another release? Wald's sequential test, on single hands.

Run it in this folder, with BONEPILE_CLOCK=cpu and BONEPILE_RELEASE as `released.py` says.
"""

from __future__ import annotations

import argparse
import math
from contextlib import suppress

import bonepile
from bonepile.lab.arena import arena
from bonepile.lab.arena.report import ArenaReport
from bonepile.lab.arena.statistics import Ratio
from intervals import Interval, machine

LEADS = {"matador": 0.015, "partnership": 0.03, "chicken-foot": 0.03, "mexican-train": 0.03}
"""The test chooses between an even share and one that is so much larger."""
ERROR = 0.05
"""The chance of either wrong choice."""
BOUND = math.log((1 - ERROR) / ERROR)
FEWEST_DEALS = 100
"""The spread has to be known before it is trusted."""


class DecidedError(Exception):
    """Stops the arena."""


def evidence(won: Ratio, lead: float) -> float:
    """The logarithm of the likelihood ratio, taking the mean share to be normal."""
    return lead * (won.value - 0.5 - lead / 2) / won.standard_error() ** 2


def test(game: str, think: float, most_hands: int, checkpoint: str | None) -> str:
    single = {"rounds": 1} if bonepile.rules(game).is_round_game else {"target": None}
    reports: list[ArenaReport] = []

    def stop_if_decided(report: ArenaReport, _played: int, _wanted: int) -> None:
        reports[:] = [report]
        won = report.pairings[0, 1].matches_won
        if report.deals >= FEWEST_DEALS and abs(evidence(won, LEADS[game])) >= BOUND:
            raise DecidedError

    with suppress(DecidedError):
        arena(
            bonepile.rules(game, **single),
            ["master", "released:Released,name=master"],
            hands=most_hands,
            think=think,
            timeout=0,
            seed=1,
            round_robin=True,
            checkpoint=checkpoint,
            progress=stop_if_decided,
        )
    (report,) = reports
    if report.forfeits:
        raise SystemExit(f"A bot failed: {report.forfeits[0]}")
    won = report.pairings[0, 1].matches_won
    ratio = evidence(won, LEADS[game])
    verdict = "undecided" if abs(ratio) < BOUND else "stronger" if ratio > 0 else "not so far ahead"
    share = Interval(*(100 * (end or 0) for end in won.as_share()))
    return f"| `{game}` | {report.hands:,} | {share:.1f} | {ratio:.2f} | {verdict} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=LEADS)
    parser.add_argument("--think", type=float, default=0.1)
    parser.add_argument("--hands", type=int, default=6_000, help="at most")
    parser.add_argument("--checkpoint", metavar="FILE", help="notes the progress, to resume")
    given = parser.parse_args()
    print(machine())
    print(f"| Game | Hands | Won, % | Log-likelihood ratio, bounds ±{BOUND:.2f} | Verdict |")
    print(test(given.game, given.think, given.hands, given.checkpoint))


if __name__ == "__main__":
    main()
