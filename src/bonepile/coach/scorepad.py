"""A score pad for a real table. What a hand is worth is left to the engine."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bonepile.engine.opening import engine_tile
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.tally import tally
from bonepile.game.tile import Tile, tile_of
from bonepile.present.words.catalogue import hand_word
from bonepile.present.words.results import match_result, result_words
from bonepile.present.words.voice import Voice

_SUM = re.compile(r"\s*[0-9]{1,4}(\s*\+\s*[0-9]{1,4})*\s*")


class Entry(NamedTuple):
    """One hand, as it is told to the scorer."""

    left: Sequence[str]
    """For each seat, its pips as a number or a sum, or else its tiles."""
    out: int | None = None
    """Who went out; None for a hand that was blocked."""
    fives: Sequence[int] = ()
    """What each side scored during the hand."""


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    points: tuple[int, ...]
    totals: tuple[int, ...]
    note: str


@dataclass(frozen=True, slots=True)
class Pad:
    columns: tuple[str, ...]
    """One a side."""
    rows: tuple[Row, ...]
    """Entries after the end of the match, as a correction may leave them, get no row."""
    next_label: str | None
    verdict: str | None
    """None until the match is over."""


def score_pad(rules: Rules, names: Sequence[str], entries: Sequence[Entry]) -> Pad:
    voice, seats = Voice(names, None), [side[0] for side in rules.sides]
    columns = tuple(str(voice.listed(side)) for side in rules.sides)
    scores = (0,) * rules.players
    rows: list[Row] = []
    for number, entry in enumerate(entries):
        label = _label(rules, number)
        try:
            left = [_read_left(rules, text) for text in entry.left]
            result, outcome = tally(
                rules, left, hand_number=number, scores=scores, out=entry.out, in_play=entry.fives
            )
            for seat, text in enumerate(entry.left):
                if result.reason != "target" and seat not in result.went_out and not text.strip():
                    raise _bad_entry(
                        f"Give the pips or the tiles that {names[seat]} was left with."
                    )
        except BonepileError as error:
            error.args = (f"{label}: {error}",)
            raise
        words = result_words(rules, result, voice)
        note = " ".join([words.headline, *(() if rules.is_round_game else words.scoring)])
        points = tuple(result.scores[seat] - scores[seat] for seat in seats)
        scores = result.scores
        rows.append(Row(label, points, tuple(scores[seat] for seat in seats), note))
        if outcome:
            verdict = match_result(rules, outcome.winners, scores, voice)
            return Pad(columns, tuple(rows), None, verdict)
    return Pad(columns, tuple(rows), _label(rules, len(rows)), None)


def _label(rules: Rules, number: int) -> str:
    label = f"{hand_word(rules).capitalize()} {number + 1}"
    return f"{label} ({tile_of(engine_tile(rules, number))})" if rules.is_round_game else label


def _read_left(rules: Rules, text: str) -> int | list[Tile]:
    if _SUM.fullmatch(text):
        return sum(map(int, text.split("+")))
    return list(map(tile_of, read_tiles(text, rules.max_pip)))


def _bad_entry(message: str) -> RulesError:
    return RulesError(message, "bad-entry")
