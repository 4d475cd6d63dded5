"""How far a bot runs over `think`, in every game with its usual table and its largest."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

import bonepile
from bonepile.bots.search.budget import clock
from intervals import machine

CHOICES_A_TABLE = 6


def times(name: str, think: float) -> Iterator[float]:
    for game in bonepile.GAMES:
        largest = bonepile.rules(game, max_pip=15, players=4 if bonepile.rules(game).teams else 8)
        for rules in (bonepile.rules(game), largest):
            match = bonepile.Match(rules, seed=1)
            player = bonepile.bot(name, seed=1, think=think)
            choices = 0
            while not match.hand_over and choices < CHOICES_A_TABLE:
                choices += len(match.legal_moves()) > 1
                view = match.view(match.turn)
                started = clock()
                move = player.choose(view)
                yield clock() - started
                match.play(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--think", type=float, default=0.05)
    think = parser.parse_args().think
    print(machine())
    for name in ("beginner", "club", "expert", "master", "ismcts"):
        longest = 1000 * max(times(name, think))
        print(f"{name}: longest move {longest:.1f} ms, with think={think}")


if __name__ == "__main__":
    main()
