"""The levels' search: every candidate is played out on the same sampled deals."""

from typing import Final, final

from mypy_extensions import i64

from bonepile.bots.evaluation.objectives import CERTAIN_WIN, objective_for
from bonepile.bots.evaluation.policy import Policy
from bonepile.bots.inference.belief import LOOSENESS, Belief
from bonepile.bots.inference.situation import Situation
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.race import Race
from bonepile.bots.search.solver import Solver
from bonepile.engine.board import UNLIMITED, Board
from bonepile.engine.rng import Rng
from bonepile.engine.sight import Sight

_NODES_A_PLAYOUT: Final = 20
_TILES_AT_A_LEAF: Final = 8
_NODES_AT_A_LEAF: Final = 1_000
_MEMORY_BITS: Final = 14


@final
class Search:
    """A thorough search also reads the others' choices, and solves the endings that it can.

    Playouts are by the policy, where each seat sees only its own tiles. Solving sampled deals
    face up would credit everybody with knowledge that they will not have.
    """

    def __init__(self, sight: Sight, policy: Policy, rng: Rng, is_thorough: bool) -> None:
        self.policy: Final = policy
        self.belief: Final = Belief(sight, policy, rng, is_thorough)
        board = self.belief.present.board
        self.seat: Final[i64] = board.turn
        self.objective: Final = objective_for(board)
        self.dealt: Final = Situation(sight.rules)
        self.playout: Final = Situation(sight.rules)
        self.solver: Solver | None = None
        if is_thorough and board.players == 2 and not board.is_round_game:
            self.solver = Solver(board, self.objective, _MEMORY_BITS)
        count = policy.candidates.generate(board)
        policy.rate(self.belief.present, count)
        rivals = i64(1) if board.teams else board.players - 1
        self.race: Final = Race(board.moves[:count], policy.scores[:count], rivals)

    def run(self, budget: Budget) -> i64:
        race = self.race
        is_open_book = _is_open_book(self.belief.present.board)
        # Short of a sure win, playouts pick among equals the move that is hardest to answer.
        if race.size > 1 and not (is_open_book and self._solve_outright(budget) >= 1.0):
            self._run_race(None if is_open_book else self.solver, budget)
        return race.moves[race.leader()]

    def _run_race(self, solver: Solver | None, budget: Budget) -> None:
        race = self.race
        while len(race.runners) > 1:
            self.belief.advance()
            self.belief.fill(self.dealt)
            for runner in race.runners:
                if not budget.take_playout():
                    return
                self._begin_playout(runner)
                race.latest[runner] = float(self._play_out(solver, budget)) / CERTAIN_WIN
            race.record()

    def _begin_playout(self, runner: i64) -> None:
        self.playout.copy_from(self.dealt)
        self.playout.apply(self.race.moves[runner])

    def _solve_outright(self, budget: Budget) -> float:
        """Leave only the best moves in the race, and return their worth; 0 if that is too hard."""
        solver = self.solver
        if solver is None:
            return 0.0
        self.belief.fill(self.dealt)
        nodes = budget.playouts
        if nodes < UNLIMITED // _NODES_A_PLAYOUT:
            nodes *= _NODES_A_PLAYOUT
        deadline = budget.halfway()
        for runner in self.race.runners:
            self._begin_playout(runner)
            worth = solver.solve(self.playout.board, self.seat, nodes, deadline)
            if solver.gave_up:
                return 0.0
            nodes -= solver.nodes
            self.race.latest[runner] = float(worth) / CERTAIN_WIN
        return self.race.keep_best_of_latest()

    def _play_out(self, solver: Solver | None, budget: Budget) -> i64:
        """Our side plays the policy's best moves. The others are taken to be fallible."""
        playout = self.playout
        board = playout.board
        while not board.ending:
            if solver is not None and _is_short_open_ending(board):
                worth = solver.solve(board, self.seat, _NODES_AT_A_LEAF, budget.deadline)
                if not solver.gave_up:
                    return worth
                solver = None
            if board.side_of(board.turn) == board.side_of(self.seat):
                playout.apply(self.policy.best_move(playout))
            else:
                playout.apply(self.policy.sampled_move(playout, self.belief.rng, LOOSENESS))
        return self.objective.worth(board, self.seat)


def _is_open_book(board: Board) -> bool:
    """Whether each player can name the other's tiles, so that solving face up is no cheat."""
    return board.players == 2 and board.boneyard_count() == 0


def _is_short_open_ending(board: Board) -> bool:
    return _is_open_book(board) and board.tile_counts[0] + board.tile_counts[1] <= _TILES_AT_A_LEAF
