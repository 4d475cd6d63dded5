"""`bonepile review`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import AsJson, whole
from bonepile.errors import BonepileError
from bonepile.game.match import Match


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record.")],
    hand: Annotated[
        int | None,
        typer.Option(metavar="N", parser=whole, help="Only this hand or round; the first is 1."),
    ] = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List the good moves as well as the faults.")
    ] = False,
    playouts: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=whole,
            help="Playouts for each move, with no time limit: repeatable.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", parser=whole, help="Another seed tries other deals.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Grade a record's moves, and split the result into luck and skill."""
    from rich.console import Console
    from rich.progress import Progress

    from bonepile import coach
    from bonepile.cli.terminal.reviewing import ReviewScreen
    from bonepile.coach.reviewing import chosen_hands

    match = Match.load(file)
    played = len(chosen_hands(match, None))
    if hand is not None and not 1 <= hand <= played:
        raise BonepileError(f"--hand must be 1 to {played} for this record.", "no-such-hand")
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing")
        found = coach.review(
            match,
            hands=None if hand is None else [hand - 1],
            seed=seed,
            playouts=playouts,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if as_json:
        output.print_json(found.to_dict())
    else:
        ReviewScreen(output.console(), match).show(found, every_move=every_move)
