"""The score pad's one question: what these entries add up to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bonepile.coach.score_pad import Entry, score_pad
from bonepile.i18n import msg
from bonepile.present.words import game_title
from bonepile.present.words.score_sheet import track_of
from bonepile.service.coach.requests import PadRequest
from bonepile.tables.names import one_line, unlike


def score(request: PadRequest) -> dict[str, Any]:
    rules, names = request.rules_and_names()
    names = _distinct(names)
    track = track_of(rules)
    entries = [Entry(**dict(entry)) for entry in request.entries]
    return asdict(score_pad(rules, names, entries)) | {
        "title": game_title(rules),
        "names": names,
        "track": track and asdict(track),
    }


def _distinct(typed: Sequence[str]) -> tuple[str, ...]:
    """As at a table: a name that looks like an earlier one gets a number."""
    names: list[str] = []
    for seat, text in enumerate(typed, 1):
        name = one_line(text) or str(msg("Player {n}", n=seat))
        names.append(unlike(name, names) or name)
    return tuple(names)
