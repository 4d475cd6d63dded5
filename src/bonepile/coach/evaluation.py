"""Every candidate move, played out on the same deals. Nothing comes in but a seat's view."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from bonepile.bots.evaluation.objectives import CERTAIN_WIN, MatchChance, objective_for
from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.belief import Belief
from bonepile.bots.inference.situation import Situation
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.solver import Solver
from bonepile.coach.effort import fewest_playouts
from bonepile.coach.endings import Ending, Prospect, Stakes, ending_of
from bonepile.engine.position import distinct_moves
from bonepile.engine.rng import Rng
from bonepile.game.view import View

MOST_CANDIDATES = 16
_FIRST_CHECK = 200
_ENOUGH_DEALS = 3_200
"""For the figures of a move that has no rival left."""
_FEWEST_DEALS_TO_JUDGE = 30
_BATCHES = 20
_SURE = 3.3
"""Standard errors. More than the usual two, as the best of several moves is flattered by chance."""
_NOISE = 2.0
_HOPELESS = 5.0
_SOLVER_NODES = 150_000
_SOLVER_MEMORY_BITS = 14
_TIE_BREAKING_GREED = 0.002
_LOOSENESS = 1.0


@dataclass(eq=False)
class Trial:
    """One move's playouts, deal by deal. A hopeless move has fewer than the rest."""

    move: int
    worths: list[float] = field(default_factory=list)
    """The chance of winning the match, which is the hand if there is only one."""
    endings: list[Ending] = field(default_factory=list)


class Gap(NamedTuple):
    """How far a move is behind the best, on the deals that both were tried on."""

    loss: Prospect
    is_clear: bool
    """Whether the difference is beyond the noise of the playouts."""


@dataclass(frozen=True)
class Weighing:
    trials: tuple[Trial, ...]
    """Best first."""
    seat: int
    stakes: Stakes
    is_exact: bool
    is_consistent: bool

    @property
    def best(self) -> Trial:
        return self.trials[0]

    def prospect(self, trial: Trial) -> Prospect:
        """Measured from the best move, so that a move dropped early compares fairly with it."""
        best = self.stakes.mean(self.best.endings)[self.seat]
        chance, points = best.plus(self.effects(trial)[self.seat])
        return Prospect(min(max(chance, 0.0), 1.0), points)

    def margin(self, trial: Trial) -> Prospect | None:
        """Half the width of a 95% interval; None if there were too few deals to tell."""
        if self.is_exact:
            return Prospect(0.0, 0.0)
        if len(trial.endings) < _BATCHES:
            return None
        chances, points = zip(*(self.stakes.of(e, self.seat) for e in trial.endings), strict=True)
        # A run of equal results is no certainty: the rule of three bounds what it can hide.
        return Prospect(max(2.1 * _error(chances), 3 / len(chances)), 2.1 * _error(points))

    def effects(self, trial: Trial) -> tuple[Prospect, ...]:
        """What each seat gains if this move is made in place of the best."""
        with_best = self.stakes.mean(self.best.endings[: len(trial.endings)])
        return tuple(map(Prospect.minus, self.stakes.mean(trial.endings), with_best))

    def credence(self, trial: Trial) -> float:
        """The share of a move's gap to believe. Noise alone puts most moves behind some other."""
        if self.is_exact:
            return 1.0
        if not _is_behind(trial, self.best, _NOISE):
            return 0.0
        gaps = _gaps(trial, self.best)
        return 1 - (_NOISE * _error(gaps) / fmean(gaps)) ** 2

    def gap(self, trial: Trial) -> Gap:
        if self.is_exact:
            is_clear = trial.worths < self.best.worths
        else:
            is_clear = _is_behind(trial, self.best, _SURE)
        chance, points = self.effects(trial)[self.seat]
        return Gap(Prospect(0.0 - chance, 0.0 - points), is_clear)


def _gaps(trial: Trial, leader: Trial) -> list[float]:
    return [ahead - own for ahead, own in zip(leader.worths, trial.worths, strict=False)]


def _is_behind(trial: Trial, leader: Trial, errors: float) -> bool:
    gaps = _gaps(trial, leader)
    return len(gaps) >= _FEWEST_DEALS_TO_JUDGE and fmean(gaps) > errors * _error(gaps)


