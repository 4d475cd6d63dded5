"""A board, and what its moves have told everybody at it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from bonepile.bots.evaluation.planner import Planner
from bonepile.engine.bits import bit
from bonepile.engine.board import Board, copy_items, zeros
from bonepile.engine.moves import DRAW, lays_tile
from bonepile.engine.opening import new_board
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import first_half, is_matador, last_half, oriented, weight
from bonepile.engine.trains import TrainBoard

NO_MATADOR: Final = 1 << 16
"""In `lacks`, beside the numbers."""

_STEPS_FOR_OWN_PLAN: Final = 5_000


@final
class Situation:
    """The running summary that a policy reads. `Evidence` is the exact account; this is quick."""

    def __init__(self, rules: Rules) -> None:
        self.board: Final = new_board(rules)
        self.lacks: Final = zeros(rules.players)
        """The numbers that each seat's whole hand is known to be without."""
        self.lacked: Final = zeros(rules.players)
        """The numbers that each seat was once without. A tile drawn since may bear one."""
        self.shown: Final = zeros(rules.players)
        """The numbers that each seat has chosen to leave open."""
        self.unlaid_pips: i64 = 0
        self.unlaid_matadors: i64 = 0
        self.has_trains: Final = isinstance(self.board, TrainBoard)
        self.planner: Final = Planner(self.board)

    def begin(self, opening: Board) -> None:
        board = self.board
        board.copy_from(opening)
        seat: i64
        for seat in range(board.players):
            self.lacks[seat] = 0
            self.lacked[seat] = 0
            self.shown[seat] = 0
        self.unlaid_pips = 0
        self.unlaid_matadors = 0
        high: i64
        low: i64
        for high in range(board.numbers):
            for low in range(high + 1):
                if not board.is_laid(oriented(high, low)):
                    self.unlaid_pips += high + low
                    self.unlaid_matadors += i64(is_matador(oriented(high, low), board.join_sum))
        self.planner.fresh = 0

    def copy_from(self, other: Situation) -> None:
        self.board.copy_from(other.board)
        copy_items(other.lacks, self.lacks, self.board.players)
        copy_items(other.shown, self.shown, self.board.players)
        self.unlaid_pips = other.unlaid_pips
        self.unlaid_matadors = other.unlaid_matadors
        if self.has_trains:
            copy_items(other.lacked, self.lacked, self.board.players)
            self.planner.copy_from(other.planner)

    def apply(self, move: i64) -> None:
        board = self.board
        seat = board.turn
        if lays_tile(move):
            self.unlaid_pips -= weight(move)
            self.unlaid_matadors -= i64(is_matador(move, board.join_sum))
            self.shown[seat] = (self.shown[seat] & ~bit(first_half(move))) | bit(last_half(move))
        elif not board.may_hold_back():
            # A tile drawn in this turn may bear a number that the seat lacked before.
            earlier = i64(0) if board.draws else self.lacks[seat]
            wanted = board.wanted()
            self.lacks[seat] = earlier | wanted | NO_MATADOR
            if self.has_trains:
                self.lacked[seat] |= wanted
        elif move == DRAW:
            self.lacks[seat] = 0
        if self.has_trains:
            self.planner.note(seat, move)
        board.apply(move)


def situation_of(sight: Sight) -> Situation:
    """The present position, as a seat knows it."""
    situation = Situation(sight.rules)
    situation.begin(sight.opening_board())
    for move in sight.moves:
        situation.apply(move)
    situation.planner.most_steps = _STEPS_FOR_OWN_PLAN
    return situation
