"""Self-play that improves a policy."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.features import FEATURE_SIZE, MOST_FEATURES
from bonepile.bots.evaluation.objectives import CERTAIN_WIN, MatchChance
from bonepile.bots.evaluation.policy import WEIGHTS, Policy, float_zeros
from bonepile.bots.inference.situation import Situation
from bonepile.engine.board import zeros
from bonepile.engine.moves import DRAW
from bonepile.engine.playout import Dealer
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules

_COMPARED: Final = 4
_STUDIED_ONE_IN: Final = 2
_WORTH_OF_A_SCORE: Final = 0.015
"""Scores are pulled towards worth divided by this, which keeps close moves close."""
_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.995


@final
class Student:
    """Plays hands against itself. At a choice it plays out a few of the moves on the same deal,
    and adds to `gradient` what would make the better ones likelier.
    """

    def __init__(
        self, rules: Rules, weights: vec[float], gradient: vec[float], greed: float, rng: Rng
    ) -> None:
        self.policy: Final = Policy(rules, weights)
        self.gradient: Final = gradient
        self.rng: Final = rng
        self.dealer: Final = Dealer(rules, rng)
        self.situation: Final = Situation(rules)
        self.branch: Final = Situation(rules)
        self.objective: Final = MatchChance(self.branch.board, greed)
        self.moves: Final = zeros(_COMPARED)
        self.scores: Final = float_zeros(_COMPARED)
        self.chances: Final = float_zeros(_COMPARED)
        self.gains: Final = float_zeros(_COMPARED)
        self.indices: Final = zeros(_COMPARED * MOST_FEATURES)

    def study(self, choices: i64) -> None:
        """Play whole hands until at least this many choices have been studied."""
        situation = self.situation
        board = situation.board
        while choices > 0:
            situation.begin(self.dealer.deal())
            while not board.ending:
                count = self.policy.candidates.generate(board)
                if count > 1 and board.moves[count - 1] == DRAW:
                    count -= 1
                move = board.moves[0]
                if count > 1:
                    count = self._draw_moves(count)
                    move = self.moves[0]
                    if self.rng.below(_STUDIED_ONE_IN) == 0:
                        self._compare(count)
                        choices -= 1
                situation.apply(move)

    def _draw_moves(self, count: i64) -> i64:
        """Sample moves by their chances, without replacement, into `moves`."""
        policy = self.policy
        moves = self.situation.board.moves
        policy.rate(self.situation, count)
        drawn: i64 = 0
        while drawn < _COMPARED and count:
            best: i64 = 0
            best_draw = -1e30
            index: i64
            for index in range(count):
                gumbel = -math.log(1e-12 - math.log(self.rng.fraction() + 1e-12))
                if policy.scores[index] + gumbel > best_draw:
                    best = index
                    best_draw = policy.scores[index] + gumbel
            self.moves[drawn] = moves[best]
            self.scores[drawn] = policy.scores[best]
            drawn += 1
            count -= 1
            moves[best] = moves[count]
            policy.scores[best] = policy.scores[count]
        return drawn

    def _compare(self, count: i64) -> None:
        seat = self.situation.board.turn
        total = 0.0
        mean_gain = 0.0
        index: i64
        feature: i64
        for index in range(count):
            self.policy.features.describe(
                self.situation, self.moves[index], self.indices, index * MOST_FEATURES
            )
        for index in range(count):
            self.branch.copy_from(self.situation)
            self.branch.apply(self.moves[index])
            self.policy.play_out(self.branch)
            worth = float(self.objective.worth(self.branch.board, seat)) / CERTAIN_WIN
            self.gains[index] = worth - _WORTH_OF_A_SCORE * self.scores[index]
            self.chances[index] = math.exp(self.scores[index] - self.scores[0])
            total += self.chances[index]
            mean_gain += self.chances[index] * self.gains[index]
        for index in range(count):
            push = self.chances[index] / total * (self.gains[index] - mean_gain / total)
            for feature in range(self.policy.features.count):
                self.gradient[
                    feature * FEATURE_SIZE + self.indices[index * MOST_FEATURES + feature]
                ] += push


@final
class Adam:
    """The usual optimiser, with a floor under its divisor so that rare features move little."""

    def __init__(self) -> None:
        self.weights: Final = float_zeros(WEIGHTS)
        self.gradient: Final = float_zeros(WEIGHTS)
        self.drift: Final = float_zeros(WEIGHTS)
        self.spread: Final = float_zeros(WEIGHTS)
        self.steps = 0.0

    def step(self, rate: float) -> None:
        """Follow the gradient, and clear it."""
        self.steps += 1.0
        warmth = 1.0 - math.pow(_MEMORY, self.steps)
        index: i64
        for index in range(WEIGHTS):
            slope = self.gradient[index]
            self.gradient[index] = 0.0
            self.drift[index] = _MOMENTUM * self.drift[index] + (1.0 - _MOMENTUM) * slope
            self.spread[index] = _MEMORY * self.spread[index] + (1.0 - _MEMORY) * slope * slope
            size = math.sqrt(self.spread[index] / warmth) + 0.05
            self.weights[index] += rate * (self.drift[index] / size - 0.003 * self.weights[index])