def _error(samples: Sequence[float]) -> float:
    """The standard error of the mean, by batches, since each deal is much like the one before."""
    size = max(len(samples) // _BATCHES, 1)
    means = [fmean(samples[at : at + size]) for at in range(0, len(samples) - size + 1, size)]
    centre = fmean(means)
    return math.sqrt(sum((mean - centre) ** 2 for mean in means) / (len(means) - 1) / len(means))


def weigh(
    view: View,
    budget: Budget,
    rng: Rng,
    *,
    played: int | None = None,
    reads_choices: bool = True,
    tries_all: bool = False,
) -> Weighing:
    """The seat must be on turn. Hopeless moves are dropped early, but never the one `played`."""
    return _Scales(view, rng, played, reads_choices).run(budget, tries_all)


class _Scales:
    def __init__(self, view: View, rng: Rng, played: int | None, reads_choices: bool) -> None:
        self._rules, self._rng, self._played = view.rules, rng, played
        self._policy = policy_for(view.rules)
        self._belief = Belief(view.sight, self._policy, rng, reads_choices)
        board = self._belief.present.board
        self._seat = board.turn
        self._objective = objective_for(board)
        self._stakes = Stakes(view.rules, view.sight.opening)
        self._dealt, self._playout = Situation(view.rules), Situation(view.rules)
        self._is_open_book = board.players == 2 and not board.boneyard_count()
        self._moves = self._candidates()

    def run(self, budget: Budget, tries_all: bool) -> Weighing:
        solved = self._solve(budget) if self._is_open_book else None
        trials = solved or self._race(budget, tries_all)
        most = max(len(trial.worths) for trial in trials)
        finalists = [trial for trial in trials if len(trial.worths) == most]
        best = max(finalists, key=lambda trial: self._merit(trial, most))

        def behind(trial: Trial) -> tuple[bool, float, float]:
            ahead, own = (self._merit(one, len(trial.worths)) for one in (best, trial))
            return trial is not best, ahead[0] - own[0], ahead[1] - own[1]

        ranked = tuple(sorted(trials, key=behind))
        is_consistent = self._belief.sampler.is_consistent
        return Weighing(ranked, self._seat, self._stakes, bool(solved), is_consistent)

    def _merit(self, trial: Trial, deals: int) -> tuple[float, float]:
        points = self._stakes.mean(trial.endings[:deals])[self._seat].points
        return fmean(trial.worths[:deals]), points

    def _candidates(self) -> list[int]:
        """In the policy's order, which settles ties. The played move stands for its likes."""
        present, policy = self._belief.present, self._policy
        count = policy.candidates.generate(present.board)
        policy.rate(present, count)
        order = sorted(range(count), key=lambda index: -policy.scores[index])
        moves = [present.board.moves[index] for index in order]
        # A draw or a stop is rated last, but is the one move that differs in kind.
        moves = moves[: MOST_CANDIDATES - 1] + moves[MOST_CANDIDATES - 1 :][-1:]
        if self._played is not None:
            moves.insert(0, self._played)
        return distinct_moves(present.board, moves)

    def _race(self, budget: Budget, tries_all: bool) -> list[Trial]:
        trials = running = [Trial(move) for move in self._moves]
        deals, next_check, has_budget = 0, _FIRST_CHECK, True
        fewest_deals = fewest_playouts(self._rules) // len(trials)
        while has_budget or deals < fewest_deals:
            self._belief.advance()
            self._belief.fill(self._dealt)
            for trial in running:
                has_budget = budget.take_playout()
                self._begin(trial.move)
                self._play_out()
                self._note(trial)
            deals += 1
            if deals == next_check and not tries_all:
                next_check *= 2
                leader = max(running, key=lambda trial: sum(trial.worths))
                hopeful = [trial for trial in running if not _is_behind(trial, leader, _HOPELESS)]
                if len(hopeful) == 1 and deals >= _ENOUGH_DEALS:
                    break
                running = [one for one in running if one in hopeful or one.move == self._played]
        return trials

    def _begin(self, move: int) -> None:
        self._playout.copy_from(self._dealt)
        self._playout.apply(move)

    def _play_out(self) -> None:
        playout = self._playout
        # With one possible deal, the policy's best moves would give one playout over and over.
        while self._is_open_book and not playout.board.ending:
            playout.apply(self._policy.sampled_move(playout, self._rng, _LOOSENESS))
        self._policy.play_out(playout)

    def _note(self, trial: Trial) -> None:
        trial.worths.append(self._objective.worth(self._playout.board, self._seat) / CERTAIN_WIN)
        trial.endings.append(ending_of(self._playout.board))

    def _solve(self, budget: Budget) -> list[Trial] | None:
        """Two players who have emptied the boneyard can name each other's tiles: play exactly."""
        if self._rules.is_round_game:
            return None
        self._belief.fill(self._dealt)
        board = self._playout.board
        solver = Solver(board, MatchChance(_TIE_BREAKING_GREED), _SOLVER_MEMORY_BITS)
        nodes, deadline = _SOLVER_NODES, budget.halfway()
        trials = [Trial(move) for move in self._moves]
        for trial in trials:
            self._begin(trial.move)
            while not board.ending:
                move = board.moves[0] if board.generate() == 1 else None
                if move is None:
                    solver.solve(board, board.turn, nodes, deadline)
                    nodes -= solver.nodes
                    if solver.gave_up or nodes <= 0:
                        return None
                    move = solver.best
                self._playout.apply(move)
            self._note(trial)
        return trials
