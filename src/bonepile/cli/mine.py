"""`bonepile mine`."""

from __future__ import annotations

import json
import secrets
from dataclasses import asdict
from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    Game,
    HouseRules,
    Players,
    Seed,
    chosen_rules,
    flag,
    positive,
)
from bonepile.i18n import msg

HELP = N_(
    "Find puzzles in self-play, and print each as a line of JSON.\n\nIn a puzzle one move is "
    "clearly best on what the player knows. It is neither the heaviest tile nor the club "
    "bot's choice, and it stays best under a much longer search."
)


def mine(
    game: Game = "matador",
    count: Annotated[int, positive(N_("Stop at this many puzzles."))] = 10,
    hands: Annotated[int, positive(N_("Stop after this many hands."))] = 10_000,
    easy: Annotated[
        bool, flag("--easy", N_("Allow puzzles that the club bot gets right."))
    ] = False,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
) -> None:
    from bonepile.coach.puzzle_mining import puzzle_in_hand

    rules = chosen_rules(game, players, house_rules)
    first = secrets.randbits(48) if seed is None else seed
    found = played = 0
    while found < count and played < hands:
        if puzzle := puzzle_in_hand(rules, first + played, may_be_easy=easy):
            found += 1
            print(json.dumps(asdict(puzzle)), flush=True)
        played += 1
    output.warn(msg("Puzzles found: {found}. Hands played: {played}.", found=found, played=played))
