"""Checks on the numbers that a caller passes: seats, scores, seeds and counts."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any

from bonepile.engine.board import UNLIMITED
from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted, span
from bonepile.i18n import msg


def whole_number(value: Any) -> int | None:
    """An integer of any kind (NumPy's too) but not a truth value; otherwise None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_numbers(given: object, count: int, limit: int) -> tuple[int, ...] | None:
    """That many numbers from 0 up to below the limit; None for anything else."""
    numbers = list(map(whole_number, given)) if isinstance(given, Iterable) else []
    fitting = tuple(n for n in numbers if n is not None and 0 <= n < limit)
    return fitting if len(fitting) == len(numbers) == count else None


def check_range(name: str, given: object, least: int, most: int | None, code: str) -> int:
    number = whole_number(given)
    if number is None or not least <= number <= (UNLIMITED - 1 if most is None else most):
        raise RulesError(
            msg(
                "{name} must be {accepted}, not {given}.",
                name=name,
                accepted=span(least, most),
                given=quoted(given),
            ),
            code,
        )
    return number


def check_seat(game: Rules, seat: object, what: str = "seat") -> int:
    if type(seat) is int and 0 <= seat < game.players:
        return seat
    return check_range(what, seat, 0, game.players - 1, "bad-seat")


def check_hand_number(game: Rules, given: object) -> int:
    last = game.rounds - 1 if game.is_round_game else None
    return check_range("hand_number", given, 0, last, "bad-hand-number")


def check_scores(game: Rules, given: object) -> tuple[int, ...]:
    """The scores of a match that is still going on. None is all 0."""
    if given is None:
        return (0,) * game.players
    scores = whole_numbers(given, game.players, min(game.target or UNLIMITED, UNLIMITED))
    if scores is None:
        raise RulesError(
            msg(
                "The scores must be {players} numbers from 0 up, each below any target.",
                players=game.players,
            ),
            "bad-scores",
        )
    if any(scores[side[0]] != scores[side[-1]] for side in game.sides):
        raise RulesError(msg("Partners share one score, so give it for both seats."), "bad-scores")
    return scores


def check_seed(seed: object) -> int | None:
    if seed is not None and whole_number(seed) is None:
        raise RulesError(
            msg("The seed must be a whole number, not {given}.", given=quoted(seed)), "bad-seed"
        )
    return whole_number(seed)
