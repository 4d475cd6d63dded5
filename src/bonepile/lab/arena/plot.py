"""An arena's report as a picture."""

from __future__ import annotations

import os
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path

from bonepile.errors import BonepileError
from bonepile.game.phrases import listed
from bonepile.lab.arena.runner import Report
from bonepile.lab.arena.statistics import Estimate
from bonepile.lab.extras import needs_extra

with needs_extra("lab", "--plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf")
_INK = "#1d6b4f"
_GREY = "#666666"


def check_path(path: Path) -> None:
    """Before the run, so that hours of play do not end in a typing mistake."""
    if path.suffix.lower() not in _SUFFIXES:
        raise BonepileError(f"--plot takes a file that ends in {listed(_SUFFIXES)}.", "bad-plot")
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise BonepileError(f"Cannot write {path}: name a file in a writable folder.", "unwritable")


def save(report: Report, path: Path) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A bot's name may be in any script.
        figure_of(report).savefig(path, dpi=150)


def figure_of(report: Report) -> Figure:
    rules, standings = report.contest.rules, report.standings
    figure = Figure(figsize=(10, 1.7 + 0.6 * len(standings)), layout="constrained")
    hands, points, matches = figure.subplots(1, 3, sharey=True, gridspec_kw={"wspace": 0.08})
    better = " (fewer is better)" if rules.is_round_game else ""
    _draw(hands, "Hands won, %", [each.hands_won.as_share() for each in standings], 100)
    _draw(points, f"Points a hand{better}", [each.points_per_hand for each in standings], 1)
    _draw(matches, "Matches won, %", [each.matches_won.as_share() for each in standings], 100)
    for panel in (hands, matches):
        panel.axvline(100 * report.even_share, color=_GREY, linestyle=":", zorder=1)
        low, high = panel.get_xlim()
        panel.set_xticks([tick for tick in panel.get_xticks() if 0 <= tick <= 100])
        panel.set_xlim(low, high)
    labels = [textwrap.fill(each.label, 28) for each in standings]
    hands.set_yticks(range(len(standings)), labels, parse_math=False)
    hands.set_ylim(len(standings) - 0.5, -0.7)
    figure.suptitle(report.heading)
    figure.supxlabel(
        "Bars are 95% intervals. The dotted line is an even share.", color=_GREY, fontsize="small"
    )
    return figure


def _draw(panel: Axes, title: str, estimates: Sequence[Estimate], scale: int) -> None:
    for row, (value, low, high) in enumerate(estimates):
        if low is not None and high is not None:
            panel.plot([scale * low, scale * high], [row, row], "|-", color=_INK, linewidth=2)
        panel.plot(scale * value, row, "o", color=_INK)
        panel.annotate(
            f"{scale * value:.1f}",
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
