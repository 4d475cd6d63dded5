"""An arena's report as a picture."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from bonepile.errors import BonepileError
from bonepile.lab.arena.report import ArenaReport
from bonepile.lab.arena.statistics import Estimate
from bonepile.lab.extras import needs_extra

with needs_extra("lab", "--plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")
_INK = "#1d6b4f"
_GREY = "#666666"


def check_path(path: Path, force: bool) -> None:
    """Called before the run, so that hours of play do not end in a typing mistake."""
    if path.suffix.lower() not in _SUFFIXES:
        raise BonepileError("A plot is a file that ends in .png, .svg or .pdf.", "bad-plot")
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise BonepileError(f"Cannot write {path}: name a file in a writable folder.", "unwritable")
    if path.exists() and not force:
        raise BonepileError(f"{path} already exists. Name another, or add --force.", "exists")


def save(report: ArenaReport, path: Path) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A bot's name may be in any script.
        figure_of(report).savefig(path, dpi=150)


def figure_of(report: ArenaReport) -> Figure:
    count = len(report.standings)
    width = max(10, 5 + 0.9 * count) if report.pairings else 10
    figure = Figure(figsize=(width, 1.7 + 0.6 * count), layout="constrained")
    panels = figure.subplots(1, 2 if report.pairings else 3, sharey=True)
    note = (_draw_round_robin if report.pairings else _draw_one_table)(report, *panels)
    names = [
        f"{number}. " * bool(report.pairings) + each.entrant.label
        for number, each in enumerate(report.standings, 1)
    ]
    panels[0].set_yticks(range(count), names, parse_math=False)
    panels[0].set_ylim(count - 0.5, -0.7)
    figure.suptitle(report.heading)
    figure.supxlabel(f"Bars are 95% intervals. {note}", color=_GREY, fontsize="small")
    return figure


def _draw_one_table(report: ArenaReport, *panels: Axes) -> str:
    standings, (hands, points, matches) = report.standings, panels
    better = " (fewer is better)" if report.contest.rules.is_round_game else ""
    _draw(hands, "Hands won, %", [each.hands_won.as_share() for each in standings], 100)
    _draw(points, f"Points a hand{better}", [each.points_per_hand for each in standings], 1)
    _draw(matches, "Matches won, %", [each.matches_won.as_share() for each in standings], 100)
    for panel in (hands, matches):
        panel.axvline(100 * report.even_share, color=_GREY, linestyle=":", zorder=1)
        low, high = panel.get_xlim()
        panel.set_xticks([tick for tick in panel.get_xticks() if 0 <= tick <= 100])
        panel.set_xlim(low, high)
    return "The dotted line is an even share."


def _draw_round_robin(report: ArenaReport, *panels: Axes) -> str:
    ratings, cross = panels
    _draw(ratings, "Rating, Elo", report.ratings(), 1, places=0)
    ratings.axvline(0, color=_GREY, linestyle=":", zorder=1)
    bots = range(len(report.standings))
    shares = [
        [
            math.nan if bot == other else 100 * report.share_against(bot, other).value
            for other in bots
        ]
        for bot in bots
    ]
    # The range is wider than 0 to 100, so that black figures stay readable.
    cross.imshow(shares, cmap="BrBG", vmin=-30, vmax=130, aspect="auto")
    for bot, other in permutations(bots, 2):
        cross.text(other, bot, f"{shares[bot][other]:.1f}", ha="center", va="center")
    cross.set_xticks(bots, [str(bot + 1) for bot in bots])
    cross.set_title("Matches won against each bot, %", fontsize="medium")
    cross.tick_params(length=0)
    cross.set_frame_on(False)
    return "Ratings average 0."


def _draw(
    panel: Axes, title: str, estimates: Sequence[Estimate], scale: int, places: int = 1
) -> None:
    for row, (value, low, high) in enumerate(estimates):
        if low is not None and high is not None:
            panel.plot([scale * low, scale * high], [row, row], "|-", color=_INK, linewidth=2)
        panel.plot(scale * value, row, "o", color=_INK)
        panel.annotate(
            f"{scale * value:.{places}f}",
            (scale * value, row),
            xytext=(0, 7),
            textcoords="offset points",
            ha="center",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5},
        )
    panel.set_title(title, fontsize="medium")
    panel.margins(x=0.12)
    panel.tick_params(axis="y", length=0)
    for side in ("top", "right", "left"):
        panel.spines[side].set_visible(False)
