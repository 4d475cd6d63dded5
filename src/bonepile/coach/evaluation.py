"""What the search finds for each move, with the uncertainty of it. It sees only a seat's view."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from librt.vecs import vec

from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.monte_carlo import Search, SearchSettings
from bonepile.bots.search.statistics import BATCHES, differences, mean, standard_error
from bonepile.bots.search.tally import Tally
from bonepile.coach.effort import fewest_playouts
from bonepile.coach.prospects import Ending, Prospect, Stakes, ending_of
from bonepile.engine.board import NOBODY
from bonepile.engine.position import distinct_moves
from bonepile.engine.rng import Rng
from bonepile.game.view import View

MOST_CANDIDATES = 16
_FEWEST_DEALS_TO_JUDGE = 30
_SOLVER_NODES = 150_000

# In standard errors.
_ERRORS_FOR_95_PERCENT = 2.1
_ERRORS_TO_BE_CLEAR = 3.3  # More than two, as the best of several moves is flattered by chance.
_ERRORS_TO_COUNT = 2.0
_ERRORS_TO_DROP = 5.0


@dataclass(frozen=True, eq=False)
class Trial:
    """One move's playouts. A hopeless move has fewer than the rest."""

    move: int
    worths: vec[float]
    """For each deal, the chance of winning the match, which is the hand if there is only one."""
    endings: list[Ending]
    stuck: float
    """The share in which the next opponent had to draw or pass."""
    draws: float
    """How many tiles they drew in that turn, on average."""
    conceded: float
    """The points that they scored in that turn, on average."""
    own_stuck: float
    """The share in which the mover had to draw or pass on their next turn."""
    out: float
    """The share in which the mover's side went out."""
    blocked: float
    line: tuple[tuple[int, int], ...]
    """Likely next moves with their seats, all from one playout."""


class Gap(NamedTuple):
    """How far a move is behind the best, on the deals that both were tried on."""

    loss: Prospect
    is_clear: bool
    """Whether the difference is beyond the noise of the playouts."""


@dataclass(frozen=True)
class Evaluation:
    trials: tuple[Trial, ...]
    """Best first."""
    seat: int
    stakes: Stakes
    is_exact: bool
    is_consistent: bool

    @property
    def best(self) -> Trial:
        return self.trials[0]

    def worth(self, trial: Trial) -> float:
        """The chance of winning the match, by which the moves are ranked."""
        worth = mean(self.best.worths) - mean(differences(self.best.worths, trial.worths))
        return min(max(worth, 0.0), 1.0)

    def prospect(self, trial: Trial) -> Prospect:
        """Measured from the best move, so that a move dropped early compares fairly with it."""
        best = self.stakes.mean(self.best.endings)[self.seat]
        chance, points = best.plus(self.effects(trial)[self.seat])
        return Prospect(min(max(chance, 0.0), 1.0), points)

    def margin(self, trial: Trial) -> Prospect | None:
        """Half the width of a 95% interval; None if there were too few deals to tell."""
        if self.is_exact:
            return Prospect(0.0, 0.0)
        if len(trial.endings) < BATCHES:
            return None
        prospects = [self.stakes.of(ending, self.seat) for ending in trial.endings]
        chance, points = (
            _ERRORS_FOR_95_PERCENT * standard_error(vec[float](samples))
            for samples in zip(*prospects, strict=True)
        )
        # If n playouts all end alike, the other ending may still have a chance of 3 in n.
        return Prospect(max(chance, 3 / len(prospects)), points)

    def effects(self, trial: Trial) -> tuple[Prospect, ...]:
        """What each seat gains if this move is made in place of the best."""
        with_best = self.stakes.mean(self.best.endings[: len(trial.endings)])
        return tuple(map(Prospect.minus, self.stakes.mean(trial.endings), with_best))

    def credence(self, trial: Trial) -> float:
        """The share of a move's gap to believe, since noise alone makes gaps too."""
        errors = self._errors_behind(trial)
        return 1 - (_ERRORS_TO_COUNT / errors) ** 2 if errors > _ERRORS_TO_COUNT else 0.0

    def gap(self, trial: Trial) -> Gap:
        chance, points = self.effects(trial)[self.seat]
        is_clear = self._errors_behind(trial) > _ERRORS_TO_BE_CLEAR
        return Gap(Prospect(0.0 - chance, 0.0 - points), is_clear)

    def _errors_behind(self, trial: Trial) -> float:
        """How far a move trails the best, in standard errors."""
        gaps = differences(self.best.worths, trial.worths)
        if mean(gaps) <= 0 or (len(gaps) < _FEWEST_DEALS_TO_JUDGE and not self.is_exact):
            return 0.0
        error = standard_error(gaps)
        return mean(gaps) / error if error else math.inf


