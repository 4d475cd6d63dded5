"""When a match is over, and who has won it. Several seats are a mask of seats."""

from mypy_extensions import i64

from bonepile.engine.bits import bit
from bonepile.engine.board import UNLIMITED, Board
from bonepile.engine.scoring.hands import is_level


def is_match_over(board: Board) -> bool:
    """Asked once a hand is settled."""
    if board.is_round_game:
        return board.hand_number + 1 == board.rounds
    return board.target == UNLIMITED or _best_score(board) >= board.target


def match_winners(board: Board, hand_winners: i64) -> i64:
    """Asked once the match is over."""
    if not board.is_round_game and board.target == UNLIMITED and not board.scores_fives:
        return hand_winners
    winners = leading_seats(board)
    return i64(0) if is_level(board, winners) and not board.is_round_game else winners


def leading_seats(board: Board) -> i64:
    best = _best_score(board)
    seats: i64 = 0
    seat: i64
    for seat in range(board.players):
        if board.scores[seat] == best:
            seats |= bit(seat)
    return seats


def _best_score(board: Board) -> i64:
    best = board.scores[0]
    seat: i64
    for seat in range(1, board.players):
        if (board.scores[seat] < best) == board.is_round_game:
            best = board.scores[seat]
    return best
