"""Points that are scored at once, in the middle of a hand."""

from mypy_extensions import i64

from bonepile.engine.board import FIFTHS, FIVES, TARGET_REACHED, Board


def points_for(board: Board, seat: i64, count: i64) -> i64:
    """What a count of the ends is worth to a seat, before `exact_target` has its say."""
    fives = count // 5 if count % 5 == 0 else i64(0)
    if board.scoring == FIVES:
        return 5 * fives if count >= board.first_score or board.scores[seat] else i64(0)
    if board.scoring == FIFTHS:
        return fives
    return fives + (count // 3 if count % 3 == 0 else i64(0))


def overshoots(board: Board, seat: i64, points: i64) -> bool:
    return board.exact_target and board.scores[seat] + points > board.target


def score_ends(board: Board, count: i64, for_going_out: i64) -> None:
    """Score the play that the seat on turn has just made. It may end the match."""
    seat = board.turn
    points = points_for(board, seat, count)
    if not points + for_going_out:
        return
    if overshoots(board, seat, points + for_going_out):
        board.award("overshoot", seat, 0)
        return
    if points:
        board.award("ends", seat, points)
    if for_going_out:
        board.award("out", seat, for_going_out)
    if board.scores[seat] >= board.target:
        board.ending = TARGET_REACHED


def lead_bonus_for(board: Board, led_a_double: bool) -> i64:
    return board.lead_bonus if led_a_double else 2 * board.lead_bonus


def score_bonus(board: Board, kind: str, seat: i64, points: i64) -> None:
    """A bonus for making others pass, which may not win the match."""
    if points and board.scores[seat] + points < board.target:
        board.award(kind, seat, points)
