"""How many matches the ratings need to find the true order, despite the luck of the deal.

python benchmarks/ratings.py

The players are bots that do not search, each made worse by a share of random moves. Their true
order is measured apart, on many more hands.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Sequence
from itertools import combinations

import bonepile
from bonepile.players.ratings import Rating, rated
from intervals import mean

CARELESSNESS = (1.0, 0.75, 0.5, 0.25, 0.0)
CHECKPOINTS = (10, 20, 50, 100, 200, 400)


def winner(pair: Sequence[int], rng: random.Random) -> int | None:
    """Of one real hand of Matador between two of the players."""
    match = bonepile.Match(bonepile.rules("matador"), seed=rng.getrandbits(60))
    careful = bonepile.bot("club", seed=rng.getrandbits(30), playouts=1)
    while (seat := match.turn) is not None:
        moves = match.legal_moves()
        is_random = len(moves) == 1 or rng.random() < CARELESSNESS[pair[seat]]
        match.play(rng.choice(moves) if is_random else careful.choose(match.view(seat)))
    return pair[match.winners[0]] if match.winners else None


def season(
    hands: dict[tuple[int, int], list[int | None]], rng: random.Random
) -> list[list[Rating]]:
    """Everybody's rating at each checkpoint, with results drawn from the real hands."""
    ratings, seen = [Rating()] * len(CARELESSNESS), []
    for checkpoint in CHECKPOINTS:
        while sum(one.matches for one in ratings) < checkpoint * len(ratings):
            pair = rng.choice(list(hands))
            won = rng.choice(hands[pair])
            after = rated([[ratings[one]] for one in pair], [int(one != won) for one in pair])
            (ratings[pair[0]],), (ratings[pair[1]],) = after
        seen.append(list(ratings))
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1500, help="for each pair of players")
    parser.add_argument("--seasons", type=int, default=200)
    options, rng = parser.parse_args(), random.Random(1)
    pairs = list(combinations(range(len(CARELESSNESS)), 2))
    hands = {
        pair: [winner(rng.sample(pair, 2), rng) for _ in range(options.hands)] for pair in pairs
    }
    for gap in range(1, len(CARELESSNESS)):
        wins = [won == pair[1] for pair in pairs if pair[1] - pair[0] == gap for won in hands[pair]]
        print(f"{gap} steps apart, the better wins {mean(wins):.1%}")
    seasons = [season(hands, rng) for _ in range(options.seasons)]
    for at, checkpoint in enumerate(CHECKPOINTS):
        tables = [one[at] for one in seasons]
        right = [
            mean(
                [
                    sum(table[low].mean < table[low + gap].mean for low in range(len(table) - gap))
                    / (len(table) - gap)
                    for table in tables
                ]
            )
            for gap in range(1, len(CARELESSNESS))
        ]
        unsettled = sum(one.is_provisional for table in tables for one in table)
        share = unsettled / len(tables) / len(CARELESSNESS)
        print(
            f"{checkpoint:>4} matches, {share:4.0%} provisional:", *(f"{one:.0%}" for one in right)
        )


if __name__ == "__main__":
    main()
