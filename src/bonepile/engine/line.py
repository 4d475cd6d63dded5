"""The line games: Matador, Draw, Block, All Fives, partnership and the regional games."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from bonepile.engine.bits import bit, bit_count, lowest_bit
from bonepile.engine.board import CAPICUA, CHUCHAZO, FIVES_AND_THREES, OUT, Board
from bonepile.engine.ends import ARM, SIDE, count_of
from bonepile.engine.moves import DRAW, LEAD, PASS, kind_of, on_end, place_of
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.plays import lead_bonus_for, score_bonus, score_ends
from bonepile.engine.tiles import flipped, is_double, last_half, oriented


@final
class LineBoard(Board):
    def __init__(self, rules: Rules) -> None:
        spinners = rules.spinners
        most_spinners: i64 = 0 if spinners == "none" else 1 if spinners == "first" else 16
        super().__init__(rules, 2 + 2 * most_spinners)
        self.most_spinners = most_spinners
        self.spinners_left = most_spinners
        self.partners_both_go_out: bool = self.teams and self.scoring == FIVES_AND_THREES
        # What the leader's side scores if the next seat passes its first turn.
        self.lead_bonus_due: i64 = 0

    def copy_from(self, other: Board) -> None:
        assert isinstance(other, LineBoard)
        super().copy_from(other)
        self.spinners_left = other.spinners_left
        self.lead_bonus_due = other.lead_bonus_due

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

    def idle_move(self) -> i64:
        """Nobody draws before the lead, nor while they wait for their partner to go out too."""
        is_in_play = self.end_count > 0 and self.tile_counts[self.turn] > 0
        return i64(DRAW) if is_in_play and self.can_draw() else i64(PASS)

    def may_hold_back(self) -> bool:
        if not self.end_count:
            return self.may_pass_lead
        return self.voluntary_draw and self.can_draw()

    def wanted(self) -> i64:
        numbers: i64 = 0
        index: i64
        for index in range(self.end_count):
            numbers |= bit(self.answer_to(last_half(self.ends[index])))
        return numbers & (bit(self.numbers) - 1)

    def take_up(self, markers: i64) -> None:
        halves_laid: i64 = 0
        number: i64
        for number in range(self.numbers):
            halves_laid += self.numbers - bit_count(self.unlaid[number])
        is_double_led = is_double(self.ends[0])
        if halves_laid == 2 - i64(is_double_led) and self.turn == self.seat_after(self.leader):
            self.lead_bonus_due = lead_bonus_for(self, is_double_led)

    def _set_out(self) -> None:
        self.spinners_left = self.most_spinners
        self.lead_bonus_due = 0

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
        self._place(move)
        if kind_of(move) == LEAD:
            self.leader = self.turn
            self.may_pass_lead = False
        if self.has_bonuses:
            self._see_to_bonuses(move)
        self.blocker = self.turn
        is_out = self.tile_counts[self.turn] == 0
        if is_out and self.partners_both_go_out:
            is_out = self.tile_counts[self.turn ^ 2] == 0
        if self.scores_fives:
            score_ends(self, self.count(), i64(is_out and self.scoring == FIVES_AND_THREES))
            if self.ending:
                return
        if is_out:
            self.ending = OUT
        else:
            self._next_turn()

    def _place(self, move: i64) -> None:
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

    def _see_to_bonuses(self, move: i64) -> None:
        is_lead = kind_of(move) == LEAD
        self.lead_bonus_due = lead_bonus_for(self, is_double(move)) if is_lead else i64(0)
        if self.blocker == self.turn:
            score_bonus(self, "pass-bonus", self.turn, self.pass_bonus)
        if self.tile_counts[self.turn]:
            return
        if is_double(move):
            if last_half(move) == 0:
                self.finish = CHUCHAZO
        # A tile that fitted both ends has left them showing the same number.
        elif last_half(self.ends[0]) == last_half(self.ends[1]):
            self.finish = CAPICUA

    def _give_up_turn(self, move: i64) -> None:
        if self.may_pass_lead:
            self.may_pass_lead = False
            self.turn ^= 2
            return
        if self.lead_bonus_due:
            score_bonus(self, "lead-bonus", self.leader, self.lead_bonus_due)
            self.lead_bonus_due = 0
        super()._give_up_turn(move)
