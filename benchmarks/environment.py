"""Steps a second of the PettingZoo environment, beside OpenSpiel's `python_block_dominoes`.

Both play single hands of two-player, two-ended Block at random, deals included, and make the
mover's observation and legal actions at every step. Only a step that lays a tile is counted,
because OpenSpiel's game has no passes, and Bonepile's environment no steps of chance.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Callable
from functools import partial

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 - registers the game
from open_spiel.python.observation import make_observation

from bonepile.lab.pettingzoo import env
from intervals import geometric_mean, interleaved, machine, ratio

GOAL = 5

PlayHand = Callable[[], int]
"""Plays one hand, and returns how many tiles were laid."""


def bonepile_hands(rng: random.Random) -> PlayHand:
    table = env("straight-block", lead="lot", target=None)
    table.reset(seed=0)
    passing = table.action_names.index("pass")

    def play() -> int:
        table.reset()
        laid = 0
        for agent in table.agent_iter():
            if table.terminations[agent]:
                table.step(None)
                continue
            seen = table.last()[0]
            action = rng.choice(seen["action_mask"].nonzero()[0].tolist())
            table.step(action)
            laid += action != passing
        return laid

    return play


def openspiel_hands(rng: random.Random, *, reuses_observer: bool) -> PlayHand:
    game = pyspiel.load_game("python_block_dominoes")
    observer = make_observation(game)

    def play() -> int:
        state = game.new_initial_state()
        laid = 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
                continue
            if reuses_observer:
                observer.set_from(state, state.current_player())
            else:
                state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            laid += 1
        return laid

    return play


def steps_a_second(play: PlayHand, seconds: float) -> float:
    started, steps = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        steps += play()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.5, help="of CPU time, for each sample")
    arguments = parser.parse_args()
    rng = random.Random(0)
    players = {
        "Bonepile": bonepile_hands(rng),
        "OpenSpiel, observation_tensor()": openspiel_hands(rng, reuses_observer=False),
        "OpenSpiel, a reused observer": openspiel_hands(rng, reuses_observer=True),
    }
    rates = interleaved(
        {name: partial(steps_a_second, play, arguments.seconds) for name, play in players.items()},
        arguments.repeats,
    )
    print(machine())
    for name, samples in rates.items():
        print(f"{name}: {geometric_mean(samples):,.0f} steps/s")
    ours, usual, reused = rates.values()
    gain = ratio(ours, usual)
    verdict = "met" if gain.low >= GOAL else "not met"
    print(f"Ratio to observation_tensor(): {gain:.1f}; the goal of {GOAL} is {verdict}")
    print(f"Ratio to a reused observer: {ratio(ours, reused):.1f}")


if __name__ == "__main__":
    main()
