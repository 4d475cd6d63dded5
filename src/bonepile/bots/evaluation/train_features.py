"""The features of a play in Mexican Train."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.features import FEATURE_SIZE, Features, has, upto
from bonepile.bots.inference.situation import Situation
from bonepile.engine.bits import bit, bit_count, lowest_bit
from bonepile.engine.board import zeros
from bonepile.engine.moves import MEXICAN, STOP, place_of
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import first_half, last_half, weight
from bonepile.engine.trains import TrainBoard

_COUNT: Final = 20
_NOT_APPLICABLE: Final = FEATURE_SIZE - 1
_LONGEST_LOOK: Final = 4


def _whose(train: i64, seat: i64) -> i64:
    """0 for the seat's own train, 1 for a rival's and 2 for the Mexican."""
    return i64(train != seat) + i64(train == MEXICAN)


def _threat(board: TrainBoard, rival: i64) -> i64:
    """From 0, for a rival on their last tile, to 3 for one with four or more."""
    return upto(board.tile_counts[rival] - 1, 3)


@final
class TrainFeatures(Features):
    """The first turn follows the plan, as far as pays. Then the aim is to have a play."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(_COUNT)
        self.mine: Final = zeros(rules.max_pip + 1)
        self.nearest: i64 = 0
        """The rival with the fewest tiles."""

    def prepare(self, situation: Situation) -> None:
        board = situation.board
        seat = board.turn
        number: i64
        for number in range(board.numbers):
            self.mine[number] = board.held(seat, number)
        other = self.nearest = board.seat_after(seat)
        while other != seat:
            if board.tile_counts[other] < board.tile_counts[self.nearest]:
                self.nearest = other
            other = board.seat_after(other)
        situation.planner.plan(board, seat)

    def describe(self, situation: Situation, move: i64, out: vec[i64], at: i64) -> None:
        board = situation.board
        assert isinstance(board, TrainBoard)
        index: i64
        for index in range(_COUNT):
            out[at + index] = _NOT_APPLICABLE
        if move == STOP:
            self._describe_stop(situation, board, out, at + 16)
            return
        role = situation.planner.role_of(board.turn, move & 255)
        if board.first_turns_left:
            out[at + 15] = role
            return
        self._toggle(first_half(move), last_half(move))
        self._describe_hand(situation, board, move, role, out, at)
        self._describe_rivals(situation, board, move, out, at + 10)
        self._toggle(first_half(move), last_half(move))

    def _describe_stop(
        self, situation: Situation, board: TrainBoard, out: vec[i64], at: i64
    ) -> None:
        """Tiles kept back from the chain can be laid later, in place of a draw."""
        seat = board.turn
        planned = situation.planner.lengths[seat]
        kept = upto(planned, 9)
        spares = board.tile_counts[seat] - planned
        end = board.ends[seat]
        on_double = i64(first_half(end) == last_half(end))
        has_double_next = has(self.mine[last_half(end)], last_half(end))
        starters = upto(bit_count(self.mine[last_half(board.ends[MEXICAN])]), 2)
        out[at] = kept * 12 + upto(spares, 11)
        out[at + 1] = kept * 8 + upto(board.tile_counts[self.nearest], 7)
        out[at + 2] = ((kept * 2 + on_double) * 2 + has_double_next) * 3 + starters
        out[at + 3] = upto(planned - spares + 6, 12) if planned + 6 > spares else i64(0)

    def _describe_hand(
        self, situation: Situation, board: TrainBoard, move: i64, role: i64, out: vec[i64], at: i64
    ) -> None:
        seat = board.turn
        mine = self.mine
        place = place_of(move)
        touching = first_half(move)
        outer = last_half(move)
        whose = _whose(place, seat)
        marker = has(board.markers, seat)
        is_double = i64(touching == outer)
        left = board.tile_counts[seat] - 1
        tiles = upto(left, 5)
        stage = i64(left > 1) + i64(left > 3)
        threat = _threat(board, self.nearest)
        heaviness = weight(move) * 6 // board.max_pip

        own = outer if place == seat else last_half(board.ends[seat])
        shared: i64 = 0
        trains = (board.markers | bit(MEXICAN)) & ~bit(seat)
        while trains:
            train = lowest_bit(trains)
            shared |= bit(outer if train == place else last_half(board.ends[train]))
            trains &= trains - 1
        chain = self._longest(own, _LONGEST_LOOK)
        onward = self._longest(outer, 3)
        variety: i64 = 0
        outlets: i64 = 0
        doubles: i64 = 0
        lone_doubles: i64 = 0
        supply: i64 = 0
        number: i64
        for number in range(board.numbers):
            if mine[number]:
                variety += 1
                outlets += has(shared, number)
                doubles += has(mine[number], number)
                lone_doubles += i64(mine[number] == bit(number))
                supply += bit_count(board.unlaid[number] & ~mine[number])
        outlets = upto(outlets, 3)
        left_touching = upto(bit_count(mine[touching]), 2)
        left_outer = upto(bit_count(mine[outer]), 2)
        partners = 2 * has(mine[outer], outer) + has(mine[touching], touching)
        # How many tiles could still open a number of ours, in rough steps.
        supply = upto(2 * supply // board.numbers, 9)

        out[at] = (((whose * 3 + role) * 2 + marker) * 2 + is_double) * 3 + stage
        out[at + 1] = (chain * 4 + outlets) * 6 + tiles
        out[at + 2] = ((onward * 3 + whose) * 2 + is_double) * 4 + upto(left, 3)
        out[at + 3] = (upto(variety, 9) * 6 + tiles) * 2 + is_double
        out[at + 4] = ((left_touching * 3 + left_outer) * 4 + partners) * 3 + whose
        out[at + 5] = (upto(doubles, 2) * 3 + upto(lone_doubles, 2)) * 6 + tiles
        out[at + 6] = (heaviness * 4 + threat) * 2 + i64(left > 2)
        out[at + 7] = supply * 6 + tiles
        is_exposed = i64(marker and place != seat)
        out[at + 8] = ((upto(left - chain, 3) * 5 + chain) * 2 + is_exposed) * 3 + upto(threat, 2)
        out[at + 9] = (self._unseen(board, own) * 3 + upto(chain, 2)) * 2 + is_exposed

    def _describe_rivals(
        self, situation: Situation, board: TrainBoard, move: i64, out: vec[i64], at: i64
    ) -> None:
        """What the play opens and closes for the others."""
        seat = board.turn
        place = place_of(move)
        touching = first_half(move)
        outer = last_half(move)
        whose = _whose(place, seat)
        is_double = i64(touching == outer)
        follows = upto(bit_count(self.mine[outer]), 2)
        following = board.seat_after(seat)
        threat = _threat(board, self.nearest)
        next_threat = _threat(board, following)
        lacked = situation.lacked[self.nearest]
        nearest_lacks = 2 * has(lacked, outer) + has(lacked, touching)
        lacked = situation.lacked[following]
        next_lacks = 2 * has(lacked, outer) + has(lacked, touching)
        lacking: i64 = 0
        other: i64
        for other in range(board.players):
            lacking += i64(other != seat) * has(situation.lacked[other], outer)
        unseen = self._unseen(board, outer)

        out[at] = ((unseen * 3 + whose) * 2 + is_double) * 3 + follows
        out[at + 1] = ((nearest_lacks * 4 + threat) * 3 + whose) * 2 + is_double
        out[at + 2] = ((next_lacks * 4 + next_threat) * 3 + whose) * 2 + is_double
        out[at + 3] = ((upto(lacking, 3) * 3 + whose) * 2 + is_double) * 3 + follows
        is_nearests = i64(place == self.nearest)
        covered = self._unseen(board, touching)
        out[at + 4] = ((covered * 3 + whose) * 2 + is_nearests) * 3 + upto(threat, 2)

    def _unseen(self, board: TrainBoard, number: i64) -> i64:
        """From 0 to 5, as the tiles of this number that we cannot see go from none to many."""
        count = bit_count(board.unlaid[number] & ~board.held(board.turn, number))
        return upto((count * 8 + board.max_pip) // board.numbers, 5)

    def _longest(self, number: i64, most: i64) -> i64:
        """How many of our tiles could follow an open number, up to `most`."""
        longest: i64 = 0
        outs = self.mine[number]
        while outs and longest < most:
            out = lowest_bit(outs)
            outs &= outs - 1
            self._toggle(number, out)
            length = 1 + self._longest(out, most - 1)
            self._toggle(number, out)
            if length > longest:
                longest = length
        return longest

    def _toggle(self, one: i64, other: i64) -> None:
        self.mine[one] ^= bit(other)
        if one != other:
            self.mine[other] ^= bit(one)
