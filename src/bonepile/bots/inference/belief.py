"""Deals weighted by how well they explain the other seats' choices."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.policy import Policy, float_zeros
from bonepile.bots.inference.situation import Situation, situation_of
from bonepile.engine.board import Board, copy_items
from bonepile.engine.moves import ON_END, kind_of, lays_tile, place_of
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import last_half
from bonepile.engine.trains import TrainBoard

CASUAL_TEMPERATURE: Final = 3.0

# The kinds of player: casual, sensible and by the book. Each follows the policy at a temperature,
# and makes a share of its plays at random. The last two count only with `expects_care`.
_TEMPERATURES: Final = vec[float]([CASUAL_TEMPERATURE, 2.0, 0.15])
_RANDOM_SHARES: Final = vec[float]([0.25, 0.05, 0.001])
_SHARES_OF_TABLES: Final = vec[float]([0.08, 0.32, 0.6])

# Few deals explain careful play, so those near the last one are proposed in place of fresh ones.
_NEAR_PROPOSALS: Final = 3
_NEAR_ROTATIONS: Final = 2


@final
class Belief:
    """Metropolis sampling: the even sampler proposes a deal, and its likelihood accepts it.

    The others are taken to be casual players. With `expects_care` they are all of one of three
    kinds, and their plays tell which. That is truer of partnerships, and costs more for each deal.
    """

    def __init__(
        self,
        sight: Sight,
        policy: Policy,
        rng: Rng,
        reads_choices: bool,
        expects_care: bool = False,
    ) -> None:
        self.sampler: Final = Sampler(sight, rng)
        self.policy: Final = policy
        self.rng: Final = rng
        self.moves: Final = vec[i64](sight.moves)
        self.seat: Final[i64] = -1 if sight.seat is None else sight.seat
        self.opening: Final = Situation(sight.rules)
        self.opening.begin(sight.opening_board())
        self.present: Final = situation_of(sight)
        self.reads_choices: Final = reads_choices and self.sampler.is_consistent
        self.replay: Final = Situation(sight.rules)
        self.accepted: Final = self.sampler.deal[:]
        self.likelihood = 0.0
        self.different_deals: i64 = 0
        """How often `advance` has moved on. When it rejects a deal, the last one comes again."""
        self.kinds: Final[i64] = len(_TEMPERATURES) if expects_care else 1
        self.by_kind: Final = float_zeros(self.kinds)
        """The chance that the others are of each kind, and make the plays replayed so far."""

    def advance(self) -> None:
        sampler = self.sampler
        is_new = False
        if self.reads_choices and self.kinds > 1:
            for _ in range(_NEAR_PROPOSALS):
                sampler.rotate(_NEAR_ROTATIONS)
                is_new = self._accept_or_undo() or is_new
            sampler.shuffle_boneyard()
        else:
            sampler.advance()
            is_new = not self.reads_choices or self._accept_or_undo()
            if not is_new:
                sampler.shuffle_boneyard()
        self.different_deals += i64(is_new)

    def fill(self, situation: Situation) -> None:
        """Set a situation to the present one, with the hidden tiles of the current deal."""
        situation.copy_from(self.present)
        self.sampler.fill(situation.board)

    def _accept_or_undo(self) -> bool:
        bar = self.likelihood * self.rng.fraction()
        likelihood = self._likelihood(bar)
        if likelihood < bar:
            copy_items(self.accepted, self.sampler.deal, len(self.accepted))
            return False
        self.likelihood = likelihood
        copy_items(self.sampler.deal, self.accepted, len(self.accepted))
        return True

    def _likelihood(self, bar: float) -> float:
        """The chance of the others' plays under the current deal, or any figure below `bar`."""
        replay = self.replay
        board = replay.board
        replay.copy_from(self.opening)
        board.deal_hands(self.sampler.deal)
        likelihood = 0.0
        kind: i64
        for kind in range(self.kinds):
            self.by_kind[kind] = _SHARES_OF_TABLES[kind]
            likelihood += self.by_kind[kind]
        for move in self.moves:
            if board.turn != self.seat and lays_tile(move) and not _is_chain(board):
                count = self.policy.candidates.generate(board)
                if count > 1:
                    likelihood = self._note_play(move, count)
                if likelihood < bar:
                    break
            replay.apply(move)
        return likelihood

    def _note_play(self, played: i64, count: i64) -> float:
        """The chance of the plays so far, with this choice among `count` moves."""
        best = self.policy.rate(self.replay, count)
        scores = self.policy.scores
        likelihood = 0.0
        kind: i64
        index: i64
        for kind in range(self.kinds):
            total = 0.0
            own = 0.0
            for index in range(count):
                odds = math.exp((scores[index] - scores[best]) / _TEMPERATURES[kind])
                total += odds
                if _are_alike(self.replay.board.moves[index], played):
                    own += odds
            at_random = _RANDOM_SHARES[kind]
            self.by_kind[kind] *= (1.0 - at_random) * own / total + at_random / float(count)
            likelihood += self.by_kind[kind]
        return likelihood


def _is_chain(board: Board) -> bool:
    """So few deals explain every tile of the first turns that the sampling would stick on one."""
    return isinstance(board, TrainBoard) and board.first_turns_left > 0


def _are_alike(one: i64, other: i64) -> bool:
    if kind_of(one) != ON_END or kind_of(other) != ON_END:
        return one == other
    return one & 255 == other & 255 and last_half(place_of(one)) == last_half(place_of(other))
