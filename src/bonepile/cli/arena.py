"""`bonepile arena`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.exit_status import INTERRUPTED
from bonepile.cli.help import N_
from bonepile.cli.options import (
    AsJson,
    Force,
    Game,
    HouseRules,
    Players,
    Playouts,
    Seed,
    argument,
    chosen_rules,
    decimal,
    flag,
    option,
    positive,
)

HELP = N_(
    "Measure bots against each other.\n\nEvery deal is played from every seat, so that its luck "
    "cancels out."
)


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        argument(
            "BOT",
            N_(
                "Two or more, each built in or module:Class, with its own parameters if you "
                "like: master,think=0.1. The last fills any spare seats. More bots than seats "
                "play a round robin."
            ),
        ),
    ],
    hands: Annotated[
        int | None,
        positive(N_("Play at least this many hands (1000); in a round robin, for each pair.")),
    ] = None,
    matches: Annotated[int | None, positive(N_("Count whole matches, not hands."))] = None,
    think: Annotated[
        float | None, option("SECONDS", N_("Each bot's time for a move."), parser=decimal)
    ] = None,
    playouts: Playouts = None,
    timeout: Annotated[
        float | None,
        option(
            "SECONDS",
            N_("An outside bot that takes this long over a move forfeits; 0 is never."),
            parser=decimal,
        ),
    ] = None,
    round_robin: Annotated[
        bool, flag("--round-robin", N_("Play in pairs, even if all fit one table."))
    ] = False,
    sequential: Annotated[
        bool, flag("--sequential", N_("Stop once the first bot is clearly stronger or weaker."))
    ] = False,
    jobs: Annotated[int, positive(N_("Processes to use."))] = 1,
    cluster: Annotated[
        str | None, option("ADDRESS", N_("Run on this Dask scheduler's workers."))
    ] = None,
    checkpoint: Annotated[
        Path | None, option("FILE", N_("Save progress here, and go on from it if it exists."))
    ] = None,
    plot: Annotated[Path | None, option("FILE", N_("Draw the result as PNG, SVG or PDF."))] = None,
    csv: Annotated[Path | None, option("FILE", N_("Write one row for each deal."))] = None,
    records: Annotated[
        Path | None, option("DIR", N_("Keep every game's record in this folder."))
    ] = None,
    force: Force = False,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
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
