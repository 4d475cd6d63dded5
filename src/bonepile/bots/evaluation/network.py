"""A small neural network that values a position by what the mover knows of it."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.policy import float_zeros
from bonepile.bots.evaluation.position_features import INPUTS, PositionFeatures
from bonepile.bots.inference.holdings import HoldingOdds
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight

LAYER_SIZES: Final = (INPUTS, 128, 32, 1)


@final
class Network:
    """Each layer's weights are a row for each of its inputs, and then a row of biases."""

    def __init__(self, rules: Rules, layers: list[vec[float]]) -> None:
        self.layers: Final = layers
        self.features: Final = PositionFeatures(rules)
        self.values: Final = [float_zeros(size) for size in LAYER_SIZES]

    def worths(self, sight: Sight, moves: vec[i64]) -> vec[float]:
        """The mover's chance of winning the match after each of these plays."""
        board = sight.opening_board()
        holdings = HoldingOdds(board.join_sum)
        holdings.begin()
        for move in sight.moves:
            holdings.note(board, move)
            board.apply(move)
        features = self.features
        features.prepare(board, holdings)
        worths = float_zeros(len(moves))
        index: i64
        for index in range(len(moves)):
            features.describe(board, holdings, moves[index], self.values[0], 0)
            worths[index] = self._output()
        return worths

    def _output(self) -> float:
        for depth in range(len(self.layers)):
            _apply_layer(self.layers[depth], self.values[depth], self.values[depth + 1], depth > 0)
        return 1.0 / (1.0 + math.exp(-max(self.values[-1][0], -50.0)))


def _apply_layer(weights: vec[float], inputs: vec[float], out: vec[float], rectifies: bool) -> None:
    size: i64 = len(out)
    row = len(inputs) * size
    unit: i64
    for unit in range(size):
        out[unit] = weights[row + unit]
    row = 0
    for value in inputs:
        if value > 0.0 or (value < 0.0 and not rectifies):
            for unit in range(size):
                out[unit] += value * weights[row + unit]
        row += size
