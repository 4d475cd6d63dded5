"""`bonepile bench`."""

from __future__ import annotations

import hashlib
import platform
import time
from collections.abc import Iterator
from typing import Annotated, Any

import typer

import bonepile
from bonepile.cli import output
from bonepile.cli.options import AsJson, seconds_in
from bonepile.engine.rng import Rng
from bonepile.engine.rules import OptionValue

# Every game, and between them every value of every option that is a choice.
SIGNED: tuple[tuple[str, dict[str, OptionValue]], ...] = (
    *((game, {}) for game in bonepile.GAMES),
    ("matador", {"players": 4, "teams": True, "out_score": "all", "target": 150}),
    ("matador", {"max_pip": 15, "players": 8, "spinners": "first", "lead": "holder"}),
    ("matador-nine", {"voluntary_draw": True, "reserve": 2, "spinners": "all"}),
    ("draw", {"players": 3, "drawing": "one", "later_leads": "winner", "hand_size": 3}),
    ("block", {"max_pip": 12, "players": 5, "lead": "lot", "blocked_score": "all"}),
    ("all-fives", {"players": 4, "teams": True, "spinners": "all", "later_leads": "winner"}),
    ("mexican-train", {"max_pip": 6, "players": 2, "first_turn": "single", "double_blank": 25}),
    ("chicken-foot", {"max_pip": 6, "players": 3, "opening_toes": 6, "dead_foot": "waived"}),
    ("chicken-foot", {"max_pip": 12, "players": 6, "opening_toes": 3, "rounds": 2}),
)
_SIGNED_HANDS = 40
_HANDS_OF_A_MATCH = 3


def bench(
    seconds: Annotated[
        float,
        typer.Option(
            metavar="S",
            parser=seconds_in,
            help="How long to time each game; 0 gives the signature alone.",
        ),
    ] = 0.2,
    as_json: AsJson = False,
) -> None:
    """Print the engine's speed, and its behaviour's signature."""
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


def signature() -> str:
    """A digest of seeded play. Timing, platform and compilation have no part in it."""
    digest = hashlib.sha256()
    for seed, (game, options) in enumerate(SIGNED):
        rules = bonepile.rules(game, **options)
        run = bonepile.simulate(rules, _SIGNED_HANDS, seed)
        digest.update(repr((run.wins, run.blocked, run.moves, run.checksum)).encode())
        for fact in _facts_of_a_match(rules, seed):
            digest.update(repr(fact).encode())
    return digest.hexdigest()[:16]


def _facts_of_a_match(rules: bonepile.Rules, seed: int) -> Iterator[object]:
    """`simulate` plays first hands only. This adds seeded deals, later leads and later engines."""
    match, rng = bonepile.Match(rules, seed=seed), Rng(seed)
    while True:
        while not match.hand_over:
            legal = sorted(match.legal_moves(), key=str)
            yield match.turn, [str(move) for move in legal]
            match.play(legal[rng.below(len(legal))])
        yield match.scores, match.winners
        if match.is_over or match.hand_number + 1 == _HANDS_OF_A_MATCH:
            return
        match.next_hand()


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
