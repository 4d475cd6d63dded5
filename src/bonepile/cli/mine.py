"""`bonepile mine`."""

from __future__ import annotations

import json
import secrets
from dataclasses import asdict
from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import Game, HouseRules, Players, Seed, chosen_rules, whole_from
from bonepile.game.phrases import counted


def mine(
    game: Game = "matador",
    count: Annotated[
        int, typer.Option(metavar="N", parser=whole_from(1), help="Stop at this many puzzles.")
    ] = 10,
    hands: Annotated[
        int, typer.Option(metavar="N", parser=whole_from(1), help="Stop after this many hands.")
    ] = 10_000,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
) -> None:
    """Find puzzles in self-play, and print each as a line of JSON.

    In a puzzle one move is clearly best on what the player knows. It is neither the heaviest
    tile nor the club bot's choice, and it stays best under a much longer search.
    """
    from bonepile.coach.mining import puzzle_in_hand

    rules = chosen_rules(game, players, house_rules)
    first = secrets.randbits(48) if seed is None else seed
    found = played = 0
    while found < count and played < hands:
        if puzzle := puzzle_in_hand(rules, first + played):
            found += 1
            print(json.dumps(asdict(puzzle)), flush=True)
        played += 1
    output.warn(f"Found {counted(found, 'puzzle')} in {counted(played, 'hand')}.")
