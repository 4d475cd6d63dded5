"""The search of the bots and the coach: every candidate is played out on the same deals."""

from collections.abc import Callable
from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.network import Network
from bonepile.bots.evaluation.objectives import CERTAIN_WIN, MatchChance, objective_for
from bonepile.bots.evaluation.policy import Policy, float_zeros
from bonepile.bots.inference.belief import CASUAL, Belief
from bonepile.bots.inference.situation import Situation
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.race import Race
from bonepile.bots.search.solver import Solver
from bonepile.bots.search.tally import Tally
from bonepile.engine.board import NOBODY, UNLIMITED, Board
from bonepile.engine.rng import Rng
from bonepile.engine.sight import Sight

_POLICY_WEIGHT: Final = 3.0
_NETWORK_WEIGHT: Final = 340.0
"""One deal's standard deviation (0.55), over the square of the network's error (0.04)."""
_LASTING_NETWORK_SHARE: Final = 0.7
"""Playouts err too, however many there are, so the network always counts this much."""
_MOST_DEALS: Final = 1_000_000
"""Every worth is kept, so this bounds the memory. By then the error is under 0.1%."""
_NODES_A_PLAYOUT: Final = 20
_TILES_AT_A_LEAF: Final = 8
_NODES_AT_A_LEAF: Final = 1_000
_MEMORY_BITS: Final = 14
_MEMORY_BITS_AT_LEAVES: Final = 12
_TIE_BREAKING_GREED: Final = 0.002


class SearchSettings(NamedTuple):
    reads_choices: bool = False
    """Whether deals are weighted by how well they explain the other seats' plays."""
    solves_playouts: bool = False
    """Whether a playout is finished exactly once few tiles are left and none is hidden."""
    own_temperature: float = 0.0
    """How loosely the mover's side follows the policy in playouts. At 0 it never strays."""
    rival_temperature: float = 0.0
    first_check: int = 48
    """How many different deals are tried before any candidate is dropped."""
    drop_at: float = 3.2
    """Standard errors behind the leader."""
    fewest_playouts: int = 0
    """Played even if the budget has run out."""
    deals_for_winner: int = 0
    """How many deals a candidate is tried on even if it has no rival left."""


