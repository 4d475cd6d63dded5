"""Many hands played side by side, so that a network can value all their moves in one batch."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from bonepile.bots.evaluation.objectives import CERTAIN_WIN, objective_for
from bonepile.bots.evaluation.policy import float_zeros
from bonepile.bots.evaluation.position_features import INPUTS, PositionFeatures
from bonepile.bots.inference.holdings import HoldingOdds
from bonepile.bots.search.candidates import Candidates
from bonepile.engine.board import UNLIMITED, zeros
from bonepile.engine.moves import lays_tile
from bonepile.engine.playout import Dealer
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules

_MOST_PLAYS: Final = 32
_EXPLORES_ONE_IN: Final = 25
_LAMBDA: Final = 0.6


@final
class SelfPlay:
    """After `deal`, call `describe` and `play` in turn while there are rows, then `targets`."""

    def __init__(self, rules: Rules, hands: i64, rng: Rng) -> None:
        self.rng: Final = rng
        self.dealers: Final = [Dealer(rules, rng) for _ in range(hands)]
        self.holdings: Final = [HoldingOdds(rules.join_sum) for _ in range(hands)]
        self.features: Final = PositionFeatures(rules)
        self.candidates: Final = Candidates(self.features.after)
        self.objective: Final = objective_for(self.features.after)
        self.inputs: Final = float_zeros(hands * _MOST_PLAYS * INPUTS)
        self.counts: Final = zeros(hands)
        # For each play made: 2 * hand + seat, the best worth on offer, and whether it was taken.
        self.movers = vec[i64]()
        self.best_worths = vec[float]()
        self.took_best = vec[i64]()

    def deal(self) -> None:
        """In a match to a target, the scores are drawn at random."""
        for hand in range(len(self.dealers)):
            board = self.dealers[hand].deal()
            self.holdings[hand].begin()
            if board.target != UNLIMITED:
                board.scores[0] = self.rng.below(board.target)
                board.scores[1] = self.rng.below(board.target)
        self.movers = vec[i64]()
        self.best_worths = vec[float]()
        self.took_best = vec[i64]()

    def describe(self) -> i64:
        """Write a row of `inputs` for each play on offer in each hand, and return how many."""
        rows: i64 = 0
        index: i64
        for hand in range(len(self.dealers)):
            board = self.dealers[hand].board
            holdings = self.holdings[hand]
            count = self.candidates.generate(board)
            while count and not lays_tile(board.moves[0]):
                holdings.note(board, board.moves[0])
                board.apply(board.moves[0])
                count = self.candidates.generate(board)
            if count and board.tile_counts[board.turn] == 1:
                board.apply(board.moves[0])
                count = 0
            self.counts[hand] = count
            if count:
                self.features.prepare(board, holdings)
            for index in range(count):
                self.features.describe(
                    board, holdings, board.moves[index], self.inputs, rows * INPUTS
                )
                rows += 1
        return rows

    def play(self, worths: vec[float]) -> list[int]:
        """Make a play in each hand, given the worth of each row, and return the rows chosen."""
        chosen: list[int] = []
        first: i64 = 0
        index: i64
        for hand in range(len(self.dealers)):
            count = self.counts[hand]
            if not count:
                continue
            best: i64 = 0
            for index in range(count):
                if worths[first + index] > worths[first + best]:
                    best = index
            pick = best if self.rng.below(_EXPLORES_ONE_IN) else self.rng.below(count)
            board = self.dealers[hand].board
            self.movers = append(self.movers, 2 * hand + board.turn)
            self.best_worths = append(self.best_worths, worths[first + best])
            self.took_best = append(self.took_best, i64(pick == best))
            self.holdings[hand].note(board, board.moves[pick])
            board.apply(board.moves[pick])
            chosen.append(first + pick)
            first += count
        return chosen

    def targets(self) -> vec[float]:
        """What each play should have been worth, by TD(lambda) over its maker's later plays."""
        returns = vec[float]()
        after = self.features.after
        for dealer in self.dealers:
            for seat in range(2):
                after.copy_from(dealer.board)
                returns = append(returns, float(self.objective.worth(after, seat)) / CERTAIN_WIN)
        targets = float_zeros(len(self.movers))
        play: i64
        for play in range(len(targets) - 1, -1, -1):
            mover = self.movers[play]
            targets[play] = min(max(returns[mover], 0.0), 1.0)
            trace = _LAMBDA * float(self.took_best[play])
            returns[mover] = trace * returns[mover] + (1.0 - trace) * self.best_worths[play]
        return targets
