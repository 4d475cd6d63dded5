"""`bonepile bench`."""

from __future__ import annotations

import platform
import time
from typing import Annotated, Any

import bonepile
from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import AsJson, option, seconds_in
from bonepile.game.signature import signature

HELP = N_("Print the engine's speed, and its behaviour's signature.")


def bench(
    seconds: Annotated[
        float,
        option(
            "S", N_("How long to time each game; 0 gives the signature alone."), parser=seconds_in
        ),
    ] = 0.2,
    as_json: AsJson = False,
) -> None:
    speeds = (_speed(game, seconds) for game in bonepile.GAMES if seconds)
    if as_json:
        output.print_json(
            {
                "version": bonepile.__version__,
                "compiled": bonepile.COMPILED,
                "signature": signature(),
                "games": list(speeds),
            }
        )
        return
    form = "compiled" if bonepile.COMPILED else "interpreted"
    print(f"Bonepile {bonepile.__version__}, {form}, on Python {platform.python_version()}")
    if seconds:
        print(f"\n{'Random play, one core':<22}{'hands/s':>12}{'moves/s':>14}")
        for speed in speeds:
            hands, moves = speed["hands_per_second"], speed["moves_per_second"]
            print(f"{speed['game']:<22}{hands:>12,}{moves:>14,}", flush=True)
        print()
    print(f"Signature: {signature()}")


def _speed(game: str, seconds: float) -> dict[str, Any]:
    rules = bonepile.rules(game)
    hands = moves = 0
    start = time.perf_counter()
    while True:
        # Batches grow, so that setting each one up costs next to nothing on any machine.
        run = bonepile.simulate(rules, 1 + hands // 4, seed=hands)
        hands, moves = hands + run.hands, moves + run.moves
        if (elapsed := time.perf_counter() - start) >= seconds:
            return {
                "game": game,
                "hands_per_second": round(hands / elapsed),
                "moves_per_second": round(moves / elapsed),
            }
