"""`bonepile arena`."""

from __future__ import annotations

import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from bonepile.cli import output
from bonepile.cli.options import (
    AsJson,
    Game,
    HouseRules,
    Players,
    Playouts,
    Seed,
    chosen_rules,
    decimal,
    whole_from,
)
from bonepile.cli.status import INTERRUPTED
from bonepile.errors import RulesError

if TYPE_CHECKING:
    from bonepile.lab.arena.checkpoint import Checkpoint
    from bonepile.lab.arena.runner import Report

_USUAL_HANDS = 1000
_MOST_JOBS = 256


class _Goal(NamedTuple):
    hands: int
    matches: int | None
    sequential: bool


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="Two or more, each built in or module:Class, with its own budget "
            "if you like: master,think=0.1. The last fills any spare seats.",
        ),
    ],
    hands: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=whole_from(1),
            help=f"Play at least this many hands ({_USUAL_HANDS}).",
        ),
    ] = None,
    matches: Annotated[
        int | None,
        typer.Option(metavar="N", parser=whole_from(1), help="Count whole matches, not hands."),
    ] = None,
    think: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", parser=decimal, help="Each bot's time for a move."),
    ] = None,
    playouts: Playouts = None,
    sequential: Annotated[
        bool,
        typer.Option("--sequential", help="Stop once the first bot is clearly stronger or weaker."),
    ] = False,
    jobs: Annotated[
        int, typer.Option(metavar="N", parser=whole_from(1, _MOST_JOBS), help="Processes to use.")
    ] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save progress here, and go on from it if it exists."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the result as PNG, SVG or PDF.")
    ] = None,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure bots against each other.

    Every deal is played from every seat, so that its luck cancels out.
    """
    from bonepile.cli.terminal.standings import show_standings
    from bonepile.lab.arena.checkpoint import Checkpoint, resumed_report
    from bonepile.lab.arena.contest import Contest
    from bonepile.lab.arena.entrants import read_entrants, seatings

    if hands and matches:
        raise RulesError("Give --hands or --matches, not both.", "bad-count")
    rules = chosen_rules(game, players, house_rules, seats_named=len(bots))
    seatings(rules, len(bots))  # Refuses a number of bots that cannot be seated.
    with redirect_stdout(sys.stderr):
        entrants = read_entrants(bots, think, playouts)
    if plot:
        from bonepile.lab.arena import plot as plotting

        plotting.check_path(plot)
    contest = Contest(rules, entrants, secrets.randbits(32) if seed is None else seed)
    saves = Checkpoint(checkpoint, "arena")
    report = resumed_report(saves, contest, keeps_seed=seed is not None)
    if report.deals:
        output.warn(f"Going on from {checkpoint}. Hands so far: {report.hands:,}.")
    goal = _Goal(hands or _USUAL_HANDS, matches, sequential)
    is_whole = _play(report, goal, jobs, cluster, saves)
    if report.deals and as_json:
        output.print_json(report.to_dict())
    elif report.deals:
        show_standings(report, sequential)
    if report.deals and plot:
        plotting.save(report, plot)
    if not is_whole:
        if checkpoint:
            output.warn(f"Saved in {checkpoint}. Run the same command to go on.")
        raise typer.Exit(INTERRUPTED)


def _play(report: Report, goal: _Goal, jobs: int, cluster: str | None, saves: Checkpoint) -> bool:
    """Returns False after Ctrl-C, which leaves the report with the deals finished so far."""
    from bonepile.lab.arena.checkpoint import save_report
    from bonepile.lab.arena.runner import run
    from bonepile.lab.arena.workers import workers_for

    hands, matches, sequential = goal
    save_report(saves, report)  # A file that cannot be written should fail now.
    with output.progress_bar("Playing") as progress:

        def is_enough(report: Report) -> bool:
            played = report.matches if matches else report.hands
            progress(played, matches or hands)
            if saves.is_due:
                save_report(saves, report)
            return played >= (matches or hands) or (sequential and report.verdict() != "undecided")

        try:
            with workers_for(jobs, cluster, output.warn) as (executor, width):
                run(report, executor, width, is_enough)
        except KeyboardInterrupt:
            return False
        finally:
            save_report(saves, report)
    return True
