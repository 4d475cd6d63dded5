"""What the end of a hand is worth, and who has won the match. Winners are masks of seats."""

from mypy_extensions import i64

from bonepile.engine.bits import bit, bit_count
from bonepile.engine.board import BLOCKED, NOBODY, OUT, TARGET_REACHED, UNLIMITED, Board


def cost_of_hand(board: Board, seat: i64) -> i64:
    return board.pips[seat] + (board.double_blank if board.holds_tile(seat, 0) else i64(0))


def side_pips(board: Board, seat: i64) -> i64:
    return board.pips[seat] + (board.pips[seat ^ 2] if board.teams else i64(0))


def winning_player(board: Board) -> i64:
    """Who won a finished hand of a line game, or `NOBODY`. Of partners, who takes the lead."""
    if board.ending != BLOCKED:
        return board.turn
    best: i64 = 0
    is_shared = False
    seat: i64
    for seat in range(1, board.players):
        if board.side_of(seat) == board.side_of(best):
            if board.pips[seat] < board.pips[best]:
                best = seat
        elif side_pips(board, seat) < side_pips(board, best):
            best = seat
            is_shared = False
        elif side_pips(board, seat) == side_pips(board, best):
            is_shared = True
    return i64(NOBODY) if is_shared else best


def counted_pips(board: Board, winner: i64) -> i64:
    """What the winner of a line game's hand counts, before any rounding."""
    if winner == NOBODY or board.ending == TARGET_REACHED:
        return 0
    own = side_pips(board, winner)
    others = -own
    seat: i64
    for seat in range(board.players):
        others += board.pips[seat]
    if board.ending == OUT:
        return others + own if board.out_counts_own else others
    return others + own * board.own_pips_in_block


def settle(board: Board) -> i64:
    """Add a finished hand's points to the scores, once, and return who won the hand."""
    if board.is_round_game:
        return _settle_round(board)
    winner = winning_player(board)
    if winner == NOBODY:
        return 0
    points = counted_pips(board, winner)
    if board.scores_fives:
        points = (points + 2) // 5 * 5
    board.scores[winner] += points
    if not board.teams:
        return bit(winner)
    board.scores[winner ^ 2] += points
    return bit(winner) | bit(winner ^ 2)


def _settle_round(board: Board) -> i64:
    least: i64 = UNLIMITED
    winners: i64 = 0
    seat: i64
    for seat in range(board.players):
        cost = cost_of_hand(board, seat)
        board.scores[seat] += cost
        if cost < least:
            least = cost
            winners = 0
        if cost == least:
            winners |= bit(seat)
    return winners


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
    is_shared = bit_count(winners) > (2 if board.teams else 1)
    return i64(0) if is_shared and not board.is_round_game else winners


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
