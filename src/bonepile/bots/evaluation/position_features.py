"""The network's inputs: the position after a play, as its maker knows it.

For two players, double-six and two ends. Numbers are renamed by the part that they play, the
wanted ones first, so that what is learned about one number holds for all.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.features import has, upto
from bonepile.bots.evaluation.policy import float_zeros
from bonepile.bots.inference.holdings import NUMBERS, TILES, HoldingOdds, index_of, size_of
from bonepile.engine.bits import bit
from bonepile.engine.board import UNLIMITED, Board, zeros
from bonepile.engine.opening import new_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import first_half, last_half

POSITION_FEATURES_VERSION: Final = 1
"""Raise it with any change to the inputs, and train again."""

# Where each group of inputs begins.
_BY_NUMBER: Final = 3 * TILES
_INPUTS_A_NUMBER: Final = 11
_COUNTS: Final = _BY_NUMBER + NUMBERS * _INPUTS_A_NUMBER
_REPLIES: Final = _COUNTS + 54
_SCORES: Final = _REPLIES + 18
INPUTS: Final = _SCORES + 16


@final
class PositionFeatures:
    """Call `prepare` once a turn, then `describe` for each play."""

    def __init__(self, rules: Rules) -> None:
        self.after: Final = new_board(rules)
        self.join_sum: Final[i64] = rules.join_sum
        self.mine: i64 = 0
        self.unseen: i64 = 0
        self.chances: Final = float_zeros(TILES)
        """That the opponent holds each tile."""
        self.their_pips = 0.0
        self.has_number: Final = float_zeros(NUMBERS)
        self.has_matador = 0.0
        self.seems_to_have: Final = float_zeros(NUMBERS)
        """Whether the opponent could think that the mover holds each number."""
        self.wanted: Final = zeros(NUMBERS + 1)
        """How many ends want each number. The last counts Matador's blank ends."""
        self.keys: Final = zeros(NUMBERS)
        self.order: Final = zeros(NUMBERS)

    def prepare(self, board: Board, holdings: HoldingOdds) -> None:
        seat = board.turn
        self.mine = 0
        self.unseen = 0
        high: i64
        low: i64
        for high in range(NUMBERS):
            held = board.held(seat, high)
            self.mine |= (held & (bit(high + 1) - 1)) << index_of(high, 0)
            self.unseen |= (board.unlaid[high] & ~held & (bit(high + 1) - 1)) << index_of(high, 0)
        unseen = self.unseen
        holdings.chances(board, 1 - seat, unseen, self.chances)
        self.has_matador = 1.0 - holdings.chance_of_none(board, 1 - seat, unseen, holdings.matadors)
        self.their_pips = 0.0
        for high in range(NUMBERS):
            tiles = holdings.bearing[high]
            self.has_number[high] = 1.0 - holdings.chance_of_none(board, 1 - seat, unseen, tiles)
            self.seems_to_have[high] = 1.0 - holdings.chance_of_none(
                board, seat, unseen | self.mine, tiles
            )
            for low in range(high + 1):
                self.their_pips += self.chances[index_of(high, low)] * float(high + low)

    def describe(
        self, board: Board, holdings: HoldingOdds, move: i64, out: vec[float], at: i64
    ) -> None:
        """Write `INPUTS` values to `out`, from `at` on, and leave the position in `after`."""
        after = self.after
        after.copy_from(board)
        after.apply(move)
        mine = self.mine & ~bit(index_of(first_half(move), last_half(move)))
        index: i64
        for index in range(NUMBERS + 1):
            self.wanted[index] = 0
        one = self._answer(last_half(after.ends[0]))
        other = self._answer(last_half(after.ends[after.end_count - 1]))
        self.wanted[one] += 1
        self.wanted[other] += 1
        self._rename(holdings, mine)
        self._describe_tiles(mine, out, at)
        self._describe_numbers(holdings, board.turn, mine, out, at + _BY_NUMBER)
        for index in range(at + _COUNTS, at + INPUTS):
            out[index] = 0.0
        self._describe_counts(holdings, board.turn, mine, out, at + _COUNTS)
        self._describe_replies(holdings, board.turn, mine, one, other, out, at + _REPLIES)
        if board.target != UNLIMITED:
            _describe_score(board.target - board.scores[board.turn], out, at + _SCORES)
            _describe_score(board.target - board.scores[1 - board.turn], out, at + _SCORES + 8)

    def _answer(self, number: i64) -> i64:
        return self.join_sum - number if self.join_sum else number

    def _rename(self, holdings: HoldingOdds, mine: i64) -> None:
        """Sort the numbers into `order`. In Matador, those that join stay side by side."""
        keys = self.keys
        order = self.order
        number: i64
        for number in range(NUMBERS):
            tiles = holdings.bearing[number]
            key = self.wanted[number] << 6 | size_of(tiles & mine) << 3
            keys[number] = (key | size_of(tiles & self.unseen)) << 3 | number
        for number in range(NUMBERS):
            key = keys[number]
            if self.join_sum and number:
                key |= max(key, keys[self.join_sum - number]) << 12
            at = number
            while at and order[at - 1] < key:
                order[at] = order[at - 1]
                at -= 1
            order[at] = key
        for number in range(NUMBERS):
            order[number] &= 7

    def _describe_tiles(self, mine: i64, out: vec[float], at: i64) -> None:
        order = self.order
        high: i64
        low: i64
        for high in range(NUMBERS):
            for low in range(high + 1):
                tile = index_of(order[high], order[low])
                out[at] = float(has(mine, tile))
                out[at + 1] = float(has(self.unseen, tile))
                out[at + 2] = self.chances[tile]
                at += 3

    def _describe_numbers(
        self, holdings: HoldingOdds, seat: i64, mine: i64, out: vec[float], at: i64
    ) -> None:
        for number in self.order:
            held = self.keys[number] >> 6 & 7
            out[at] = float(i64(self.wanted[number] > 0))
            out[at + 1] = float(i64(self.wanted[number] > 1))
            out[at + 2] = float(i64(held > 0))
            out[at + 3] = float(i64(held > 1))
            out[at + 4] = float(i64(held > 2))
            out[at + 5] = float(self.keys[number] >> 3 & 7) * 0.25
            out[at + 6] = self.has_number[number]
            out[at + 7] = self.seems_to_have[number]
            out[at + 8] = float(has(holdings.suspected[1 - seat], number))
            out[at + 9] = float(has(holdings.shown[1 - seat], self._answer(number)))
            out[at + 10] = float(number - 3) * 0.25
            at += _INPUTS_A_NUMBER

    def _describe_counts(
        self, holdings: HoldingOdds, seat: i64, mine: i64, out: vec[float], at: i64
    ) -> None:
        after = self.after
        own = after.tile_counts[seat]
        theirs = after.tile_counts[1 - seat]
        drawable = after.drawable_count()
        out[at + upto(own, 11)] = 1.0
        out[at + 12 + upto(theirs, 11)] = 1.0
        out[at + 24 + upto(drawable, 14)] = 1.0
        out[at + 39 + size_of(mine & holdings.matadors)] = 1.0
        out[at + 44 + upto(size_of(self.unseen & holdings.matadors), 3)] = 1.0
        out[at + 48] = float(theirs - own) * 0.25
        out[at + 49] = float(drawable) * 0.1
        out[at + 50] = float(after.pips[seat]) * 0.03
        out[at + 51] = self.their_pips * 0.03
        out[at + 52] = min(max((self.their_pips - float(after.pips[seat])) * 0.15, -1.0), 1.0)
        out[at + 53] = self.has_matador

    def _describe_replies(
        self,
        holdings: HoldingOdds,
        seat: i64,
        mine: i64,
        one: i64,
        other: i64,
        out: vec[float],
        at: i64,
    ) -> None:
        """What the opponent can do next, and whether the mover then has a play."""
        after = self.after
        fitting = holdings.bearing[one] | holdings.bearing[other]
        playable = (fitting | holdings.matadors) & self.unseen
        stuck = holdings.chance_of_none(after, 1 - seat, self.unseen, playable)
        drawable = after.drawable_count()
        draws = min(float(drawable + 1) / float(size_of(playable) + 1), float(drawable))
        out[at + upto(size_of(fitting & mine), 3)] = 1.0
        out[at + 4 + upto(size_of(playable), 4)] = 1.0
        out[at + 9] = stuck
        out[at + 10] = stuck * draws * 0.3
        out[at + 11] = holdings.chance_of_none(after, 1 - seat, self.unseen, fitting)
        out[at + 12] = float(i64(self.wanted[NUMBERS] > 0))
        out[at + 13] = float(i64(self.wanted[NUMBERS] > 1))
        self._weigh_replies(holdings, mine, one, other, out, at + 14)
        if other != one:
            self._weigh_replies(holdings, mine, other, one, out, at + 14)

    def _weigh_replies(
        self, holdings: HoldingOdds, mine: i64, covered: i64, left: i64, out: vec[float], at: i64
    ) -> None:
        """Add up the replies on one end, by how many ordinary plays they leave to the mover."""
        outer: i64
        for outer in range(NUMBERS):
            if covered < NUMBERS and has(holdings.bearing[covered], index_of(covered, outer)):
                plays = mine & (holdings.bearing[left] | holdings.bearing[self._answer(outer)])
                out[at + upto(size_of(plays), 3)] += self.chances[index_of(covered, outer)]


def _describe_score(needed: i64, out: vec[float], at: i64) -> None:
    """By the points that a player still needs: in steps that double, and as a fraction."""
    step: i64 = 0
    while step < 6 and needed > 3 << step:
        step += 1
    out[at + step] = 1.0
    out[at + 7] = float(upto(needed, 200)) * 0.02
