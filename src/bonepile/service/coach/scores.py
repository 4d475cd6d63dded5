"""The score pad's one question: what these entries add up to."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from bonepile.coach.scorepad import Entry, score_pad
from bonepile.present.words import game_title
from bonepile.service.coach.requests import PadRequest


def score(request: PadRequest) -> dict[str, Any]:
    rules, names = request.rules_and_names()
    entries = [Entry(**dict(entry)) for entry in request.entries]
    return asdict(score_pad(rules, names, entries)) | {"title": str(game_title(rules))}
