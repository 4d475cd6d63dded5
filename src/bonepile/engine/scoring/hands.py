"""Who has won a finished hand, and what it is worth. Several seats are a mask of seats."""

from mypy_extensions import i64

from bonepile.engine.bits import bit, lowest_bit
from bonepile.engine.board import (
    BLOCKED,
    BY_BLOCKER,
    BY_LEADER,
    BY_SIDE,
    CAPICUA,
    CHUCHAZO,
    FIFTHS,
    FIVES_AND_THREES,
    HANDS,
    NOBODY,
    OUT,
    PIPS,
    TARGET_REACHED,
    UNLIMITED,
    Board,
)
from bonepile.engine.scoring.plays import overshoots


def settle(board: Board) -> i64:
    """Add a finished hand's points to the scores, once, and return the seats that won it."""
    if board.is_round_game:
        _award_round(board)
        return winning_seats(board)
    winner = winning_player(board)
    if winner == NOBODY:
        return 0
    if board.scoring == PIPS:
        board.award("pips", winner, counted_pips(board, winner))
        if board.has_bonuses:
            _award_bonuses(board, winner)
    elif board.scoring == HANDS:
        _award_hand(board, winner)
    elif board.scoring != FIVES_AND_THREES and board.ending != TARGET_REACHED:
        _award_rounded_pips(board, winner)
    return board.seats_with(winner)


def winning_seats(board: Board) -> i64:
    """The seats that won a finished hand, or added least in a round. Settling changes nothing."""
    if not board.is_round_game:
        winner = winning_player(board)
        return i64(0) if winner == NOBODY else board.seats_with(winner)
    least: i64 = UNLIMITED
    winners: i64 = 0
    seat: i64
    for seat in range(board.players):
        cost = cost_of_hand(board, seat)
        if cost < least:
            least = cost
            winners = 0
        if cost == least:
            winners |= bit(seat)
    return winners


def winning_player(board: Board) -> i64:
    """Who won a hand of a line game, or `NOBODY`. Of partners, the one who takes the lead."""
    if board.ending != BLOCKED:
        return board.turn
    lightest = lightest_seats(board)
    if is_level(board, lightest):
        if board.blocked_tie == BY_LEADER:
            lightest &= board.seats_with(board.leader)
        elif board.blocked_tie == BY_BLOCKER:
            lightest &= board.seats_with(board.blocker)
        else:
            return NOBODY
        if not lightest:
            return NOBODY
    seat = lowest_bit(lightest)
    if lightest != bit(seat) and board.pips[seat ^ 2] < board.pips[seat]:
        return seat ^ 2
    return seat


def lightest_seats(board: Board) -> i64:
    """Those that come out best in the comparison which decides a block."""
    compared = bit(board.players) - 1
    if board.blocked_winner == BY_BLOCKER:
        compared = bit(board.blocker) | bit(board.seat_after(board.blocker))
    least: i64 = UNLIMITED
    lightest: i64 = 0
    seat: i64
    for seat in range(board.players):
        if compared & bit(seat):
            pips = _side_pips(board, seat) if board.blocked_winner == BY_SIDE else board.pips[seat]
            if pips < least:
                least = pips
                lightest = 0
            if pips == least:
                lightest |= bit(seat)
    return lightest


def is_level(board: Board, seats: i64) -> bool:
    """Whether these seats are of more than one side."""
    return seats & ~board.seats_with(lowest_bit(seats)) != 0


def counted_pips(board: Board, winner: i64) -> i64:
    """What the winner of a line game's hand counts, before any rounding."""
    if winner == NOBODY or board.ending == TARGET_REACHED:
        return 0
    if board.scoring == HANDS or board.scoring == FIVES_AND_THREES:
        return 0
    own = _side_pips(board, winner)
    others = -own
    seat: i64
    for seat in range(board.players):
        others += board.pips[seat]
    if board.ending == OUT:
        return others + own if board.out_counts_own else others
    counted = others + own * board.own_pips_in_block
    return counted if counted > 0 else i64(0)


def cost_of_hand(board: Board, seat: i64) -> i64:
    return board.pips[seat] + _cost_of_blank(board, seat)


def finishing_bonus(board: Board) -> tuple[str, i64]:
    """The kind and the points of the bonus for the tile that went out; mostly no points."""
    if board.finish == CAPICUA:
        return "capicua", board.capicua
    return "chuchazo", board.chuchazo if board.finish == CHUCHAZO else i64(0)


def _side_pips(board: Board, seat: i64) -> i64:
    return board.pips[seat] + (board.pips[seat ^ 2] if board.teams else i64(0))


def _cost_of_blank(board: Board, seat: i64) -> i64:
    return board.double_blank if board.holds_tile(seat, 0) else i64(0)


def _award_bonuses(board: Board, winner: i64) -> None:
    kind, points = finishing_bonus(board)
    if points:
        board.award(kind, winner, points)
    if board.early_bonus and board.hand_number < 4:
        board.award("early-bonus", winner, 100 - 25 * board.hand_number)


def _award_rounded_pips(board: Board, winner: i64) -> None:
    fives = (counted_pips(board, winner) + 2) // 5
    points = fives if board.scoring == FIFTHS else 5 * fives
    if overshoots(board, winner, points):
        board.award("overshoot", winner, 0)
    else:
        board.award("pips", winner, points)


def _award_hand(board: Board, winner: i64) -> None:
    board.award("hand", winner, 1)
    if not board.six_love:
        return
    seat: i64
    for seat in range(board.players):
        if not board.scores[seat]:
            return
    for seat in range(2 if board.teams else board.players):
        board.award("six-love", seat, -board.scores[seat])


def _award_round(board: Board) -> None:
    seat: i64
    for seat in range(board.players):
        board.award("pips", seat, board.pips[seat])
        blank = _cost_of_blank(board, seat)
        if blank:
            board.award("double-blank", seat, blank)
