"""The scores hand by hand."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bonepile.engine.rules import Rules
from bonepile.game.result import HandResult
from bonepile.game.view import View
from bonepile.present.words.catalogue import hand_label
from bonepile.present.words.results import headline
from bonepile.present.words.scoring import WIPED
from bonepile.present.words.voice import Voice

_LONGEST_PEG_BOARD = 121
_LONGEST_RUN = 12


@dataclass(frozen=True, slots=True)
class SheetRow:
    number: int
    """Which hand it is; the first is 0."""
    label: str
    points: tuple[int, ...]
    """What each column gained in this hand, all told."""
    totals: tuple[int, ...]
    note: str


@dataclass(frozen=True, slots=True)
class Track:
    """How the totals are drawn: as pegs on a board, or as a run of hands won."""

    kind: Literal["pegs", "run"]
    target: int


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    columns: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    """The seats of each column."""
    rows: tuple[SheetRow, ...]
    totals: tuple[int, ...]
    """The scores now, with what an unfinished hand has scored."""
    track: Track | None


def sheet_of(view: View, voice: Voice, rows: Sequence[SheetRow]) -> ScoreSheet:
    sides, scores = view.rules.sides, view.scores
    columns = tuple([str(voice.listed(side)) for side in sides])
    totals = tuple([scores[side[0]] for side in sides])
    return ScoreSheet(columns, sides, tuple(rows), totals, track_of(view.rules))


def row_of(rules: Rules, result: HandResult, voice: Voice) -> SheetRow:
    seats = [side[0] for side in rules.sides]
    return SheetRow(
        number=result.hand_number,
        label=hand_label(rules, result.hand_number),
        points=tuple([result.play_points[seat] + result.points[seat] for seat in seats]),
        totals=tuple([result.scores[seat] for seat in seats]),
        note=_note(rules, result, voice),
    )


def _note(rules: Rules, result: HandResult, voice: Voice) -> str:
    note = headline(rules, result, voice)
    return f"{note} {WIPED}" if any(item.kind == "six-love" for item in result.items) else note


def track_of(rules: Rules) -> Track | None:
    scoring, target = rules.scoring, rules.target or 0
    if scoring in ("fifths", "fives-and-threes") and 0 < target <= _LONGEST_PEG_BOARD:
        return Track("pegs", target)
    return Track("run", target) if scoring == "hands" and 0 < target <= _LONGEST_RUN else None
