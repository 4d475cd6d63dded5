"""A score pad for a real table. What a hand is worth is left to the engine."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bonepile.engine import scoring
from bonepile.engine.bits import positions
from bonepile.engine.board import BLOCKED, OUT, TARGET_REACHED, Board
from bonepile.engine.opening import Opening, engine_tile, new_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import set_size, upright
from bonepile.errors import BonepileError, RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.numbers import check_seat
from bonepile.game.result import result_of
from bonepile.game.tile import Tile, tile_of
from bonepile.present.words.catalogue import hand_word
from bonepile.present.words.results import match_result, result_words
from bonepile.present.words.voice import Voice

_SUM = re.compile(r"\s*[0-9]{1,4}(\s*\+\s*[0-9]{1,4})*\s*")
_MOST_FIVES = 100_000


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
        opening, label = Opening(number, 0, scores), _label(rules, number)
        try:
            board = _finished_table(rules, names, opening, entry)
        except BonepileError as error:
            error.args = (f"{label}: {error}",)
            raise
        note = _note(board, opening, entry, voice)
        hand_winners = scoring.settle(board)
        points = tuple(board.scores[seat] - scores[seat] for seat in seats)
        scores = tuple(board.scores)
        rows.append(Row(label, points, tuple(scores[seat] for seat in seats), note))
        if scoring.is_match_over(board):
            winners = positions(scoring.match_winners(board, hand_winners))
            verdict = match_result(rules, winners, scores, voice)
            return Pad(columns, tuple(rows), None, verdict)
    return Pad(columns, tuple(rows), _label(rules, len(rows)), None)


def _label(rules: Rules, number: int) -> str:
    label = f"{hand_word(rules).capitalize()} {number + 1}"
    return f"{label} ({tile_of(engine_tile(rules, number))})" if rules.is_round_game else label


def _finished_table(rules: Rules, names: Sequence[str], opening: Opening, entry: Entry) -> Board:
    board = new_board(rules)
    board.hand_number = opening.hand_number
    fives = _checked_fives(rules, entry.fives)
    for seat, score in enumerate(opening.scores):
        board.scores[seat] = score + fives[board.side_of(seat)]
    reached = [side[0] for side in rules.sides if board.scores[side[0]] >= board.target]
    if len(reached) > 1:
        raise _bad_entry(f"The match ends when one side reaches {rules.target}, so two cannot.")
    if reached:
        board.ending, board.turn = TARGET_REACHED, reached[0]
        return board
    board.ending = BLOCKED if entry.out is None else OUT
    board.turn = 0 if entry.out is None else check_seat(rules, entry.out, "out")
    if len(entry.left) != rules.players:
        raise _bad_entry(f"Say what each of the {rules.players} players was left with.")
    for seat, text in enumerate(entry.left):
        if seat != entry.out:
            _put_in_hand(board, seat, names[seat], text)
        elif text.strip() not in ("", "0"):
            raise _bad_entry(f"{names[seat]} went out, and so has nothing left.")
    most = set_size(rules.max_pip) * rules.max_pip + rules.double_blank
    if sum(board.pips) > most:
        raise _bad_entry(f"That makes {sum(board.pips)} pips, and the whole set counts {most}.")
    return board


def _checked_fives(rules: Rules, fives: Sequence[int]) -> Sequence[int]:
    if not any(fives):
        return [0] * len(rules.sides)
    if rules.scoring != "fives":
        raise _bad_entry("Nothing is scored during a hand of this game.")
    if len(fives) != len(rules.sides) or any(n % 5 or not 0 <= n <= _MOST_FIVES for n in fives):
        raise _bad_entry("What each side scored during the hand must be 0 or a multiple of five.")
    return fives


def _put_in_hand(board: Board, seat: int, name: str, text: str) -> None:
    if _SUM.fullmatch(text):
        board.pips[seat] = sum(map(int, text.split("+")))
        return
    tiles = list(map(upright, read_tiles(text, board.max_pip)))
    if not tiles:
        raise _bad_entry(f"Give the pips or the tiles that {name} was left with.")
    for tile in tiles:
        if tile == engine_tile(board.rules, board.hand_number):
            raise _bad_entry(f"{tile_of(tile)} is this round's engine, so nobody holds it.")
        if any(board.holds_tile(other, tile) for other in range(board.players)):
            raise _bad_entry(f"{tile_of(tile)} is listed twice.")
        board.reveal(seat, tile)


def _note(board: Board, opening: Opening, entry: Entry, voice: Voice) -> str:
    # Often only the pips are known. These sentences ask of a hand only whether it is empty.
    left = tuple(() if seat == entry.out else (Tile(1, 0),) for seat in range(board.players))
    words = result_words(board.rules, replace(result_of(board, opening), tiles_left=left), voice)
    return " ".join([words.headline, *(() if board.is_round_game else words.scoring)])


def _bad_entry(message: str) -> RulesError:
    return RulesError(message, "bad-entry")
