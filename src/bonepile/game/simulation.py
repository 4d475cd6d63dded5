"""Many random hands at the engine's full speed."""

from __future__ import annotations

from dataclasses import dataclass, field

from bonepile.engine.playout import play_random_hands
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.game.numbers import check_range, check_seed
from bonepile.game.options import check_rules

# Compiled code does not heed Ctrl-C, so long runs come back to Python this often.
_BATCH = 10_000


@dataclass(frozen=True, slots=True)
class Simulation:
    hands: int
    wins: tuple[int, ...]
    """The hands won by each seat. Partners, and seats that tie in a round, each count the win."""
    blocked: int
    moves: int
    checksum: int = field(repr=False)


def simulate(rules: Rules, hands: int, seed: int | None = None) -> Simulation:
    """Play that many first hands with uniformly random moves."""
    count = check_range("hands", hands, 0, None, "bad-count")
    rng = Rng(check_seed(seed))
    wins = [0] * check_rules(rules).players
    blocked = moves = checksum = 0
    for done in range(0, count, _BATCH):
        batch_wins, batch_blocked, batch_moves, batch_checksum = play_random_hands(
            rules, min(_BATCH, count - done), rng
        )
        wins = [earlier + more for earlier, more in zip(wins, batch_wins, strict=True)]
        blocked += batch_blocked
        moves += batch_moves
        checksum ^= batch_checksum
    return Simulation(count, tuple(wins), blocked, moves, checksum)