@final
class Search:
    """In a playout each seat follows the policy, and sees only its own tiles.

    Solving sampled deals face up would credit everybody with knowledge that they will not have.
    """

    def __init__(
        self,
        sight: Sight,
        policy: Policy,
        rng: Rng,
        settings: SearchSettings,
        network: Network | None = None,
    ) -> None:
        self.sight: Final = sight
        self.network: Final = network
        self.settings: Final = settings
        self.policy: Final = policy
        self.rng: Final = rng
        self.belief: Final = Belief(sight, policy, rng, (CASUAL,) if settings.reads_choices else ())
        board = self.belief.present.board
        self.seat: Final[i64] = board.turn
        self.objective: Final = objective_for(board)
        self.dealt: Final = Situation(sight.rules)
        self.playout: Final = Situation(sight.rules)
        self.is_open_book: Final[bool] = _is_open_book(board)
        self.is_solvable: Final[bool] = board.players == 2 and not board.is_round_game
        self.tallies: list[Tally] = []
        self.watcher: Callable[[int, Board], None] | None = None
        self.moves = board.moves[: policy.candidates.generate(board)]
        self.race = self._new_race()

    def watch(self, moves: list[int], watcher: Callable[[int, Board], None]) -> None:
        """Start afresh with these candidates, and keep `tallies` of their playouts.

        `watcher` is called after each playout with the candidate's index and the settled board.
        """
        self.moves = vec[i64](moves)
        self.race = self._new_race()
        self.tallies = [Tally(self.seat) for _ in moves]
        self.watcher = watcher

    def ranked_moves(self) -> list[int]:
        """The candidates, the policy's favourite first."""
        rated = [(-self.race.priors[at], at) for at in range(len(self.moves))]
        return [self.moves[at] for _, at in sorted(rated)]

    def best_move(self, budget: Budget) -> i64:
        nodes = min(budget.playouts, UNLIMITED // _NODES_A_PLAYOUT) * _NODES_A_PLAYOUT
        if len(self.moves) > 1 and self.settings.solves_playouts and self.solve(budget, nodes):
            if self.race.keep_best() >= 1.0:
                return self.moves[self.race.leader()]
            # With no sure win, playouts pick among the best the move that is hardest to answer.
            self.moves = vec[i64]([self.moves[one] for one in self.race.running])
            self.race = self._new_race()
        self.run(budget)
        return self.moves[self.race.leader()]

    def solve(self, budget: Budget, nodes: i64) -> bool:
        """Record each candidate's exact worth as the race's one deal, in half the time left.

        False if tiles are still hidden, or if that takes too long.
        """
        if not (self.is_solvable and self.is_open_book):
            return False
        self.belief.fill(self.dealt)
        board = self.playout.board
        is_watched = self.watcher is not None
        # Points tell apart moves that all win or all lose, so that the best line makes sense.
        objective = (
            MatchChance(self.dealt.board, _TIE_BREAKING_GREED) if is_watched else self.objective
        )
        solver = Solver(board, self.seat, objective, _MEMORY_BITS)
        deadline = budget.halfway()
        worths = float_zeros(len(self.moves))
        for one in self.race.running:
            self._begin(one)
            # A watcher wants the whole line of best play, and not only its worth.
            while not board.ending:
                worth = solver.solve(board, nodes, deadline)
                nodes -= solver.nodes
                if solver.gave_up:
                    return False
                if not is_watched:
                    worths[one] = float(worth) / CERTAIN_WIN
                    break
                self._apply(one, solver.best)
            else:
                worths[one] = self._finish(one)
        self.race.record(worths)
        return True

    def run(self, budget: Budget, kept: i64 = NOBODY) -> None:
        """Race the candidates until one is left or the budget ends. `kept` is never dropped."""
        race = self.race
        solver: Solver | None = None
        if self.settings.solves_playouts and self.is_solvable and not self.is_open_book:
            solver = Solver(self.playout.board, self.seat, self.objective, _MEMORY_BITS_AT_LEAVES)
        fewest_deals: i64 = -(-self.settings.fewest_playouts // len(self.moves))
        deals_for_winner: i64 = self.settings.deals_for_winner
        next_check: i64 = self.settings.first_check
        worths = float_zeros(len(self.moves))
        while (len(race.running) > 1 or race.deals < deals_for_winner) and race.deals < _MOST_DEALS:
            self.belief.advance()
            self.belief.fill(self.dealt)
            for one in race.running:
                if not budget.take_playout() and race.deals >= fewest_deals:
                    return
                worths[one] = self._play_out(one, solver, budget.deadline)
            race.record(worths)
            if self.belief.different_deals >= next_check:
                next_check += next_check // 4
                race.drop_hopeless(self.settings.drop_at, kept)

    def _new_race(self) -> Race:
        if self.network is not None:
            worths = self.network.worths(self.sight, self.moves)
            priors = vec[float]([_NETWORK_WEIGHT * worth for worth in worths])
            return Race(priors, _LASTING_NETWORK_SHARE / _NETWORK_WEIGHT)
        present = self.belief.present
        count = len(self.moves)
        index: i64
        for index in range(count):
            present.board.moves[index] = self.moves[index]
        self.policy.rate(present, count)
        # The more sides there are, the less playouts can tell, and the more the policy counts.
        rivals = 1 if present.board.teams else present.board.players - 1
        weight = _POLICY_WEIGHT * float(rivals)
        return Race(vec[float]([weight * score for score in self.policy.scores[:count]]))

    def _play_out(self, one: i64, solver: Solver | None, deadline: float) -> float:
        playout = self.playout
        board = playout.board
        own: float = self.settings.own_temperature
        rival: float = self.settings.rival_temperature
        self._begin(one)
        while not board.ending:
            if solver is not None and _is_short_open_ending(board):
                worth = solver.solve(board, _NODES_AT_A_LEAF, deadline)
                if not solver.gave_up:
                    return float(worth) / CERTAIN_WIN
                solver = None
            temperature = own if board.side_of(board.turn) == board.side_of(self.seat) else rival
            self._apply(one, self.policy.sampled_move(playout, self.rng, temperature))
        return self._finish(one)

    def _begin(self, one: i64) -> None:
        self.playout.copy_from(self.dealt)
        self.playout.apply(self.moves[one])

    def _apply(self, one: i64, move: i64) -> None:
        board = self.playout.board
        seat = board.turn
        score = board.scores[seat]
        self.playout.apply(move)
        if self.tallies:
            self.tallies[one].note(board, seat, move, board.scores[seat] - score)

    def _finish(self, one: i64) -> float:
        board = self.playout.board
        worth = self.objective.worth(board, self.seat)
        if self.watcher is not None:
            self.tallies[one].finish(board)
            self.watcher(one, board)
        return float(worth) / CERTAIN_WIN


def _is_open_book(board: Board) -> bool:
    """Whether each player can name the other's tiles, so that solving face up is no cheat."""
    return board.players == 2 and board.boneyard_count() == 0


def _is_short_open_ending(board: Board) -> bool:
    return _is_open_book(board) and board.tile_counts[0] + board.tile_counts[1] <= _TILES_AT_A_LEAF
