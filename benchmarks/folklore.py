"""Is the folklore true? The same sensible player with and without each habit, on mirrored deals.

The player is the `club` bot, and so are its opponents. A habit sorts the moves on offer into
kinds, from most to least liked. With the habit, the player takes club's choice of the best-liked
kind. Without it, the player is indifferent: it takes club's choice of the kind of a random move.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import bonepile
from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.situation import Situation
from bonepile.coach import folklore
from bonepile.coach.folklore import Finding, Verdict
from bonepile.coach.prospects import Stakes, ending_of
from bonepile.engine.board import Board
from bonepile.engine.opening import Opening
from bonepile.engine.playout import Dealer
from bonepile.engine.rng import Rng
from bonepile.engine.scoring.hands import settle
from folklore_habits import HABITS, Habit, Play
from intervals import Interval, machine, mean

DATA = Path(folklore.__file__).with_name("data") / "folklore.json"
_LONG_GAMES_GET_ONE_IN = 8


class Experiment:
    def __init__(self, habit: Habit, game: str, seed: int) -> None:
        # With no target, a hand of fives is never cut short.
        rules = bonepile.rules(game)
        self._rules = rules if rules.is_round_game else bonepile.rules(game, target=None)
        self._liking = habit.liking
        self._rng = Rng(seed)
        self._dealer = Dealer(self._rules, Rng(seed + 1))
        self._policy = policy_for(self._rules)
        self._situation = Situation(self._rules)
        self._play = Play(self._rules)
        self._stakes = Stakes(self._rules, Opening(0, 0, (0,) * rules.players))

    def deals(self, count: int) -> Iterator[tuple[float, float]]:
        """For each deal: the gain over indifference, and the gain over club's own judgement."""
        sides = self._rules.sides
        for _ in range(count):
            dealt = self._dealer.deal()
            if self._liking is None:
                yield self._share(dealt, (dealt.turn,), None) - 1 / len(sides), 0.0
                continue
            habitual, indifferent = (
                sum(self._share(dealt, side, pick) for side in sides) / len(sides)
                for pick in (max, self._any_of)
            )
            # Among players who are all alike, the mean share of a deal is an even one.
            yield habitual - indifferent, habitual - 1 / len(sides)

    def _any_of(self, likings: list[int]) -> int:
        return likings[self._rng.below(len(likings))]

    def _share(
        self, dealt: Board, side: tuple[int, ...], pick: Callable[[list[int]], int] | None
    ) -> float:
        situation, board = self._situation, self._situation.board
        situation.begin(dealt)
        while not board.ending:
            if pick and board.turn in side:
                situation.apply(self._choose(pick))
            else:
                situation.apply(self._policy.best_move(situation))
        settle(board)
        return self._stakes.of(ending_of(board), side[0]).chance

    def _choose(self, pick: Callable[[list[int]], int]) -> int:
        assert self._liking is not None
        situation, policy = self._situation, self._policy
        count = policy.candidates.generate(situation.board)
        moves = list(situation.board.moves[:count])
        if count == 1:
            return moves[0]
        policy.rate(situation, count)
        likings = [self._liking(self._play.consider(situation, move)) for move in moves]
        kind = pick(likings)
        alike = [index for index in range(count) if likings[index] == kind]
        return moves[max(alike, key=policy.scores.__getitem__)]


def verdict_of(gain: Interval) -> Verdict:
    return "helps" if gain.low > 0 else "hurts" if gain.high < 0 else "no clear effect"


def measure(habit: Habit, deals: int, seed: int) -> Finding:
    if bonepile.rules(habit.games[0]).is_round_game:
        deals //= _LONG_GAMES_GET_ONE_IN
    samples = [
        sample
        for game in habit.games
        for sample in Experiment(habit, game, seed).deals(max(deals // len(habit.games), 2))
    ]
    gain, rigid = (mean(column) for column in zip(*samples, strict=True))
    return Finding(
        id=habit.id,
        games=habit.games,
        claim=habit.claim,
        gain=round(gain.value, 4),
        low=round(gain.low, 4),
        high=round(gain.high, 4),
        verdict=verdict_of(gain),
        deals=len(samples),
        rigid_gain=round(rigid.value, 4) if habit.liking else None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=24_000, help="an eighth in the round games")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="save for the learning pages")
    arguments = parser.parse_args()
    print(machine(), end="\n\n")
    print("| Game | Habit | Gain in hands won, % | Verdict | As a rigid rule, % |")
    print("|---|---|---|---|---:|")
    found = []
    for habit in HABITS:
        one = measure(habit, arguments.deals, arguments.seed)
        found.append(one)
        gain = Interval(100 * one.gain, 100 * one.low, 100 * one.high)
        rigid = "" if one.rigid_gain is None else f"{100 * one.rigid_gain:+.1f}"
        games = ", ".join(one.games)
        print(f"| {games} | {one.claim} | {gain:+.1f} | {one.verdict} | {rigid} |", flush=True)
    if arguments.write:
        rows = ",\n".join(json.dumps(asdict(one)) for one in found)
        DATA.write_text(f"[\n{rows}\n]\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
