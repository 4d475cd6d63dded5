"""A score pad for a real table. What a hand is worth is left to the engine."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bonepile.coach.score_pad_form import LEAD_BONUS_TWICE, PadForm, pad_form
from bonepile.engine.opening import engine_tile
from bonepile.engine.rules import Rules
from bonepile.errors import AmbiguousMoveError, BonepileError, NotationError, RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.pad_scoring import tally
from bonepile.game.phrases import quoted
from bonepile.game.result import HandResult, Outcome
from bonepile.game.tile import Tile, tile_of
from bonepile.i18n import Message, msg
from bonepile.present.words.catalogue import hand_label
from bonepile.present.words.results import match_result, result_words
from bonepile.present.words.score_sheet import SheetRow
from bonepile.present.words.voice import Voice

_NUMBERS = re.compile(r"[0-9]{1,4}([\s,;+]+[0-9]{1,4})*")


class Entry(NamedTuple):
    """One hand, as it is told to the scorer."""

    left: Sequence[str]
    """For each seat, its pips as one number or several, or else its tiles."""
    out: int | None = None
    """Who went out; None for a hand that was blocked."""
    fives: Sequence[int] = ()
    """What each side scored from the ends during the hand."""
    blocker: int | None = None
    leader: int | None = None
    ending_bonus: str | None = None
    """One of the form's `endings`."""
    bonuses: Sequence[tuple[int, str]] = ()
    """In the order of play: a side, and one of the form's `bonuses`."""


@dataclass(frozen=True, slots=True)
class Pad:
    columns: tuple[str, ...]
    """One a side."""
    rows: tuple[SheetRow, ...]
    """Entries after the end of the match, as a correction may leave them, get no row."""
    next_label: str | None
    verdict: str | None
    """None until the match is over."""
    form: PadForm


def score_pad(rules: Rules, names: Sequence[str], entries: Sequence[Entry]) -> Pad:
    voice, seats, form = Voice(names), [side[0] for side in rules.sides], pad_form(rules)
    columns = tuple(str(voice.listed(side)) for side in rules.sides)
    scores = (0,) * rules.players
    rows: list[SheetRow] = []
    for number, entry in enumerate(entries):
        label = _label(rules, number)
        try:
            result, outcome = _scored(rules, names, number, scores, entry)
        except BonepileError as error:
            error.args = (msg("{hand}: {cause}", hand=label, cause=error.message),)
            raise
        words = result_words(rules, result, voice)
        note = " ".join([words.headline, *(() if rules.is_round_game else words.scoring)])
        points = tuple(result.scores[seat] - scores[seat] for seat in seats)
        scores = result.scores
        rows.append(SheetRow(number, label, points, tuple(scores[seat] for seat in seats), note))
        if outcome:
            verdict = match_result(rules, outcome.winners, scores, voice)
            return Pad(columns, tuple(rows), None, verdict, form)
    return Pad(columns, tuple(rows), _label(rules, len(rows)), None, form)


def _label(rules: Rules, number: int) -> str:
    label = hand_label(rules, number)
    return f"{label} ({tile_of(engine_tile(rules, number))})" if rules.is_round_game else label


def _scored(
    rules: Rules, names: Sequence[str], number: int, scores: Sequence[int], entry: Entry
) -> tuple[HandResult, Outcome | None]:
    left = [_pips_or_tiles(text.strip(), rules.max_pip) for text in entry.left]
    bonuses = [(code.removesuffix("-twice"), side) for side, code in entry.bonuses]
    if entry.ending_bonus and entry.out is not None:
        bonuses.append((entry.ending_bonus, entry.out))
    if sum(kind == "lead-bonus" for kind, _ in bonuses) > 1:
        raise _bad_entry(msg("A hand has one lead, so its bonus is scored once at most."))
    result, outcome = tally(
        rules,
        left,
        hand_number=number,
        scores=scores,
        out=entry.out,
        blocker=entry.blocker,
        leader=entry.leader,
        in_play=entry.fives,
        bonuses=bonuses,
        led_double=all(code != LEAD_BONUS_TWICE for _, code in entry.bonuses),
    )
    for seat, text in enumerate(entry.left[: rules.players]):
        if not text.strip() and _pips_count(rules, result, seat):
            refusal = msg("Give the pips or the tiles that {name} was left with.", name=names[seat])
            raise _bad_entry(refusal)
    return result, outcome


def _pips_count(rules: Rules, result: HandResult, seat: int) -> bool:
    if result.reason == "target" or seat in result.went_out:
        return False
    if result.reason == "blocked":
        return pad_form(rules).asks_block_pips
    is_partner = rules.teams and seat in result.winners
    return pad_form(rules).asks_pips and not (is_partner and rules.out_score == "opponents")


def _pips_or_tiles(text: str, max_pip: int) -> int | list[Tile]:
    """Bare numbers are pips, though in notation `10 12` could also be the tiles 1-0 and 2-1."""
    if not _NUMBERS.fullmatch(text):
        return _tiles(text, max_pip) if text else 0
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    tiles = []
    if len(numbers) > 1 and "+" not in text and max(numbers) > 2 * max_pip:
        with suppress(NotationError):
            tiles = _tiles(text, max_pip)
    if tiles:
        choices = "+".join(map(str, numbers)), " ".join(map(str, tiles))
        question = msg("Is {text} pips or tiles? Type {pips} for pips, or {tiles} for tiles.")
        question = question.filled(text=quoted(text), pips=choices[0], tiles=choices[1])
        raise AmbiguousMoveError(question, choices)
    return sum(numbers)


def _tiles(text: str, max_pip: int) -> list[Tile]:
    return list(map(tile_of, read_tiles(text, max_pip)))


def _bad_entry(message: Message) -> RulesError:
    return RulesError(message, "bad-entry")
