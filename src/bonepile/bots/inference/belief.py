"""Deals weighted by how well they explain the other seats' choices."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.policy import Policy
from bonepile.bots.inference.situation import Situation, situation_of
from bonepile.engine.board import Board, copy_items
from bonepile.engine.moves import ON_END, kind_of, lays_tile, place_of
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import last_half
from bonepile.engine.trains import TrainBoard

# Others are taken to be sensible, but not to be us: looser than the policy, and now and then wild.
LOOSENESS: Final = 3.0
_WILDNESS: Final = 0.25


@final
class Belief:
    """Metropolis sampling: the even sampler proposes a deal, and its likelihood accepts it."""

    def __init__(self, sight: Sight, policy: Policy, rng: Rng, reads_choices: bool) -> None:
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

    def advance(self) -> None:
        sampler = self.sampler
        sampler.advance()
        if not self.reads_choices:
            self.different_deals += 1
            return
        bar = self.likelihood * self.rng.fraction()
        likelihood = self._likelihood(bar)
        if likelihood >= bar:
            self.likelihood = likelihood
            self.different_deals += 1
            copy_items(sampler.deal, self.accepted, len(self.accepted))
        else:
            copy_items(self.accepted, sampler.deal, len(self.accepted))
            sampler.shuffle_boneyard()

    def fill(self, situation: Situation) -> None:
        """Set a situation to the present one, with the hidden tiles of the current deal."""
        situation.copy_from(self.present)
        self.sampler.fill(situation.board)

    def _likelihood(self, bar: float) -> float:
        """The chance of the others' plays under the current deal, or any figure below `bar`."""
        replay = self.replay
        replay.copy_from(self.opening)
        replay.board.deal_hands(self.sampler.deal)
        likelihood = 1.0
        for move in self.moves:
            if replay.board.turn != self.seat and lays_tile(move) and not _is_chain(replay.board):
                likelihood *= self._chance_of(move)
                if likelihood < bar:
                    break
            replay.apply(move)
        return likelihood

    def _chance_of(self, played: i64) -> float:
        policy = self.policy
        board = self.replay.board
        count = policy.candidates.generate(board)
        if count == 1:
            return 1.0
        policy.to_chances(count, policy.rate(self.replay, count), LOOSENESS)
        chance = 0.0
        index: i64
        for index in range(count):
            if _are_alike(board.moves[index], played):
                chance += (1.0 - _WILDNESS) * policy.scores[index] + _WILDNESS / float(count)
        return chance


def _is_chain(board: Board) -> bool:
    """So few deals explain every tile of the first turns that the sampling would stick on one."""
    return isinstance(board, TrainBoard) and board.first_turns_left > 0


def _are_alike(one: i64, other: i64) -> bool:
    if kind_of(one) != ON_END or kind_of(other) != ON_END:
        return one == other
    return one & 255 == other & 255 and last_half(place_of(one)) == last_half(place_of(other))
