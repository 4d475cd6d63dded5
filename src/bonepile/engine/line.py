"""The line games: Matador, Draw, Block, All Fives and partnership."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from bonepile.engine.bits import bit, lowest_bit
from bonepile.engine.board import TARGET_REACHED, Board
from bonepile.engine.ends import ARM, SIDE, count_of
from bonepile.engine.moves import LEAD, kind_of, on_end, place_of
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import flipped, is_double, last_half, oriented


@final
class LineBoard(Board):
    def __init__(self, rules: Rules) -> None:
        spinners = rules.spinners
        most_spinners: i64 = 0 if spinners == "none" else 1 if spinners == "first" else 16
        super().__init__(rules, 2 + 2 * most_spinners)
        self.most_spinners = most_spinners
        self.spinners_left = most_spinners

    def copy_from(self, other: Board) -> None:
        assert isinstance(other, LineBoard)
        super().copy_from(other)
        self.spinners_left = other.spinners_left

    def answer_to(self, number: i64) -> i64:
        """The half that joins an open number. For a Matador blank it is beyond the set."""
        return self.join_sum - number if self.join_sum else number

    def matadors_in(self, seat: i64) -> i64:
        """The halves of a seat's matadors, as a mask. Each half is on one matador only."""
        halves = self.held(seat, 0) & 1
        number: i64
        for number in range(1, self.numbers):
            halves |= self.held(seat, number) & bit(self.join_sum - number)
        return halves

    def count(self) -> i64:
        """The sum of the open ends, as scoring fives takes it."""
        total: i64 = 0
        index: i64
        for index in range(self.end_count):
            total += count_of(self.ends[index])
        return total

    def may_hold_back(self) -> bool:
        return self.voluntary_draw and self.end_count > 0 and self.can_draw()

    def wanted(self) -> i64:
        numbers: i64 = 0
        index: i64
        for index in range(self.end_count):
            numbers |= bit(self.answer_to(last_half(self.ends[index])))
        return numbers & (bit(self.numbers) - 1)

    def _set_out(self) -> None:
        self.spinners_left = self.most_spinners

    def _generate_plays(self) -> i64:
        if not self.end_count:
            return self._generate_leads()
        matadors = self.matadors_in(self.turn) if self.join_sum else i64(0)
        count: i64 = 0
        index: i64
        for index in range(self.end_count):
            place = on_end(0, self.ends[index])
            number = last_half(self.ends[index])
            answer = self.answer_to(number)
            if answer < self.numbers:
                outs = self.held(self.turn, answer)
                if self.join_sum:
                    outs &= ~bit(number)  # That tile is a matador, and comes below.
                count = self._add_plays(count, place, answer, outs)
            halves = matadors
            while halves:
                half = lowest_bit(halves)
                self.moves[count] = place | oriented(half, self.join_sum - half if half else i64(0))
                count += 1
                halves &= halves - 1
        return count

    def _generate_leads(self) -> i64:
        high: i64 = self.max_pip
        while self.must_lead_double and high >= 0:
            if self.held(self.turn, high) & bit(high):
                return self._add_plays(0, LEAD, high, bit(high))
            high -= 1
        count: i64 = 0
        for high in range(self.numbers):
            lows = self.held(self.turn, high) & (bit(high + 1) - 1)
            count = self._add_plays(count, LEAD, high, lows)
        return count

    def _lay(self, move: i64) -> None:
        tile = move & 255
        end = tile + SIDE
        if self.spinners_left and is_double(tile):
            self.spinners_left -= 1
            end += 2 * ARM
        if kind_of(move) != LEAD:
            self._attach(place_of(move), end)
        elif is_double(tile):
            self.ends[0] = end + SIDE
            self.end_count = 1
        else:
            self.ends[0] = flipped(tile) + SIDE
            self.ends[1] = end
            self.end_count = 2
        if self.scores_fives:
            self._score_fives()
        if not self.ending:
            self._finish_turn()

    def _score_fives(self) -> None:
        count = self.count()
        if count % 5 == 0:
            self.scores[self.turn] += count
            if self.teams:
                self.scores[self.turn ^ 2] += count
            if self.scores[self.turn] >= self.target:
                self.ending = TARGET_REACHED
