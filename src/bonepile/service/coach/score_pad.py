"""The score pad's one question: what these entries add up to."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from bonepile.coach.score_pad import Entry, score_pad
from bonepile.present.words import game_title
from bonepile.present.words.score_sheet import track_of
from bonepile.service.coach.requests import PadRequest
from bonepile.tables.names import all_unlike


def score(request: PadRequest) -> dict[str, Any]:
    rules, typed = request.rules_and_names()
    names, track = all_unlike(typed), track_of(rules)
    entries = [Entry(**dict(entry)) for entry in request.entries]
    return asdict(score_pad(rules, names, entries)) | {
        "title": game_title(rules),
        "names": names,
        "track": track and asdict(track),
    }
