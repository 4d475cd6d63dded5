"""Learns Matador through the PettingZoo environment, then plays `random`. Needs the extra `rl`.

The method is REINFORCE on a linear policy. Similar actions share their features, so what is
learned about a tile or a number holds wherever it is played.
"""

from __future__ import annotations

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

import bonepile
from bonepile.lab.pettingzoo import Environment, env

Vector = NDArray[Any]

NUMBERS = range(7)
RATE = 0.05
FIRST_TEST_SEED = 1_000_000


class Agent:
    def __init__(self, table: Environment, rng: np.random.Generator) -> None:
        self.rng = rng
        self.sections = table.observation_sections
        tiles = [(high, low) for high in NUMBERS for low in range(high + 1)]
        # Which tiles, and which of their numbers, answer an end: halves add up to seven.
        self.answering_tiles = np.array([[7 - end in tile for tile in tiles] for end in NUMBERS])
        self.answering_numbers = np.array([[end + n == 7 for n in NUMBERS] for end in NUMBERS])
        # An action's name, such as 3-1@4, gives its tile, the end it leaves and the end it covers.
        self.tile = np.zeros((len(table.action_names), len(tiles)))
        self.change = np.zeros((len(table.action_names), len(NUMBERS)))
        for action, name in enumerate(table.action_names):
            if halves := [int(digit) for digit in name if digit.isdigit()]:
                self.tile[action, tiles.index((max(halves[:2]), min(halves[:2])))] = 1
                self.change[action, halves[1]] += 1
                if "@" in name:
                    self.change[action, halves[2]] -= 1
                else:
                    self.change[action, halves[0]] += 1  # A lead opens both its halves.
        self.weights = np.zeros(len(tiles) + len(NUMBERS) + 3)
        self.slope = np.zeros_like(self.weights)

    def features(self, observation: Vector, legal: Vector) -> Vector:
        """For each action: its tile, its change to the ends, and who could answer those."""
        hand, unseen, lacks = (observation[self.sections[s]] for s in ("hand", "unseen", "lacks"))
        answers = np.column_stack(
            [
                self.answering_tiles @ hand,
                self.answering_tiles @ unseen,
                self.answering_numbers @ lacks[len(NUMBERS) :],
            ]
        )
        return np.hstack([self.tile[legal], self.change[legal], self.change[legal] @ answers / 2])

    def act(self, seen: dict[str, Vector], *, is_learning: bool) -> int:
        legal = seen["action_mask"].nonzero()[0]
        if len(legal) == 1:
            return int(legal[0])
        features = self.features(seen["observation"], legal)
        scores = features @ self.weights
        if not is_learning:
            return int(legal[scores.argmax()])
        chances = np.exp(scores - scores.max())
        chosen = (scores + self.rng.gumbel(size=len(legal))).argmax()  # Samples by `chances`.
        self.slope += features[chosen] - chances @ features / chances.sum()
        return int(legal[chosen])

    def learn(self, step: float) -> None:
        """Make the hand's choices likelier, or with a negative step less likely."""
        self.weights += step * self.slope
        self.slope[:] = 0


def play(table: Environment, agent: Agent, seed: int, seat: int, *, is_learning: bool) -> float:
    """One hand against `random`. Returns the agent's reward: 1, -1, or 0 for a tie."""
    table.reset(seed=seed)
    opponent = bonepile.bot("random", seed=seed)
    me = table.possible_agents[seat]
    while not table.terminations[me]:
        mover = table.agent_selection
        if mover == me:
            table.step(agent.act(table.observe(me), is_learning=is_learning))
        else:
            table.step(table.action_of(opponent.choose(table.view(mover))))
    return table.rewards[me]


def examine(table: Environment, agent: Agent, deals: int) -> str:
    """On deals that it never learned from, each played from both seats."""
    shares = [
        np.mean([play(table, agent, seed, seat, is_learning=False) + 1 for seat in (0, 1)]) / 2
        for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + deals)
    ]
    share, margin = np.mean(shares), 1.96 * np.std(shares, ddof=1) / np.sqrt(deals)
    return f"{share:.1%} of hands against random ({share - margin:.1%} to {share + margin:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000, help="to learn from")
    parser.add_argument("--test-deals", type=int, default=2_000)
    arguments = parser.parse_args()
    table = env("matador")
    agent = Agent(table, np.random.default_rng(0))
    print(f"Before learning it wins {examine(table, agent, arguments.test_deals)}.", flush=True)
    usual = 0.0
    for hand in range(arguments.hands):
        reward = play(table, agent, hand, hand % 2, is_learning=True)
        agent.learn(RATE * (1 - hand / arguments.hands) * (reward - usual))
        usual += 0.01 * (reward - usual)
    print(f"After {arguments.hands:,} hands it wins {examine(table, agent, arguments.test_deals)}.")


if __name__ == "__main__":
    main()
