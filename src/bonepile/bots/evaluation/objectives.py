"""What a finished hand is worth to a seat. Worth is an integer, so that the solver is exact."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.match_odds import chance_from_scores, usual_points
from bonepile.engine.bits import bit, bit_count
from bonepile.engine.board import UNLIMITED, Board
from bonepile.engine.scoring.hands import settle
from bonepile.engine.scoring.matches import is_match_over, match_winners

CERTAIN_WIN: Final = 1 << 16


class Objective:
    def worth(self, board: Board, seat: i64) -> i64:
        """Settle a board that has ended, and say what it brings the seat."""
        raise NotImplementedError


@final
class PointsAhead(Objective):
    def worth(self, board: Board, seat: i64) -> i64:
        settle(board)
        return points_ahead(board, seat)


@final
class MatchChance(Objective):
    """The chance of winning the match, plus `greed` for each usual hand's worth of points gained.

    A little greed keeps a side playing well when the match is all but won or lost.
    """

    def __init__(self, start: Board, greed: float) -> None:
        self.greed: Final = greed / usual_points(start)
        self.leads: Final = vec[i64]([points_ahead(start, seat) for seat in range(start.players)])

    def worth(self, board: Board, seat: i64) -> i64:
        winners = settle(board)
        if is_match_over(board):
            chance = share_of(board, match_winners(board, winners), seat)
        else:
            chance = chance_from_scores(board, seat)
        if self.greed:
            chance += self.greed * float(points_ahead(board, seat) - self.leads[seat])
        return i64(chance * CERTAIN_WIN)


def share_of(board: Board, winners: i64, seat: i64) -> float:
    """A win is shared among the sides that have it, and among all sides if nobody has."""
    if not winners:
        winners = bit(board.players) - 1
    if not winners & bit(seat):
        return 0.0
    return (2.0 if board.teams else 1.0) / float(bit_count(winners))


def points_ahead(board: Board, seat: i64) -> i64:
    """The seat's lead over the mean of the other sides."""
    others: i64 = 0
    count: i64 = 0
    other: i64
    for other in range(board.players):
        if board.side_of(other) != board.side_of(seat):
            others += board.scores[other]
            count += 1
    lead = board.scores[seat] - (others if count == 1 else others // count)
    return -lead if board.is_round_game else lead


def objective_for(board: Board) -> Objective:
    is_single_hand = not board.is_round_game and board.target == UNLIMITED
    return MatchChance(board, 0.0 if is_single_hand else 0.01)
