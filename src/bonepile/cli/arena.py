"""`bonepile arena`."""

from __future__ import annotations

import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from bonepile.cli import output
from bonepile.cli.main import INTERRUPTED
from bonepile.cli.options import AsJson, HouseRules, Players, Seed, chosen_rules
from bonepile.errors import RulesError
from bonepile.game.options import parse_options

if TYPE_CHECKING:
    from bonepile.lab.arena import Report
    from bonepile.lab.checkpoint import Checkpoint
    from bonepile.lab.statistics import Estimate

_USUAL_HANDS = 1000


class _Goal(NamedTuple):
    hands: int
    matches: int | None
    sequential: bool


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...",
            help="A built-in bot or module:Class, with its own budget if you like: "
            "master,think=0.1. The last fills any spare seats.",
        ),
    ],
    hands: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"Play at least this many hands ({_USUAL_HANDS})."),
    ] = None,
    matches: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Count whole matches, not hands.")
    ] = None,
    think: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Each bot's time for a move.")
    ] = None,
    playouts: Annotated[
        int | None, typer.Option(metavar="N", help="Each bot's playouts for a move; repeatable.")
    ] = None,
    sequential: Annotated[
        bool,
        typer.Option("--sequential", help="Stop once the first bot is clearly stronger or weaker."),
    ] = False,
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes to use.")] = 1,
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
    """Measure bots against each other, with every deal played from every seat."""
    from bonepile.lab.checkpoint import Checkpoint, resumed_report
    from bonepile.lab.entrants import read_entrants, seatings
    from bonepile.lab.games import Contest

    if hands and matches:
        raise RulesError("Give --hands or --matches, not both.", "bad-count")
    rules = chosen_rules(game, players, house_rules)
    if (
        len(bots) > rules.players
        and not players
        and "players" not in parse_options(house_rules or ())
    ):
        rules = chosen_rules(game, len(bots), house_rules)
    seatings(rules, len(bots))
    with redirect_stdout(sys.stderr):
        entrants = read_entrants(bots, think, playouts)
    if plot:
        from bonepile.lab import plot as plotting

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
        _show(report, sequential)
    if report.deals and plot:
        plotting.save(report, plot)
    if not is_whole:
        if checkpoint:
            output.warn(f"Saved in {checkpoint}. Run the same command to go on.")
        raise typer.Exit(INTERRUPTED)


def _play(report: Report, goal: _Goal, jobs: int, cluster: str | None, saves: Checkpoint) -> bool:
    """Returns False after Ctrl-C, which leaves the report with the deals finished so far."""
    from rich.console import Console
    from rich.progress import Progress

    from bonepile.lab.arena import run
    from bonepile.lab.checkpoint import save_report
    from bonepile.lab.workers import workers_for

    hands, matches, sequential = goal
    save_report(saves, report)  # A file that cannot be written should fail now.
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=matches or hands)

        def is_enough(report: Report) -> bool:
            played = report.matches if matches else report.hands
            progress.update(task, completed=played)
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


def _show(report: Report, sequential: bool) -> None:
    from rich.table import Table

    rules = report.contest.rules
    table = Table("bot", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    for heading in ("hands won %", "points a hand", "matches won %", "ms a move"):
        table.add_column(heading, justify="right", no_wrap=True)
    for standing in report.standings:
        table.add_row(
            output.inert(standing.label),
            _with_interval(standing.hands_won.as_share(), 100),
            _with_interval(standing.points.as_mean(), 1),
            _with_interval(standing.matches_won.as_share(), 100),
            f"{1000 * standing.seconds_per_move:.1f}",
        )
    print(
        f"{rules.game}, {rules.players} players, seed {report.contest.seed}. "
        f"Deals: {report.deals:,}; matches: {report.matches:,}; hands: {report.hands:,}.\n"
    )
    output.console().print(table)
    print(f"\nIn brackets, 95% intervals. An even share is {report.even_share:.0%}.")
    if rules.is_round_game:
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
