"""Reading a record, and reviewing one of its hands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from bonepile import coach
from bonepile.coach.advice import report_of
from bonepile.coach.drills import drills_in
from bonepile.coach.progress import summarise
from bonepile.coach.reviewing import chosen_hands
from bonepile.game.match import Match
from bonepile.game.openings import opening_dict
from bonepile.game.record import format as records
from bonepile.game.record.files import parse_json
from bonepile.present.words import game_title
from bonepile.service.coach.requests import HandRequest

Progress = Callable[[float], object]
"""Told the share of a job that is done."""

_LONGEST_NAME = 40


def record(file: bytes) -> dict[str, Any]:
    """Each hand of a record, in a form that stands alone, so that the server need keep nothing."""
    match = Match.from_record(parse_json(file))
    rules = match.rules
    hands = [
        {
            **opening_dict(hand.opening),
            "deal": entry["deal"],
            "moves": entry["moves"],
            "made_by": {at: _short(name) for at, name in entry.get("made_by", {}).items()},
        }
        for hand, entry in zip(chosen_hands(match, None), match.to_record()["hands"], strict=False)
    ]
    game = {"game": rules.game, "rules": rules.options, "names": list(map(_short, match.players))}
    return {"title": game_title(rules), "game": game, "hands": hands}


def review(request: HandRequest, progress: Progress) -> dict[str, Any]:
    rules, names = request.rules_and_names()
    hand, seats = dict(request), range(rules.players)
    match = Match.from_record(records.write(rules, names, []) | {"opening": hand, "hands": [hand]})
    found = coach.review(match, you=request.you, progress=lambda done, of: progress(done / of))
    reports = [report_of(match.view(seat)) for seat in seats]
    by_seat = {
        "seen": [{"hand": report["hand"], "moves": report["moves"]} for report in reports],
        "summaries": [summarise(found.hands, seat).to_dict() for seat in seats],
        "drills": [[one.to_dict() for one in drills_in(match, found, seat)] for seat in seats],
    }
    return {"review": found.hands[0].to_dict() | by_seat}


def _short(name: str) -> str:
    return name[:_LONGEST_NAME].encode("utf-8", "replace").decode()