def weigh(
    view: View,
    budget: Budget,
    rng: Rng,
    *,
    played: int | None = None,
    reads_choices: bool = True,
    tries_all: bool = False,
    only: list[int] | None = None,
) -> Evaluation:
    """The seat must be on turn. Hopeless moves are dropped early, but never the one `played`.

    `only` names the moves to weigh, in place of the likeliest ones.
    """
    # With one possible deal, the policy's best moves would give one playout over and over.
    temperature = float(view.rules.players == 2 and not view.boneyard_count)
    settings = SearchSettings(
        reads_choices=reads_choices,
        own_temperature=temperature,
        rival_temperature=temperature,
        first_check=1 << 40 if tries_all else 200,
        drop_at=_ERRORS_TO_DROP,
        fewest_playouts=fewest_playouts(view.rules),
        deals_for_winner=3_200,
    )
    search = Search(view.sight, policy_for(view.rules), rng, settings)
    moves = only or _candidates(search, played)
    endings = _watch(search, moves)
    is_exact = search.solve(budget, _SOLVER_NODES)
    if not is_exact:
        endings = _watch(search, moves)  # Forgets what an unfinished solve saw.
        search.run(budget, NOBODY if played is None else 0)
    trials = list(map(_trial, moves, search.race.worths, endings, search.tallies))
    stakes = Stakes(view.rules, view.sight.opening)
    ranked = _ranked(trials, stakes, search.seat)
    return Evaluation(ranked, search.seat, stakes, is_exact, search.belief.sampler.is_consistent)


def _candidates(search: Search, played: int | None) -> list[int]:
    """In the policy's order, after the move played. Moves of the same effect count as one."""
    moves = search.ranked_moves()
    # A draw or a stop is rated last, but is the one move that differs in kind.
    moves = moves[: MOST_CANDIDATES - 1] + moves[MOST_CANDIDATES - 1 :][-1:]
    board = search.belief.present.board
    return distinct_moves(board, moves if played is None else [played, *moves])


def _watch(search: Search, moves: list[int]) -> list[list[Ending]]:
    endings: list[list[Ending]] = [[] for _ in moves]
    search.watch(moves, lambda index, board: endings[index].append(ending_of(board)))
    return endings


def _trial(move: int, worths: vec[float], endings: list[Ending], tally: Tally) -> Trial:
    playouts = float(tally.playouts)
    return Trial(
        move,
        worths,
        endings[: len(worths)],  # The budget may have run out in the middle of a deal.
        stuck=int(tally.stuck) / playouts,
        draws=int(tally.draws) / playouts,
        conceded=int(tally.conceded) / playouts,
        own_stuck=int(tally.own_stuck) / playouts,
        out=int(tally.out) / playouts,
        blocked=int(tally.blocked) / playouts,
        line=tuple(tally.likely_line()),
    )


def _ranked(trials: list[Trial], stakes: Stakes, seat: int) -> tuple[Trial, ...]:
    """By worth and then by points, each compared with the best move on the same deals."""

    def merit(trial: Trial, deals: int) -> tuple[float, float]:
        return mean(trial.worths[:deals]), stakes.mean(trial.endings[:deals])[seat].points

    most = max(len(trial.worths) for trial in trials)
    finalists = [trial for trial in trials if len(trial.worths) == most]
    best = max(finalists, key=lambda trial: merit(trial, most))

    def behind(trial: Trial) -> tuple[bool, float, float]:
        ahead, own = (merit(one, len(trial.worths)) for one in (best, trial))
        return trial is not best, ahead[0] - own[0], ahead[1] - own[1]

    return tuple(sorted(trials, key=behind))
