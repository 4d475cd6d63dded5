"""Single-observer information-set Monte Carlo tree search, as the textbook has it."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from bonepile.bots.evaluation.objectives import share_of
from bonepile.bots.search.budget import Budget
from bonepile.engine.board import NOBODY, TARGET_REACHED, Board
from bonepile.engine.opening import new_board
from bonepile.engine.playout import play_out
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.scoring.hands import settle
from bonepile.engine.scoring.matches import leading_seats
from bonepile.engine.sight import Sight

_EXPLORATION: Final = 0.7


@final
class _Node:
    def __init__(self, move: i64, mover: i64) -> None:
        self.move: Final = move
        self.mover: Final = mover
        self.children: Final[list[_Node]] = []
        self.visits: i64 = 0
        self.times_available: i64 = 1
        self.wins = 0.0

    def child(self, move: i64) -> _Node | None:
        for child in self.children:
            if child.move == move:
                return child
        return None

    def upper_bound(self) -> float:
        visits = float(self.visits)
        doubt = math.sqrt(math.log(float(self.times_available)) / visits)
        return self.wins / visits + _EXPLORATION * doubt


def search(sight: Sight, rng: Rng, budget: Budget) -> i64:
    """The most visited move. A playout is worth its share of winning the hand."""
    sampler = Sampler(sight, rng)
    board = new_board(sight.rules)
    opening = sight.opening_board()
    root = _Node(0, NOBODY)
    while budget.take_playout() or not root.children:
        sampler.advance()
        sampler.fill(board)
        path: list[_Node] = []
        node = root
        while not board.ending and (node is root or node.visits):
            node = _step(node, board, rng)
            board.apply(node.move)
            path.append(node)
        play_out(board, rng)
        winners = _hand_winners(board, opening)
        for node in path:
            node.visits += 1
            node.wins += share_of(board, winners, node.mover)
    best = root.children[0]
    for node in root.children:
        if node.visits > best.visits:
            best = node
    return best.move


def _step(node: _Node, board: Board, rng: Rng) -> _Node:
    """A new child for an untried move of this deal, or else the most promising legal child."""
    best = node
    best_bound = -1.0
    untried: i64 = 0
    index: i64
    for index in range(board.generate()):
        child = node.child(board.moves[index])
        if child is None:
            board.moves[untried] = board.moves[index]
            untried += 1
            continue
        child.times_available += 1
        bound = child.upper_bound()
        if bound > best_bound:
            best = child
            best_bound = bound
    if untried:
        best = _Node(board.moves[rng.below(untried)], board.turn)
        node.children.append(best)
    return best


def _hand_winners(board: Board, opening: Board) -> i64:
    """Where plays score, the aim is to reach the target, or else to score most in the hand."""
    winners = settle(board)
    if not board.scores_fives or board.ending == TARGET_REACHED:
        return winners
    seat: i64
    for seat in range(board.players):
        board.scores[seat] -= opening.scores[seat]
    return leading_seats(board)
