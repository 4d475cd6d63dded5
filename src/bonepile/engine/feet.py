"""Chicken Foot."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.bits import bit
from bonepile.engine.board import DEAD_FOOT, Board
from bonepile.engine.ends import SIDE, free_sides
from bonepile.engine.moves import on_end, place_of
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_double, last_half

TOES: Final = 3
NO_FOOT: Final = -1


@final
class FootBoard(Board):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, rules.opening_toes + (TOES - 1) * rules.max_pip)
        self.opening_toes: i64 = rules.opening_toes
        self.waives_dead_foot: bool = rules.dead_foot == "waived"
        # The index in `ends` of the double that still lacks toes.
        self.foot: i64 = NO_FOOT

    def copy_from(self, other: Board) -> None:
        assert isinstance(other, FootBoard)
        super().copy_from(other)
        self.foot = other.foot

    def wanted(self) -> i64:
        if self.foot != NO_FOOT:
            return bit(last_half(self.ends[self.foot]))
        numbers: i64 = 0
        index: i64
        for index in range(self.end_count):
            numbers |= bit(last_half(self.ends[index]))
        return numbers

    def _set_out(self) -> None:
        self.ends[0] = self._lay_engine() + self.opening_toes * SIDE
        self.end_count = 1
        self.foot = 0

    def _generate_plays(self) -> i64:
        if self.foot != NO_FOOT:
            return self._add_plays_on(0, self.ends[self.foot])
        count: i64 = 0
        index: i64
        for index in range(self.end_count):
            count = self._add_plays_on(count, self.ends[index])
        return count

    def _add_plays_on(self, count: i64, end: i64) -> i64:
        number = last_half(end)
        return self._add_plays(count, on_end(0, end), number, self.held(self.turn, number))

    def take_up(self, markers: i64) -> None:
        self.foot = NO_FOOT
        index = self.end_count - 1
        while index >= 0:
            if self.waives_dead_foot and self._is_dead_foot(self.ends[index]):
                self._remove_end(index)
            index -= 1
        for index in range(self.end_count):
            if is_double(self.ends[index]):
                self.foot = index

    def open_every_end(self) -> None:
        self.foot = NO_FOOT

    def _lay(self, move: i64) -> None:
        self._place(move)
        if self.tile_counts[self.turn] and self.has_dead_foot():
            if not self.waives_dead_foot:
                self.ending = DEAD_FOOT
                return
            self._remove_end(self.foot)
            self.foot = NO_FOOT
        self._finish_turn()

    def _place(self, move: i64) -> None:
        tile = move & 255
        if is_double(tile):
            self.foot = self._attach(place_of(move), tile + TOES * SIDE)
        else:
            if self.foot != NO_FOOT and free_sides(self.ends[self.foot]) == 1:
                self.foot = NO_FOOT
            self._attach(place_of(move), tile + SIDE)

    def _remove_end(self, index: i64) -> None:
        self.end_count -= 1
        self.ends[index] = self.ends[self.end_count]

    def _is_dead_foot(self, end: i64) -> bool:
        return is_double(end) and self.is_exhausted(last_half(end))

    def has_dead_foot(self) -> bool:
        return self.foot != NO_FOOT and self._is_dead_foot(self.ends[self.foot])
