"""`bonepile review`."""

from __future__ import annotations

from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import AsJson, Playouts, Record, SearchSeed, whole
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.phrases import span


def review(
    file: Record,
    hand: Annotated[
        int | None,
        typer.Option(metavar="N", parser=whole, help="Only this hand or round; the first is 1."),
    ] = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List the good moves as well as the faults.")
    ] = False,
    playouts: Playouts = None,
    seed: SearchSeed = 0,
    as_json: AsJson = False,
) -> None:
    """Grade a record's moves, and split the result into luck and skill."""
    from bonepile import coach
    from bonepile.cli.terminal.reviewing import ReviewScreen
    from bonepile.coach.reviewing import chosen_hands

    match = Match.load(file)
    played = len(chosen_hands(match, None))
    if hand is not None and not 1 <= hand <= played:
        raise BonepileError(f"--hand must be {span(1, played)} here, not {hand}.", "no-such-hand")
    hands = None if hand is None else [hand - 1]
    with output.progress_bar("Reviewing") as progress:
        found = coach.review(match, hands=hands, seed=seed, playouts=playouts, progress=progress)
    if as_json:
        output.print_json(found.to_dict())
    else:
        ReviewScreen(output.console(), match).show(found, every_move=every_move)
