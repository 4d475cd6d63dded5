"""Finding puzzles in self-play."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.situation import situation_of
from bonepile.bots.search.budget import Budget
from bonepile.coach.advice import told_by
from bonepile.coach.evaluation import MOST_CANDIDATES, Evaluation, weigh
from bonepile.coach.puzzles import Puzzle
from bonepile.engine.moves import lays_tile
from bonepile.engine.position import distinct_moves, move_effect
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import weight
from bonepile.game.match import Match
from bonepile.game.move import move_of, move_text
from bonepile.game.tile import oriented_text
from bonepile.game.view import View

LEAST_LEAD = 0.08
"""In the chance of winning the hand, over every other move."""
_FEWEST_MOVES = 3


class _Test(NamedTuple):
    deals: int
    reads_choices: bool
    least_lead: float


# Cheap looks come first. The answer must stand whether or not the others' choices are read.
_TESTS = (
    _Test(40, False, 0.04),
    _Test(300, False, 0.07),
    _Test(1_000, True, 0.07),
    _Test(5_000, False, LEAST_LEAD),
    _Test(20_000, True, LEAST_LEAD),
)


def puzzle_in_hand(rules: Rules, seed: int) -> Puzzle | None:
    """Play the first hand of this seed, and return the first puzzle in it. Repeatable."""
    match, policy, rng = Match(rules, seed), policy_for(rules), Rng(seed)
    while match.turn is not None:
        view = match.view(match.turn)
        obvious = policy.best_move(situation_of(view.sight))
        if puzzle := _puzzle_at(view, obvious, rng):
            return puzzle
        match.play(move_of(obvious))
    return None


def _puzzle_at(view: View, obvious: int, rng: Rng) -> Puzzle | None:
    board = view.board
    moves = distinct_moves(board, board.legal())
    if not _FEWEST_MOVES <= len(moves) < MOST_CANDIDATES:
        return None
    heaviest = max(weight(move) for move in moves if lays_tile(move))
    plain = {
        move_effect(board, move)
        for move in moves
        if move == obvious or (lays_tile(move) and weight(move) == heaviest)
    }
    answer = None
    for test in _TESTS:
        budget = Budget(None, test.deals * len(moves))
        weighing = weigh(view, budget, rng, reads_choices=test.reads_choices, tries_all=True)
        best = move_effect(board, weighing.best.move)
        gaps = [weighing.gap(trial) for trial in weighing.trials[1:]]
        # Moves that only the bots take for alike are not weighed, and one might be as good.
        if best in plain or answer not in (None, best) or len(gaps) != len(moves) - 1:
            return None
        if any(gap.loss.chance < test.least_lead for gap in gaps):
            return None
        answer = best
    return _written(view, obvious, weighing) if all(gap.is_clear for gap in gaps) else None


def _written(view: View, obvious: int, weighing: Evaluation) -> Puzzle:
    assert view.seat is not None
    return Puzzle(
        game=view.rules.game,
        rules=view.rules.options,
        seat=view.seat,
        leader=view.leader,
        hand=" ".join(map(oriented_text, reversed(view.sight.dealt))),
        moves=" ".join(told_by(view)),
        obvious=move_text(obvious),
        chances={
            move_text(trial.move): round(weighing.prospect(trial).chance, 3)
            for trial in weighing.trials
        },
        deals=len(weighing.best.worths),
    )
