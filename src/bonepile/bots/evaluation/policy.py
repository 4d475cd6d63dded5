"""A quick judge of moves: the sum of a learned weight for each feature."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.end_features import EndFeatures
from bonepile.bots.evaluation.features import FEATURE_SIZE, MOST_FEATURES, Features
from bonepile.bots.evaluation.train_features import TrainFeatures
from bonepile.bots.inference.situation import Situation
from bonepile.bots.search.candidates import Candidates
from bonepile.engine.board import zeros
from bonepile.engine.moves import DRAW, PASS
from bonepile.engine.opening import new_board
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules

WEIGHTS: Final = MOST_FEATURES * FEATURE_SIZE

# Drawing or passing by choice is seldom right, so only a search picks it.
_IDLE_PENALTY: Final = 4.0
_WINNING_SCORE: Final = 100.0


def float_zeros(length: i64) -> vec[float]:
    return vec[float]([0.0] * length)


@final
class Policy:
    """Scores are log-odds: a sensible player picks a move in proportion to exp(score)."""

    def __init__(self, rules: Rules, weights: vec[float]) -> None:
        self.weights: Final = weights
        self.features: Final[Features] = (
            TrainFeatures(rules) if rules.family == "trains" else EndFeatures(rules)
        )
        board = new_board(rules)
        self.candidates: Final = Candidates(board)
        self.scores: Final = float_zeros(len(board.moves))
        self.indices: Final = zeros(MOST_FEATURES)

    def rate(self, situation: Situation, count: i64) -> i64:
        """Score the board's first `count` moves into `scores`; return the best one's index."""
        moves = situation.board.moves
        self.features.prepare(situation)
        best: i64 = -1
        idle: i64 = -1
        index: i64
        for index in range(count):
            if moves[index] in (DRAW, PASS):
                idle = index
                continue
            self.scores[index] = self._score(situation, moves[index])
            if best < 0 or self.scores[index] > self.scores[best]:
                best = index
        if idle >= 0:
            self.scores[idle] = self.scores[best] - _IDLE_PENALTY if best >= 0 else 0.0
        return best if best >= 0 else idle

    def best_move(self, situation: Situation) -> i64:
        count = self.candidates.generate(situation.board)
        return situation.board.moves[self.rate(situation, count) if count > 1 else i64(0)]

    def sampled_move(self, situation: Situation, rng: Rng, temperature: float) -> i64:
        """The higher the temperature, the more often a move other than the best."""
        if not temperature:
            return self.best_move(situation)
        count = self.candidates.generate(situation.board)
        index: i64 = 0
        if count > 1:
            self.to_chances(count, self.rate(situation, count), temperature)
            left = rng.fraction() - self.scores[0]
            while left > 0.0 and index + 1 < count:
                index += 1
                left -= self.scores[index]
        return situation.board.moves[index]

    def play_out(self, situation: Situation) -> None:
        while not situation.board.ending:
            situation.apply(self.best_move(situation))

    def to_chances(self, count: i64, best: i64, temperature: float) -> None:
        """Turn the scores that `rate` left into chances that add up to one."""
        top = self.scores[best]
        total = 0.0
        index: i64
        for index in range(count):
            self.scores[index] = math.exp((self.scores[index] - top) / temperature)
            total += self.scores[index]
        for index in range(count):
            self.scores[index] /= total

    def _score(self, situation: Situation, move: i64) -> float:
        indices = self.indices
        weights = self.weights
        self.features.describe(situation, move, indices, 0)
        score = _WINNING_SCORE if self.features.wins_match else 0.0
        feature: i64
        for feature in range(self.features.count):
            score += weights[feature * FEATURE_SIZE + indices[feature]]
        return score
