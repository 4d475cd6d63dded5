"""What a match is worth to a learning agent. docs/research.md promises it."""

from __future__ import annotations

from bonepile.engine.rules import Rules


def payoffs(rules: Rules, winners: tuple[int, ...]) -> list[float]:
    """1 for a side that wins alone, and the others share -1. The sum is always 0."""
    sides = len(rules.sides)
    winning = sum(side[0] in winners for side in rules.sides)
    if not winning:
        return [0.0] * rules.players
    return [
        ((seat in winners) * sides / winning - 1) / (sides - 1) for seat in range(rules.players)
    ]
