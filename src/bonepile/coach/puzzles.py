"""Puzzles: positions as one seat saw them, each with one clearly best move."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from bonepile.engine.position import move_effect
from bonepile.errors import BonepileError
from bonepile.game.move import Move
from bonepile.game.options import rules_from
from bonepile.game.view import View
from bonepile.i18n import msg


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
    """What the `club` bot plays, which has good habits but does not look ahead."""
    chances: Mapping[str, float]
    """Of winning the hand with each move, by the long search. The best is first."""
    deals: int
    """How many deals that search tried; 1 if the hand was solved."""

    @cached_property
    def view(self) -> View:
        rules = rules_from(self.game, self.rules)
        return View.from_moves(rules, self.hand, self.moves, seat=self.seat, leader=self.leader)

    @property
    def answer(self) -> Move:
        return self.view.parse_move(next(iter(self.chances)))

    def listed_as(self, text: str) -> str | None:
        """The key in `chances` of a move that comes to the same position as this one."""
        view = self.view

        def outcome(move: str) -> tuple[int, ...]:
            return move_effect(view.board, view.parse_move(move).code)

        wanted = outcome(text)
        return next((move for move in self.chances if outcome(move) == wanted), None)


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
