"""A table, and what its moves have told everybody at it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from bonepile.bots.core.planner import Planner
from bonepile.engine.bits import bit
from bonepile.engine.moves import DRAW, lays_tile
from bonepile.engine.opening import new_table
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.engine.table import Table, copy_items, zeros
from bonepile.engine.tiles import first_half, is_matador, last_half, set_size, weight
from bonepile.engine.trains import TrainTable

NO_MATADOR: Final = 1 << 16
"""In `lacks`, beside the numbers."""

_STEPS_FOR_OWN_PLAN: Final = 5_000


@final
class Situation:
    """The running summary that a policy reads. `Evidence` is the exact account; this is quick."""

    def __init__(self, rules: Rules) -> None:
        self.table: Final = new_table(rules)
        self.lacks: Final = zeros(rules.players)
        """The numbers that each seat's whole hand is known to be without."""
        self.lacked: Final = zeros(rules.players)
        """The numbers that each seat was once without. A tile drawn since may bear one."""
        self.shown: Final = zeros(rules.players)
        """The numbers that each seat has chosen to leave open."""
        self.unlaid_pips: i64 = 0
        self.unlaid_matadors: i64 = 0
        self.has_trains: Final = isinstance(self.table, TrainTable)
        self.planner: Final = Planner(self.table)

    def begin(self, opening: Table) -> None:
        table = self.table
        table.copy_from(opening)
        seat: i64
        for seat in range(table.players):
            self.lacks[seat] = 0
            self.lacked[seat] = 0
            self.shown[seat] = 0
        self.unlaid_pips = set_size(table.max_pip) * table.max_pip
        if table.is_round_game:
            self.unlaid_pips -= weight(table.ends[0])
        self.unlaid_matadors = table.join_sum // 2 + 1 if table.join_sum else i64(0)
        self.planner.fresh = 0

    def copy_from(self, other: Situation) -> None:
        self.table.copy_from(other.table)
        copy_items(other.lacks, self.lacks, self.table.players)
        copy_items(other.shown, self.shown, self.table.players)
        self.unlaid_pips = other.unlaid_pips
        self.unlaid_matadors = other.unlaid_matadors
        if self.has_trains:
            copy_items(other.lacked, self.lacked, self.table.players)
            self.planner.copy_from(other.planner)

    def apply(self, move: i64) -> None:
        table = self.table
        seat = table.turn
        if lays_tile(move):
            self.unlaid_pips -= weight(move)
            self.unlaid_matadors -= i64(is_matador(move, table.join_sum))
            self.shown[seat] = (self.shown[seat] & ~bit(first_half(move))) | bit(last_half(move))
        elif not table.may_hold_back():
            # A drawn tile that was kept is bound by this turn's lack alone.
            earlier = i64(0) if table.draws else self.lacks[seat]
            wanted = table.wanted()
            self.lacks[seat] = earlier | wanted | NO_MATADOR
            if self.has_trains:
                self.lacked[seat] |= wanted
        elif move == DRAW:
            self.lacks[seat] = 0
        if self.has_trains:
            self.planner.note(seat, move)
        table.apply(move)


def situation_of(sight: Sight) -> Situation:
    """The present position, as a seat knows it."""
    situation = Situation(sight.rules)
    situation.begin(sight.opening_table())
    for move in sight.moves:
        situation.apply(move)
    situation.planner.most_steps = _STEPS_FOR_OWN_PLAN
    return situation
