"""Deals weighted by how well they explain the other seats' choices."""

import math
from typing import Final, NamedTuple, final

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

# Few deals explain careful play, so those near the last one are proposed in place of fresh ones.
_NEAR_PROPOSALS: Final = 3
_NEAR_ROTATIONS: Final = 2


class Manner(NamedTuple):
    """A way in which the others may be playing."""

    temperature: float
    """How loosely they follow the policy."""
    random_share: float
    """How many of their plays are made at random."""
    odds: float
    """The odds that they play this way, before anything is seen."""


CASUAL: Final = Manner(3.0, 0.25, 0.08)


@final
class Belief:
    """Metropolis sampling: the even sampler proposes a deal, and its likelihood accepts it.

    The others all play in one of the `manners`, and their plays tell which; with none, plays are
    not read. `known` gives, by seat, the manner of a player whose manner is known.
    """

    def __init__(
        self,
        sight: Sight,
        policy: Policy,
        rng: Rng,
        manners: tuple[Manner, ...],
        known: tuple[Manner | None, ...] = (),
    ) -> None:
        self.sampler: Final = Sampler(sight, rng)
        self.policy: Final = policy
        self.rng: Final = rng
        self.moves: Final = vec[i64](sight.moves)
        self.seat: Final[i64] = -1 if sight.seat is None else sight.seat
        self.opening: Final = Situation(sight.rules)
        self.opening.begin(sight.opening_board())
        self.present: Final = situation_of(sight)
        self.reads_choices: Final = bool(manners) and self.sampler.is_consistent
        self.replay: Final = Situation(sight.rules)
        self.accepted: Final = self.sampler.deal[:]
        self.likelihood = 0.0
        self.different_deals: i64 = 0
        """How often `advance` has moved on. When it rejects a deal, the last one comes again."""
        # A row for each seat, and in it a column for each manner.
        cells = [own or one for own in known or (None,) * sight.rules.players for one in manners]
        self.temperatures: Final = vec[float]([manner.temperature for manner in cells])
        self.random_shares: Final = vec[float]([manner.random_share for manner in cells])
        self.chances: Final = vec[float]([manner.odds for manner in manners])
        self.by_manner: Final = float_zeros(len(manners))
        """The chance that the others play in each manner, and make the plays replayed so far."""

    def advance(self) -> None:
        sampler = self.sampler
        is_new = False
        if self.reads_choices and len(self.chances) > 1:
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
        manner: i64
        for manner in range(len(self.chances)):
            self.by_manner[manner] = self.chances[manner]
            likelihood += self.by_manner[manner]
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
        manner: i64
        index: i64
        for manner in range(len(self.chances)):
            cell = self.replay.board.turn * len(self.chances) + manner
            total = 0.0
            own = 0.0
            for index in range(count):
                odds = math.exp((scores[index] - scores[best]) / self.temperatures[cell])
                total += odds
                if _are_alike(self.replay.board.moves[index], played):
                    own += odds
            at_random = self.random_shares[cell]
            self.by_manner[manner] *= (1.0 - at_random) * own / total + at_random / float(count)
            likelihood += self.by_manner[manner]
        return likelihood


def _is_chain(board: Board) -> bool:
    """So few deals explain every tile of the first turns that the sampling would stick on one."""
    return isinstance(board, TrainBoard) and board.first_turns_left > 0


def _are_alike(one: i64, other: i64) -> bool:
    if kind_of(one) != ON_END or kind_of(other) != ON_END:
        return one == other
    return one & 255 == other & 255 and last_half(place_of(one)) == last_half(place_of(other))
