"""Questions about the puzzles."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from bonepile.coach.advice import report_of
from bonepile.coach.puzzles import DIFFICULTIES, number_of_the_day, puzzle_numbered, shipped
from bonepile.coach.reasons.themes import theme_title
from bonepile.i18n import language
from bonepile.present.words import game_title
from bonepile.service.coach.requests import GuessRequest, PuzzleRequest


def puzzle(request: PuzzleRequest) -> dict[str, Any]:
    """A puzzle's position, by its number or else by the reader's date."""
    number = number_of_the_day(request.day) if request.number is None else request.number
    found = puzzle_numbered(number)
    return {
        "number": number,
        "count": len(shipped()),
        "title": str(game_title(found.view.rules)),
        "difficulty": str(DIFFICULTIES[found.difficulty]),
        "theme": str(theme_title(found.theme)),
        "report": report_of(found.view),
    }


def guess(request: GuessRequest, number: str) -> dict[str, Any]:
    found = puzzle_numbered(number)
    return {
        "guess": request.move and found.listed_as(request.move),
        "obvious": found.listed_as(found.obvious),
        **_explained(number, language()),
    }


@lru_cache(maxsize=32)
def _explained(number: str, _language: str) -> dict[str, Any]:
    """Cached, because the page asks again with each guess."""
    return puzzle_numbered(number).explained().to_dict()
