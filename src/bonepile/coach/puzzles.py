"""Puzzles: positions as one seat saw them, each with one clearly best move."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from bonepile.coach.argument_checks import seat_names
from bonepile.coach.grading import weigh_in_order
from bonepile.coach.hints import Hint, hint_from
from bonepile.engine.position import move_effect
from bonepile.errors import BonepileError
from bonepile.game.move import Move
from bonepile.game.options import rules_from
from bonepile.game.view import View
from bonepile.i18n import msg, msg_in
from bonepile.present.words.voice import Voice

DIFFICULTIES = {
    1: msg_in("difficulty", "Easy"),
    2: msg_in("difficulty", "Medium"),
    3: msg_in("difficulty", "Hard"),
}


@dataclass(frozen=True)
class Puzzle:
    """It holds no tile that its seat could not see."""

    game: str
    rules: Mapping[str, Any]
    seat: int
    leader: int
    hand: str
    """As dealt."""
    moves: str
    obvious: str
    """The tempting move: the `club` bot's or, if that bot is right, the heaviest tile."""
    chances: Mapping[str, float]
    """Of winning the hand, or where the ends score of scoring most in it. The best is first."""
    deals: int
    """How many deals that search tried; 1 if the hand was solved."""
    theme: str | None = None
    difficulty: int = 2

    @cached_property
    def view(self) -> View:
        rules = rules_from(self.game, self.rules)
        return View.from_moves(rules, self.hand, self.moves, seat=self.seat, leader=self.leader)

    @property
    def answer(self) -> Move:
        return self.view.parse_move(next(iter(self.chances)))

    def listed_as(self, text: str) -> str | None:
        """The key in `chances` of a move that comes to the same position as this one."""
        wanted = self._effect(text)
        return next((move for move in self.chances if self._effect(move) == wanted), None)

    def is_right(self, text: str) -> bool:
        return self._effect(text) == self._effect(str(self.answer))

    def explained(self) -> Hint:
        """The long search's chances, with reasons from a short one."""
        view = self.view
        ranked = weigh_in_order(view, [view.parse_move(text).code for text in self.chances])
        hint = hint_from(view, ranked, Voice(seat_names(view.rules, None), self.seat))
        candidates = [
            replace(one, chance=chance, chance_margin=None, match_chance=None)
            for one, chance in zip(hint.candidates, self.chances.values(), strict=True)
        ]
        return Hint(tuple(candidates), self.deals, self.deals == 1)

    def _effect(self, text: str) -> tuple[int, ...]:
        return move_effect(self.view.board, self.view.parse_move(text).code)


@cache
def shipped() -> tuple[Puzzle, ...]:
    """Links name a puzzle by its place here, so new ones go at the end."""
    text = (files(__package__) / "data" / "puzzles.jsonl").read_text(encoding="utf-8")
    return tuple(Puzzle(**json.loads(line)) for line in text.splitlines())


def puzzle_numbered(number: int | str) -> Puzzle:
    """The number may be any text from an address."""
    for own, puzzle in enumerate(shipped(), 1):
        if number in (own, str(own)):
            return puzzle
    refusal = msg("The puzzles are numbered 1 to {last}.", last=len(shipped()))
    raise BonepileError(refusal, "no-such-puzzle")


def number_of_the_day(day: date) -> int:
    return day.toordinal() % len(shipped()) + 1
