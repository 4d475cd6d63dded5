"""Hands played at random inside the engine."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.opening import holder_of_highest, lead_rule, new_table, tiles_to_deal
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.scoring import settle
from bonepile.engine.table import BLOCKED, Table, zeros

_CHECKSUM_MASK: Final = (1 << 48) - 1


def play_out(table: Table, rng: Rng) -> i64:
    """Finish the hand with uniformly random moves, and return how many were made."""
    made: i64 = 0
    while not table.ending:
        count = table.generate()
        table.apply(table.moves[rng.below(count) if count > 1 else i64(0)])
        made += 1
    return made


class Dealer:
    """Deals first hands at random, again and again, onto one table."""

    def __init__(self, rules: Rules, rng: Rng) -> None:
        self.table = new_table(rules)
        self.rng = rng
        self.tiles = vec[i64](tiles_to_deal(rules, 0))
        self.by_lot: bool = lead_rule(rules, 0) == "lot"
        self.must_lead_double: bool = lead_rule(rules, 0) == "highest"

    def deal(self) -> Table:
        table = self.table
        self.rng.shuffle_from(self.tiles, 0)
        if self.by_lot:
            leader = self.rng.below(table.players)
        else:
            leader = holder_of_highest(self.tiles, table.players, table.hand_size)
        seat: i64
        for seat in range(table.players):
            table.scores[seat] = 0
        table.start(self.tiles, 0, leader, self.must_lead_double)
        return table


def play_random_hands(rules: Rules, hands: i64, rng: Rng) -> tuple[list[int], int, int, int]:
    """Return each seat's wins, the blocked hands, the moves made and a checksum of the scores."""
    dealer = Dealer(rules, rng)
    wins = zeros(rules.players)
    blocked: i64 = 0
    moves: i64 = 0
    checksum: i64 = 0
    seat: i64
    while hands > 0:
        table = dealer.deal()
        moves += play_out(table, rng)
        winners = settle(table)
        if table.ending == BLOCKED:
            blocked += 1
        for seat in range(table.players):
            wins[seat] += winners >> seat & 1
            checksum = (checksum * 8191 + table.scores[seat] + moves) & _CHECKSUM_MASK
        hands -= 1
    return [int(count) for count in wins], blocked, moves, checksum
