"""An arena's report, in the terminal."""

from __future__ import annotations

from rich.table import Table

from bonepile.cli import output
from bonepile.lab.arena.runner import Report
from bonepile.lab.arena.statistics import Estimate


def show_standings(report: Report, sequential: bool) -> None:
    table = Table("bot", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    for heading in ("hands won %", "points a hand", "matches won %", "ms a move"):
        table.add_column(heading, justify="right", no_wrap=True)
    for standing in report.standings:
        table.add_row(
            output.inert(standing.label),
            _with_interval(standing.hands_won.as_share(), 100),
            _with_interval(standing.points_per_hand, 1),
            _with_interval(standing.matches_won.as_share(), 100),
            f"{1000 * standing.seconds_per_move:.1f}",
        )
    print(f"{report.heading}\n")
    output.console().print(table)
    print(f"\nIn brackets, 95% intervals. An even share is {report.even_share:.0%}.")
    if report.contest.rules.is_round_game:
        print("Fewer points are better in this game.")
    if sequential:
        print(f"Sequential test of {output.inert(report.standings[0].label)}: {report.verdict()}.")
    _show_forfeits(report)


def _show_forfeits(report: Report) -> None:
    for standing in report.standings:
        if standing.forfeits:
            print(f"\nHands forfeited by {output.inert(standing.label)}: {standing.forfeits:,}.")
        for forfeit in [each for each in report.forfeits if each.bot == standing.label][:3]:
            place = f"Match seed {forfeit.match_seed}, hand {forfeit.hand}, seat {forfeit.seat}"
            print(f"  {place}: {output.inert(forfeit.reason)}")


def _with_interval(estimate: Estimate, scale: int) -> str:
    text = f"{scale * estimate.value:.1f}"
    if estimate.low is None or estimate.high is None:
        return text
    return f"{text} ({scale * estimate.low:.1f}-{scale * estimate.high:.1f})"
