"""An arena's report as plain text, 80 columns wide where the names allow."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

import bonepile
from bonepile.game.options import value_text
from bonepile.game.signature import signature
from bonepile.lab.arena.report import ArenaReport, Standing
from bonepile.lab.arena.statistics import Estimate

_WIDTH = 80
_GAP = "  "


def report_lines(report: ArenaReport) -> Iterator[str]:
    yield from _wrapped(report.heading)
    yield ""
    yield from _standings(report)
    yield ""
    yield f"In brackets, 95% intervals. An even share is {report.even_share:.0%}."
    if report.contest.rules.is_round_game:
        yield "Fewer points are better in this game."
    yield from _wrapped(
        f"Sequential test of {report.contest.entrants[0].label}: {report.verdict()}."
    )
    if report.pairings:
        yield from ("", "Ratings, on Elo's scale, and matches won against each bot, %:", "")
        yield from _cross_table(report)
    for standing in report.standings:
        yield from _faults(report, standing)
    yield ""
    yield from _conditions(report)


def _standings(report: ArenaReport) -> Iterator[str]:
    rows = [
        [
            standing.entrant.label,
            _with_interval(standing.hands_won.as_share(), 100),
            _with_interval(standing.points_per_hand, 1),
            _with_interval(standing.matches_won.as_share(), 100),
            f"{1000 * standing.seconds_per_move:.1f}",
        ]
        for standing in report.standings
    ]
    return _table([["bot", "hands won %", "points a hand", "matches won %", "ms a move"], *rows])


def _cross_table(report: ArenaReport) -> Iterator[str]:
    ratings = report.ratings()
    order = sorted(range(len(ratings)), key=lambda bot: -ratings[bot].value)
    rows = [["bot", "rating", *(str(rank + 1) for rank in range(len(order)))]]
    for rank, bot in enumerate(order, 1):
        value, low, _ = ratings[bot]
        rows.append(
            [
                f"{rank}. {report.contest.entrants[bot].label}",
                f"{value:+.0f} +/- {value - (low or 0):.0f}",
                *(
                    "-" if other == bot else f"{100 * report.share_against(bot, other).value:.1f}"
                    for other in order
                ),
            ]
        )
    return _table(rows)


def _faults(report: ArenaReport, standing: Standing) -> Iterator[str]:
    label = standing.entrant.label
    if standing.overruns:
        yield ""
        yield from _wrapped(
            f"Moves on which {label} overran its {standing.entrant.seconds_allowed:g} s: "
            f"{standing.overruns:,}. The longest took {standing.longest:.2f} s."
        )
    if standing.forfeits:
        yield from ("", f"Hands forfeited by {label}: {standing.forfeits:,}.")
    for forfeit in [each for each in report.forfeits if each.bot == label][:3]:
        place = f"Match seed {forfeit.match_seed}, hand {forfeit.hand}, seat {forfeit.seat}"
        yield f"  {place}: {' '.join(forfeit.reason.split())}"
    if standing.is_withdrawn:
        yield "  It hung in deal after deal, so it forfeited the rest without being asked."


def _conditions(report: ArenaReport) -> Iterator[str]:
    """All that somebody needs to repeat the run."""
    form = "compiled" if bonepile.COMPILED else "interpreted"
    yield f"Bonepile {bonepile.__version__}, {form}, signature {signature()}."
    options = report.contest.rules.options.items()
    yield from _wrapped("Rules: " + " ".join(f"{name}={value_text(it)}" for name, it in options))
    for entrant in report.contest.entrants:
        limits = {"think": entrant.seconds_allowed, "playouts": entrant.playouts}
        budget = " ".join(f"{name}={limit}" for name, limit in limits.items() if limit)
        yield from _wrapped(f"Budget of {entrant.label}: {budget or 'none'}")


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name is never broken. One that is too long for its column gets a line to itself."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    first = min(widths[0], max(_WIDTH - sum(widths[1:]) - len(_GAP) * len(widths[1:]), 3))
    for name, *cells in rows:
        if cell_len(name) > first:
            yield name
        start = set_cell_size(name if cell_len(name) <= first else "", first)
        yield _GAP.join([start, *map(str.rjust, cells, widths[1:])])


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, subsequent_indent=_GAP, break_long_words=False, break_on_hyphens=False
    )


def _with_interval(estimate: Estimate, scale: int) -> str:
    text = f"{scale * estimate.value:.1f}"
    if estimate.low is None or estimate.high is None:
        return text
    return f"{text} ({scale * estimate.low:.1f}-{scale * estimate.high:.1f})"
