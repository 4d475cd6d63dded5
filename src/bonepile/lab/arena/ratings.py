"""Ratings on Elo's scale, fitted to the results of a round robin by Bradley and Terry's model."""

from __future__ import annotations

import math
from collections.abc import Mapping

from bonepile.lab.arena.statistics import Z_95, Estimate, Ratio

_ELO = 400 / math.log(10)
_MOST_STEPS = 100


def ratings(bots: int, shares: Mapping[tuple[int, int], Ratio]) -> list[Estimate]:
    """`shares` has what the first of each pair won. The ratings average 0.

    Each pair is given one more game, drawn, so that winning every match has a finite rating.
    """
    games = {pair: share.effective_size() + 1 for pair, share in shares.items()}
    won = {pair: share.value * (games[pair] - 1) + 0.5 for pair, share in shares.items()}
    strength = [0.0] * bots
    for _ in range(_MOST_STEPS):
        surprise = [0.0] * bots
        # The 1 / bots in every cell ties the average down, which the results leave free.
        information = [[1 / bots] * bots for _ in range(bots)]
        for (one, other), count in games.items():
            expected = 1 / (1 + math.exp(strength[other] - strength[one]))
            for row, column, sign in ((one, other, 1), (other, one, -1)):
                surprise[row] += sign * (won[one, other] - count * expected)
                information[row][row] += count * expected * (1 - expected)
                information[row][column] -= count * expected * (1 - expected)
        inverse = _inverse(information)
        step = [sum(a * b for a, b in zip(row, surprise, strict=True)) for row in inverse]
        longest = max(map(abs, step))
        # Newton's method, with short steps so that it cannot overshoot.
        strength = [old + more / max(longest, 1) for old, more in zip(strength, step, strict=True)]
        if longest < 1e-9:
            break
    reaches = (Z_95 * math.sqrt(inverse[bot][bot] - 1 / bots) for bot in range(bots))
    return [
        Estimate(_ELO * value, _ELO * (value - reach), _ELO * (value + reach))
        for value, reach in zip(strength, reaches, strict=True)
    ]


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss and Jordan, since NumPy is only an extra. The matrix is positive definite."""
    size = len(matrix)
    rows = [[*row, *(float(at == own) for at in range(size))] for own, row in enumerate(matrix)]
    for pivot in range(size):
        unit = [cell / rows[pivot][pivot] for cell in rows[pivot]]
        rows = [[a - row[pivot] * b for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[pivot] = unit
    return [row[size:] for row in rows]
