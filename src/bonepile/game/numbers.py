"""Checks on the numbers that a caller hands in."""

from __future__ import annotations

import operator
from typing import Any

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted


def whole_number(value: Any) -> int | None:
    """An integer of any kind (NumPy's too) but not a truth value; otherwise None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def check_seat(game: Rules, seat: object, what: str = "seat") -> int:
    number = whole_number(seat)
    if number is None or not 0 <= number < game.players:
        raise RulesError(f"{what} must be 0 to {game.players - 1}, not {quoted(seat)}.", "bad-seat")
    return number


def check_seed(seed: object) -> int | None:
    if seed is not None and whole_number(seed) is None:
        raise RulesError(f"seed must be a whole number, not {quoted(seed)}.", "bad-seed")
    return whole_number(seed)
