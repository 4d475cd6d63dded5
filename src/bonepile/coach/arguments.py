"""Checks on what the coach is handed."""

from __future__ import annotations

from bonepile.errors import RulesError
from bonepile.game.match import Match
from bonepile.game.phrases import quoted
from bonepile.game.view import View


def check_view(given: object) -> None:
    if not isinstance(given, View):
        raise RulesError(
            f"Expected a view, such as match.view(match.turn), not {quoted(given)}.", "bad-view"
        )


def check_match(given: object) -> None:
    if not isinstance(given, Match):
        raise RulesError(
            f"Expected a match, such as Match.load(path), not {quoted(given)}.", "bad-match"
        )
