"""Teaches a value network by self-play. Only this needs NumPy; playing with the result does not."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from librt.vecs import vec
from numpy.typing import NDArray

from bonepile.bots.evaluation.network import LAYER_SIZES
from bonepile.bots.evaluation.position_features import INPUTS
from bonepile.bots.evaluation.self_play import SelfPlay
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules

Array = NDArray[np.float32]

_HANDS_AT_ONCE = 128
_HANDS_A_ROUND = 1024
_BATCH = 512
_MOMENTUM, _MEMORY = 0.9, 0.99
_WEIGHT_DECAY = 0.02
_WARM_UP_STEPS = 50


class Trainer:
    """The network as arrays, with Adam's running means of its gradients and their squares."""

    def __init__(self, layers: list[list[float]] | None, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._layers: list[Array] = []
        for depth, (inputs, units) in enumerate(pairwise(LAYER_SIZES)):
            fresh = self._random.normal(0, inputs**-0.5, (inputs + 1) * units)
            weights = np.array(layers[depth] if layers else fresh, np.float32)
            self._layers.append(weights.reshape(inputs + 1, units))
        self._means = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def layers(self) -> list[list[float]]:
        return [layer.ravel().tolist() for layer in self._layers]

    def activations(self, inputs: Array) -> list[Array]:
        """The inputs, each hidden layer's outputs, and the chances of winning."""
        values = [inputs]
        for layer in self._layers:
            sums = values[-1] @ layer[:-1] + layer[-1]
            is_last = layer is self._layers[-1]
            values.append(0.5 + 0.5 * np.tanh(0.5 * sums) if is_last else np.maximum(sums, 0))
        return values

    def learn(self, inputs: Array, targets: Array, rate: float) -> None:
        order = self._random.permutation(len(inputs))
        for batch in np.array_split(order, max(len(order) // _BATCH, 1)):
            self._step(inputs[batch], targets[batch], rate)

    def _step(self, inputs: Array, targets: Array, rate: float) -> None:
        """One step down the gradient of the cross-entropy."""
        self._steps += 1
        rate *= min(self._steps / _WARM_UP_STEPS, 1)
        values = self.activations(inputs)
        errors = (values[-1] - targets[:, None]) / len(inputs)
        for depth in reversed(range(len(self._layers))):
            layer, mean, square = self._layers[depth], self._means[depth], self._squares[depth]
            gradient = np.vstack([values[depth].T @ errors, errors.sum(axis=0)])
            if depth:
                errors = errors @ layer[:-1].T * (values[depth] > 0)
            # The small constants keep the means of unused weights from slow, denormal floats.
            mean += (1 - _MOMENTUM) * (gradient - mean + 1e-20)
            square += (1 - _MEMORY) * (gradient * gradient - square + 1e-12)
            size = np.sqrt(square / (1 - _MEMORY**self._steps))
            layer -= rate * (mean / size + _WEIGHT_DECAY * layer)


def _play_hands(trainer: Trainer, hands: SelfPlay) -> tuple[Array, Array]:
    """The position after each play of a fresh set of hands, and what it should be worth."""
    rows = np.asarray(memoryview(hands.inputs)).reshape(-1, INPUTS)
    positions = []
    hands.deal()
    while count := hands.describe():
        inputs = rows[:count].astype(np.float32)
        worths = trainer.activations(inputs)[-1]
        positions.append(inputs[hands.play(vec[float](worths.ravel().tolist()))])
    return np.concatenate(positions), np.array(memoryview(hands.targets()), np.float32)


def improve(
    layers: list[list[float]] | None, games: tuple[Rules, ...], hands: int, rate: float, seed: int
) -> list[list[float]]:
    """Go on from these weights, or from random ones, with the games taking turns."""
    trainer, rng = Trainer(layers, seed), Rng(seed)
    tables = [SelfPlay(game, _HANDS_AT_ONCE, rng) for game in games]
    for _ in range(-(-hands // _HANDS_A_ROUND)):
        turns = range(_HANDS_A_ROUND // _HANDS_AT_ONCE)
        played = [_play_hands(trainer, tables[turn % len(tables)]) for turn in turns]
        inputs, targets = map(np.concatenate, zip(*played, strict=True))
        trainer.learn(inputs, targets, rate)
    return trainer.layers()
