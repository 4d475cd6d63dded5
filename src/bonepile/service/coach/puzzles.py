"""Questions about the puzzles."""

from __future__ import annotations

from typing import Any

from bonepile.coach.arguments import seat_names
from bonepile.coach.puzzles import puzzle_numbered
from bonepile.coach.reasons import reasons_for
from bonepile.present.words import Commentary
from bonepile.service.coach.requests import GuessRequest


def guess(request: GuessRequest, number: str) -> dict[str, Any]:
    found = puzzle_numbered(number)
    view, listed = found.view, list(found.chances)
    names = seat_names(view.rules, None)
    moves = [view.parse_move(text) for text in listed]
    reasons = reasons_for(view, [move.code for move in moves], names)
    candidates = [
        {
            "move": text,
            "text": str(Commentary(view, names).move(move)),
            "chance": found.chances[text],
            "reasons": reasons[move.code],
        }
        for text, move in zip(listed, moves, strict=True)
    ]
    return {
        "guess": request.move and found.listed_as(request.move),
        "obvious": found.listed_as(found.obvious),
        "candidates": candidates,
        "deals": found.deals,
    }
