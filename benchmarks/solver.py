"""`solve` beside `dominoes.search.alphabeta`, on the same partnership deals after the 6-6 lead."""

from __future__ import annotations

import argparse
import random
import time

import dominoes

import bonepile
from intervals import machine, ratio

RULES = bonepile.rules("partnership", out_score="all", blocked_score="all", target=None)


def time_both() -> tuple[float, float]:
    """Seconds of CPU time for each on one fresh deal: theirs, then ours."""
    game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
    hands = [[(tile.first, tile.second) for tile in hand] for hand in game.hands]
    hands[game.starting_player].append((6, 6))
    match = bonepile.Match(RULES, deal={"hands": hands})
    match.play("6-6")
    game.skinny_board()  # Their own advice for a faster search.
    started = time.process_time()
    ours = bonepile.solve(match).value
    between = time.process_time()
    theirs = dominoes.search.alphabeta(game)[1]
    finished = time.process_time()
    if theirs != (-ours if match.turn in (1, 3) else ours):
        raise SystemExit(f"The solvers disagree on {hands}: {theirs} and {ours}.")
    return finished - between, between - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40)
    deals = parser.parse_args().deals
    random.seed(1)
    theirs, ours = zip(*(time_both() for _ in range(deals)), strict=True)
    print(machine())
    print(f"dominoes: {sum(theirs) / deals:.2f} s a deal; solve: {1000 * sum(ours) / deals:.2f} ms")
    print(f"Ratio of total times: {sum(theirs) / sum(ours):.0f}")
    print(f"Ratio deal by deal, geometric mean: {ratio(theirs, ours):.0f}")


if __name__ == "__main__":
    main()
