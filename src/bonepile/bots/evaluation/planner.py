"""The best train that a hand can make."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.bits import bit, highest_bit
from bonepile.engine.board import Board, copy_items, zeros
from bonepile.engine.moves import DRAW, lays_tile, place_of
from bonepile.engine.tiles import last_half, oriented, set_size, upright

# What a tile is to a seat's plan.
SPARE: Final = 0
NEXT_IN_PLAN: Final = 1
LATER_IN_PLAN: Final = 2


@final
class Planner:
    """Keeps a planned train for each seat, and plans again only when a move has upset it."""

    def __init__(self, board: Board) -> None:
        self.room: Final[i64] = set_size(board.max_pip)
        # Each seat's oriented tiles, last first, so that laying one only shortens the plan.
        self.plans: Final = zeros(board.players * self.room)
        self.lengths: Final = zeros(board.players)
        self.fresh: i64 = 0
        """The seats whose plans are up to date."""
        self.most_steps: i64 = 200
        self.steps_left: i64 = 0
        self.tried: set[tuple[int, ...]] | None = None
        """For one long search: the tiles left fix the open number, so each set is tried once."""
        self.free: Final = zeros(board.numbers)
        self.trail: Final = zeros(self.room)
        self.best_value: i64 = 0
        self.tile_value: i64 = 2 * board.max_pip
        """What laying one more tile is worth, in pips."""
        self.double_blank: Final[i64] = board.double_blank

    def copy_from(self, other: Planner) -> None:
        self.fresh = other.fresh
        copy_items(other.lengths, self.lengths, len(self.lengths))
        seat: i64
        index: i64
        for seat in range(len(self.lengths)):
            for index in range(seat * self.room, seat * self.room + self.lengths[seat]):
                self.plans[index] = other.plans[index]

    def note(self, seat: i64, move: i64) -> None:
        if move == DRAW:
            self.fresh &= ~bit(seat)
        elif lays_tile(move):
            role = self.role_of(seat, move & 255)
            if role == NEXT_IN_PLAN and place_of(move) == seat:
                self.lengths[seat] -= 1
                return
            self.fresh &= ~bit(place_of(move))
            if role != SPARE:
                self.fresh &= ~bit(seat)

    def role_of(self, seat: i64, tile: i64) -> i64:
        first = seat * self.room
        last = first + self.lengths[seat] - 1
        index: i64
        for index in range(first, last + 1):
            if upright(self.plans[index]) == upright(tile):
                return i64(NEXT_IN_PLAN if index == last else LATER_IN_PLAN)
        return SPARE

    def plan(self, board: Board, seat: i64) -> None:
        """Search for the train that sheds most tiles and points, for at most `most_steps`."""
        if self.fresh & bit(seat):
            return
        self.fresh |= bit(seat)
        number: i64
        for number in range(board.numbers):
            self.free[number] = board.held(seat, number)
        self.lengths[seat] = 0
        self.best_value = 0
        self.steps_left = self.most_steps
        self._extend(seat, last_half(board.ends[seat]), 0, 0)

    def _extend(self, seat: i64, number: i64, length: i64, value: i64) -> None:
        if self.tried is not None:
            left = tuple(self.free)
            if left in self.tried:
                return
            self.tried.add(left)
        self.steps_left -= 1
        outs = self.free[number]
        if not outs and value > self.best_value:
            self.best_value = value
            self.lengths[seat] = length
            index: i64
            for index in range(length):
                self.plans[seat * self.room + index] = self.trail[length - 1 - index]
        if outs & bit(number):
            outs = bit(number)  # Laying a double at once never costs a tile.
        while outs and (self.steps_left > 0 or not self.best_value):
            out = highest_bit(outs)  # Of equal trains, the one that sheds its heavy tiles first.
            outs &= ~bit(out)
            self.free[number] &= ~bit(out)
            self.free[out] &= ~bit(number)
            self.trail[length] = oriented(number, out)
            cost = number + out if number + out else self.double_blank
            self._extend(seat, out, length + 1, value + self.tile_value + cost)
            self.free[number] |= bit(out)
            self.free[out] |= bit(number)
