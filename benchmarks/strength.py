"""How strong the bots are. Each row is one `bonepile arena` command, which is printed beside it.

The bots think by CPU time, so that the figures hold on a machine that is doing other things.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys

from intervals import machine

HAND = "--rule target=none"
ROUND = "--rule rounds=1"
THINK = "--think 0.002"

# Hands against `heavy` and against `ismcts`.
# A six-love match takes dozens of hands, so those two games are measured by single hands.
REGIONAL_GAMES = {
    "dominican": (500, 1000),
    "puerto-rican": (500, 1000),
    "cuban": (400, 800),
    f"jamaican {HAND}": (600, 1200),
    f"cut-throat {HAND}": (1000, 6000),
    "five-up": (300, 600),
    "fives-and-threes": (700, 4000),
}
OTHER_GAMES = {
    "matador": (1000, 2000),
    "matador --players 4": (200, 1600),
    "matador-nine": (200, 500),
    "block-matador": (200, 1600),
    f"draw {HAND}": (200, 800),
    f"block {HAND}": (200, 1200),
    f"straight-draw {HAND}": (200, 800),
    f"straight-block {HAND}": (200, 1600),
    f"all-fives {HAND}": (200, 600),
    f"partnership {HAND}": (200, 800),
    f"mexican-train {ROUND}": (200, 400),
    f"chicken-foot {ROUND}": (200, 1000),
}


def against_baselines(games: dict[str, tuple[int, int]]) -> list[str]:
    return [
        f"{game} master {rival} {THINK} --hands {most}"
        for game, hands in games.items()
        for rival, most in zip(("heavy", "ismcts"), hands, strict=True)
    ]


CEILING_GAMES = {
    "matador": 3000,
    f"partnership {HAND}": 1600,
    f"chicken-foot {ROUND}": 1000,
    f"mexican-train {ROUND}": 500,
}
TRIALS = {
    "ismcts": [
        "matador master ismcts --think 0.02 --hands 2400",
        "matador --players 4 master ismcts --think 0.02 --hands 2400",
        f"chicken-foot {ROUND} master ismcts --think 0.02 --hands 1600",
    ],
    "ceiling": [
        f"{game} master,think=0.06 master,think=0.002 --round-robin --hands {hands}"
        for game, hands in CEILING_GAMES.items()
    ],
    "regional": against_baselines(REGIONAL_GAMES),
    "others": against_baselines(OTHER_GAMES),
    "levels": [
        "matador beginner random --hands 4000",
        "matador club beginner --hands 4000",
        "matador expert,playouts=400 club --hands 2000",
        "matador --rule target=100 master,playouts=1 club --hands 3000",
    ],
}
# These need BONEPILE_RELEASE, the `src` folder of a built release to compare with.
AGAINST_RELEASE = [
    "matador master,playouts=1 released:Released,name=expert,playouts=400 --hands 3000",
    *(
        f"{game} master released:Released,name=master {THINK} --round-robin --hands 2000"
        for game in OTHER_GAMES
    ),
]
if "BONEPILE_RELEASE" in os.environ:
    TRIALS["release"] = AGAINST_RELEASE


def row(trial: str) -> str:
    command = [sys.executable, "-m", "bonepile", "arena", *trial.split()]
    command += ["--seed", "1", "--jobs", "1", "--json"]
    environment = os.environ | {"BONEPILE_CLOCK": "cpu"}
    folder = os.path.dirname(os.path.abspath(__file__))
    report = json.loads(subprocess.check_output(command, env=environment, cwd=folder))
    if report["forfeits"]:
        raise SystemExit(f"A bot failed in {trial}: {report['forfeits'][0]}")
    won = report["bots"][0]["matches_won"]
    share = f"{100 * won['value']:.1f} ({100 * won['low']:.1f} to {100 * won['high']:.1f})"
    times = ", ".join(f"{1000 * bot['seconds_per_move']['mean']:.1f}" for bot in report["bots"])
    return f"| `{trial}` | {report['matches']} | {share} | {times} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=TRIALS, help="default: everything")
    print(machine())
    print(
        "| bonepile arena --seed 1 | Matches | Won by the first bot, % | Each bot's ms a choice |"
    )
    for group in parser.parse_args().only or TRIALS:
        for trial in TRIALS[group]:
            print(row(trial), flush=True)


if __name__ == "__main__":
    main()
