"""How strong the bots are. Each row is one `bonepile arena` command, which is printed beside it."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from typing import Any

from intervals import machine

HAND = "--rule target=none"
ROUND = "--rule rounds=1"
MASTER = "master,think=0.1"
ISMCTS = "ismcts,playouts=10000"

# Enough hands for an interval of two points either way.
HEADLINE = {"matador": (1900, 2400), "straight-draw": (1900, 2400), "straight-block": (1700, 1700)}
OTHER_GAMES = {
    "matador --players 4": 2000,
    "matador-nine": 1600,
    "block-matador": 3000,
    f"draw {HAND}": 1000,
    f"block {HAND}": 2400,
    f"all-fives {HAND}": 600,
    f"partnership {HAND}": 800,
    f"mexican-train {ROUND}": 2400,
    f"chicken-foot {ROUND}": 3200,
}
TRIALS = {
    **{
        game: [
            f"{game} {HAND} {MASTER} heavy --hands {against_heavy}",
            f"{game} {HAND} {MASTER} {ISMCTS} --hands {against_ismcts}",
            f"{game} {HAND} {ISMCTS} heavy --hands {against_heavy}",
        ]
        for game, (against_heavy, against_ismcts) in HEADLINE.items()
    },
    "others": [
        f"{game} master {rival} --think 0.02 --hands {most}"
        for game, hands in OTHER_GAMES.items()
        for rival, most in (("heavy", 120 if "train" in game else 400), ("ismcts", hands))
    ],
    "matches": [f"partnership {MASTER} heavy --matches 100"],
    "levels": [
        "matador beginner random --hands 10000",
        "matador club beginner --hands 10000",
        "matador expert club --hands 6000",
        f"matador {MASTER} expert --hands 1400",
    ],
}


def share(estimate: dict[str, float]) -> str:
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * end for end in estimate.values()))


def row(trial: str) -> str:
    command = [sys.executable, "-m", "bonepile", "arena", *trial.split(), "--seed", "1", "--json"]
    first: dict[str, Any] = json.loads(subprocess.check_output(command))["bots"][0]
    cells = [f"`{trial}`", share(first["hands_won"]), share(first["matches_won"])]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=TRIALS, help="default: everything")
    print(machine())
    print("| bonepile arena --seed 1 | Hands won, % | Matches won, % |")
    for group in parser.parse_args().only or TRIALS:
        for trial in TRIALS[group]:
            print(row(trial), flush=True)


if __name__ == "__main__":
    main()
