"""`bonepile arena`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import (
    AsJson,
    Force,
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


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="Two or more, each built in or module:Class, with its own parameters if you "
            "like: master,think=0.1. The last fills any spare seats. "
            "More bots than seats play a round robin.",
        ),
    ],
    hands: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=whole_from(1),
            help="Play at least this many hands (1000); in a round robin, for each pair.",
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
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            parser=decimal,
            help="An outside bot that takes this long over a move forfeits; 0 is never.",
        ),
    ] = None,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Play in pairs, even if all fit one table.")
    ] = False,
    sequential: Annotated[
        bool,
        typer.Option("--sequential", help="Stop once the first bot is clearly stronger or weaker."),
    ] = False,
    jobs: Annotated[
        int, typer.Option(metavar="N", parser=whole_from(1), help="Processes to use.")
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
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one row for each deal.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep every game's record in this folder.")
    ] = None,
    force: Force = False,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure bots against each other.

    Every deal is played from every seat, so that its luck cancels out.
    """
    from bonepile.lab import arena as lab

    rules = chosen_rules(game, players, house_rules)
    if plot:
        from bonepile.lab.arena.plot import check_path

        check_path(plot, force)
    report: lab.ArenaReport | None = None
    is_whole = True
    with output.progress_bar("Playing") as bar:

        def progress(so_far: lab.ArenaReport, played: int, wanted: int) -> None:
            nonlocal report
            report = so_far
            bar(played, wanted)

        try:
            lab.arena(
                rules,
                bots,
                hands=hands,
                matches=matches,
                think=think,
                playouts=playouts,
                timeout=timeout,
                seed=seed,
                round_robin=round_robin,
                sequential=sequential,
                jobs=jobs,
                cluster=cluster,
                checkpoint=checkpoint,
                csv=csv,
                records=records,
                force=force,
                progress=progress,
                warn=output.warn,
            )
        except KeyboardInterrupt:
            is_whole = False
    if report and report.has_figures:
        if as_json:
            output.print_json(report.to_dict())
        else:
            print("\n".join(map(output.inert, str(report).split("\n"))))
        if plot:
            report.plot(plot, force=force)
    if not is_whole:
        if checkpoint:
            output.warn(f"Saved in {checkpoint}. Run the same command to go on.")
        raise typer.Exit(INTERRUPTED)
