"""Mexican Train."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from bonepile.engine.bits import bit, lowest_bit
from bonepile.engine.board import NOBODY, OUT, Board, copy_items, zeros
from bonepile.engine.ends import SIDE
from bonepile.engine.moves import MEXICAN, PASS, STOP, on_train, place_of
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import is_double, last_half, oriented


@final
class TrainBoard(Board):
    """`ends` is indexed by train. An empty train's end is the engine."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, MEXICAN + 1)
        self.chains_first: bool = rules.first_turn == "chain"
        self.extra_tile_goes_anywhere: bool = rules.after_double == "anywhere"
        self.must_cover_last_double: bool = rules.last_double == "must-cover"
        self.own_train_first: bool = rules.own_train_first
        self.markers: i64 = 0
        # The trains that end in an open double, oldest first.
        self.doubles = zeros(MEXICAN + 1)
        self.double_count: i64 = 0
        self.first_turns_left: i64 = 0
        self.chain_begun = False
        self.somebody_is_out = False
        # The seat on turn has laid an open double, and need not cover it.
        self.has_free_tile = False

    def copy_from(self, other: Board) -> None:
        assert isinstance(other, TrainBoard)
        super().copy_from(other)
        copy_items(other.doubles, self.doubles, other.double_count)
        self.markers = other.markers
        self.double_count = other.double_count
        self.first_turns_left = other.first_turns_left
        self.chain_begun = other.chain_begun
        self.somebody_is_out = other.somebody_is_out
        self.has_free_tile = other.has_free_tile

    def is_empty(self, train: i64) -> bool:
        number = self.max_pip - self.hand_number
        return self.ends[train] == oriented(number, number) + SIDE

    def must_start_own_train(self) -> bool:
        return self.own_train_first and self.is_empty(self.turn)

    def train_to_cover(self) -> i64:
        """The train whose open double binds the seat on turn, or `NOBODY`."""
        if not self.double_count or self.first_turns_left:
            return NOBODY
        return i64(NOBODY) if self.has_free_tile or self.must_start_own_train() else self.doubles[0]

    def open_trains(self) -> i64:
        """The trains that the seat on turn may play on, as a mask."""
        if self.first_turns_left or (self.own_train_first and self.is_empty(self.turn)):
            return bit(self.turn)
        if self.double_count and not self.has_free_tile:
            return bit(self.doubles[0])
        return bit(self.turn) | bit(MEXICAN) | self.markers

    def idle_move(self) -> i64:
        return i64(STOP) if self.chain_begun else super().idle_move()

    def may_hold_back(self) -> bool:
        return self.chain_begun

    def wanted(self) -> i64:
        numbers: i64 = 0
        trains = self.open_trains()
        while trains:
            numbers |= bit(last_half(self.ends[lowest_bit(trains)]))
            trains &= trains - 1
        return numbers

    def take_up(self, markers: i64) -> None:
        """A first turn ends with a tile or a marker, so a train with neither still awaits it."""
        self.markers = markers
        self.first_turns_left = 0
        if not self.chains_first or not self.is_empty(MEXICAN):
            return
        has_begun = not self.is_empty(self.turn)
        seat = self.seat_after(self.turn) if has_begun else self.turn
        waiting: i64 = 0
        while waiting < self.players and self.is_empty(seat) and not markers & bit(seat):
            waiting += 1
            seat = self.seat_after(seat)
        if waiting:
            self.first_turns_left = waiting + i64(has_begun)
            self.chain_begun = has_begun
            for seat in range(self.players):
                self.somebody_is_out = self.somebody_is_out or not self.tile_counts[seat]

    def open_every_end(self) -> None:
        self.markers = bit(self.players) - 1
        self.first_turns_left = 0
        self.double_count = 0
        self.own_train_first = False

    def _set_out(self) -> None:
        engine = self._lay_engine()
        self.end_count = MEXICAN + 1
        train: i64
        for train in range(self.end_count):
            self.ends[train] = engine + SIDE
        self.markers = 0
        self.double_count = 0
        self.first_turns_left = self.players if self.chains_first else 0
        self.chain_begun = False
        self.somebody_is_out = False
        self.has_free_tile = False

    def _generate_plays(self) -> i64:
        count: i64 = 0
        trains = self.open_trains()
        while trains:
            train = lowest_bit(trains)
            number = last_half(self.ends[train])
            count = self._add_plays(count, on_train(0, train), number, self.held(self.turn, number))
            trains &= trains - 1
        return count

    def _lay(self, move: i64) -> None:
        self._place(move)
        train = place_of(move)
        if train == self.turn:
            self.markers &= ~bit(train)
        self.has_free_tile = False
        if self.first_turns_left:
            self.chain_begun = True
            if not self.tile_counts[self.turn]:
                self.somebody_is_out = True
                self._finish_first_turn()
        elif self.double_count and self._is_open_double(move) and self._can_move_again():
            self.draws = 0
            self.has_free_tile = self.extra_tile_goes_anywhere
        else:
            self._finish_turn()

    def _place(self, move: i64) -> None:
        train = place_of(move)
        self.ends[train] = (move & 255) + SIDE
        if self.double_count:
            self._forget_closed_doubles(train)
        if self._is_open_double(move):
            self.doubles[self.double_count] = train
            self.double_count += 1

    def _is_open_double(self, tile: i64) -> bool:
        return is_double(tile) and not self.is_exhausted(last_half(tile))

    def _can_move_again(self) -> bool:
        if self.tile_counts[self.turn]:
            return True
        return self.must_cover_last_double and self.boneyard_count() > 0

    def _forget_closed_doubles(self, covered: i64) -> None:
        kept: i64 = 0
        index: i64
        for index in range(self.double_count):
            train = self.doubles[index]
            if train != covered and not self.is_exhausted(last_half(self.ends[train])):
                self.doubles[kept] = train
                kept += 1
        self.double_count = kept

    def _give_up_turn(self, move: i64) -> None:
        self.has_free_tile = False
        if move == PASS and not self.markers & bit(self.turn):
            self.markers |= bit(self.turn)
            self.passes = 0
        if self.first_turns_left:
            self._finish_first_turn()
        else:
            super()._give_up_turn(move)

    def _finish_first_turn(self) -> None:
        self.chain_begun = False
        self.first_turns_left -= 1
        if self.somebody_is_out and not self.first_turns_left:
            self.ending = OUT
        else:
            self._next_turn()
