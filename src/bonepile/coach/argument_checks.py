"""Checks on what the coach is handed."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.match import Match
from bonepile.game.phrases import quoted
from bonepile.game.record.format import are_names
from bonepile.i18n import msg


def check_match(given: object) -> None:
    if not isinstance(given, Match):
        raise RulesError(
            msg("Expected a match, such as Match.load(path), not {given}.", given=quoted(given)),
            "bad-match",
        )


def seat_names(rules: Rules, given: Sequence[str] | None) -> tuple[str, ...]:
    if given is None:
        return tuple(str(msg("Player {n}", n=seat + 1)) for seat in range(rules.players))
    if not are_names(given, rules):
        raise RulesError(
            msg("names must be a list of {players} names.", players=rules.players), "bad-players"
        )
    return tuple(given)
