"""Finding puzzles in self-play."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.situation import situation_of
from bonepile.bots.search.budget import Budget
from bonepile.coach.advice import report_of
from bonepile.coach.evaluation import MOST_CANDIDATES, Evaluation, weigh
from bonepile.coach.puzzles import Puzzle
from bonepile.engine.moves import lays_tile
from bonepile.engine.position import distinct_moves, move_effect
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import weight
from bonepile.game.match import Match
from bonepile.game.move import move_of, move_text
from bonepile.game.options import rules_from
from bonepile.game.view import View

LEAST_LEAD = 0.08
"""In the chance of winning the hand, over every other move."""
_PLAIN_LEAD = 0.13
_FEWEST_MOVES = 3


class _Test(NamedTuple):
    deals: int
    reads_choices: bool
    least_lead: float


# Cheap looks come first. The answer must stand whether or not the others' choices are read.
_TESTS = (
    _Test(24, False, 0.04),
    _Test(150, False, LEAST_LEAD),
    _Test(500, True, 0.09),
    _Test(1_000, False, LEAST_LEAD),
    _Test(2_500, True, 0.09),
)


def puzzle_in_hand(rules: Rules, seed: int, *, may_be_easy: bool = False) -> Puzzle | None:
    """Play the first hand of this seed, and return the first puzzle in it. Repeatable."""
    if rules.scores_fives:  # With no target, to win is to score the most in this hand.
        rules = rules_from(rules.game, rules.options | {"target": None})
    match, rng = Match(rules, seed), Rng(seed)
    while match.turn is not None:
        view = match.view(match.turn)
        if puzzle := _puzzle_at(view, rng, may_be_easy):
            return classified(puzzle)
        match.play(move_of(_habitual_move(view)))
    return None


def classified(puzzle: Puzzle) -> Puzzle:
    """With its theme and difficulty. It is easy if good habits alone find the answer."""
    best, second, *_ = puzzle.chances.values()
    is_easy = puzzle.is_right(move_text(_habitual_move(puzzle.view)))
    difficulty = 1 if is_easy else 2 if best - second >= _PLAIN_LEAD else 3
    return replace(puzzle, theme=puzzle.explained().candidates[0].theme, difficulty=difficulty)


def _habitual_move(view: View) -> int:
    return policy_for(view.rules).best_move(situation_of(view.sight))


def _puzzle_at(view: View, rng: Rng, may_be_easy: bool) -> Puzzle | None:
    board = view.board
    moves = distinct_moves(board, board.legal())
    if not _FEWEST_MOVES <= len(moves) < MOST_CANDIDATES:
        return None
    habitual, heaviest = _habitual_move(view), max(filter(lays_tile, moves), key=weight)
    plain = [move for move in moves if lays_tile(move) and weight(move) == weight(heaviest)]
    too_plain = {move_effect(board, move) for move in plain + [habitual] * (not may_be_easy)}
    answer = None
    for test in _TESTS:
        budget = Budget(None, test.deals * len(moves))
        found = weigh(
            view, budget, rng, reads_choices=test.reads_choices, only=moves, tries_all=True
        )
        best = move_effect(board, found.best.move)
        gaps = [found.gap(trial) for trial in found.trials[1:]]
        if best in too_plain or answer not in (None, best):
            return None
        first, *rest = _chances(view, found).values()
        if first - max(rest) < test.least_lead:
            return None
        answer = best
    obvious = heaviest if move_effect(board, habitual) == answer else habitual
    return _written(view, obvious, found) if all(gap.is_clear for gap in gaps) else None


def _chances(view: View, evaluation: Evaluation) -> dict[str, float]:
    by_points = view.rules.scores_fives
    return {
        move_text(trial.move): round(
            evaluation.worth(trial) if by_points else evaluation.prospect(trial).chance, 3
        )
        for trial in evaluation.trials
    }


def _written(view: View, obvious: int, evaluation: Evaluation) -> Puzzle:
    report = report_of(view)
    return Puzzle(
        **{part: report[part] for part in ("game", "rules", "seat", "leader", "hand")},
        moves=" ".join(report["moves"]),
        obvious=move_text(obvious),
        chances=_chances(view, evaluation),
        deals=len(evaluation.best.worths),
    )
