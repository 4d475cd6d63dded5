"""`solve`: a hand played perfectly with every tile face up."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.bots.evaluation.objectives import PointsAhead, points_ahead
from bonepile.bots.search.budget import NO_DEADLINE
from bonepile.bots.search.solver import Solver
from bonepile.engine.board import UNLIMITED
from bonepile.errors import RulesError, SolveError
from bonepile.game import refusals
from bonepile.game.match import Match
from bonepile.game.move import Move, move_of
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted
from bonepile.i18n import msg, plural

# Clearing a large memory costs more than an easy hand does, so a small one is tried first.
_ATTEMPTS = ((14, 150_000), (20, UNLIMITED))


@dataclass(frozen=True, slots=True)
class Solution:
    value: int
    """The points that the side to move scores from here, less the other side's."""
    best: Move
    """A move that gets them."""
    nodes: int
    """The positions with a choice that were searched."""


def solve(match: Match, *, node_limit: int = 20_000_000) -> Solution:
    """Solve the hand of a line game between two sides. The boneyard's order is taken as known.

    Raises `SolveError` for any other game, or once `node_limit` positions have been searched.
    """
    if not isinstance(match, Match):
        raise SolveError(
            msg("solve needs a Match, with every tile, not {given}.", given=quoted(match)),
            "unsolvable-game",
        )
    limit = whole_number(node_limit)
    if limit is None or limit < 1:
        raise RulesError(
            msg("node_limit must be 1 or more, not {given}.", given=quoted(node_limit)),
            "bad-budget",
        )
    if match.rules.is_round_game or len(match.rules.sides) != 2:
        raise SolveError(
            msg("Only a line game between two sides can be solved."), "unsolvable-game"
        )
    if match.hand_over:
        raise refusals.hand_is_over()
    board = match.current_hand.board
    nodes = 0
    for memory_bits, most_nodes in _ATTEMPTS:
        solver = Solver(board, board.turn, PointsAhead(), memory_bits)
        worth = solver.solve(board, min(limit - nodes, most_nodes), NO_DEADLINE)
        nodes += solver.nodes
        if not solver.gave_up:
            return Solution(worth - points_ahead(board, board.turn), move_of(solver.best), nodes)
        if nodes > limit:
            break
    raise SolveError(
        plural(
            "The hand is not solved after {count:,} position. Raise node_limit, or play on first.",
            "The hand is not solved after {count:,} positions. Raise node_limit, or play on first.",
            count=limit,
        ),
        "node-limit",
    )
