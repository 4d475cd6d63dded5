"""The chance of winning an unfinished match from its scores, between equal players."""

import math
from typing import Final

from mypy_extensions import i64

from bonepile.engine.board import FIFTHS, FIVES_AND_THREES, HANDS, Board

_LONGEST_EXACT_RUN: Final = 10
_MOST_EXACT_SIDES: Final = 4
_HARD_TO_HIT: Final = 4
"""With an exact target, needing one point is about as hard as needing this many."""

_known_runs: Final[dict[tuple[int, ...], float]] = {}


def usual_points(board: Board) -> float:
    """Roughly how far a hand moves one side's lead over another."""
    if board.scoring == HANDS:
        return 1.0
    dealt_pips = float(board.max_pip * board.hand_size)
    if board.is_round_game:
        return 0.3 * dealt_pips
    if board.scoring == FIVES_AND_THREES:
        return 1.8 * math.sqrt(dealt_pips / 6.0)
    pips = 0.35 * dealt_pips * (2.0 if board.teams else float(board.players - 1))
    if board.scoring == FIFTHS:
        return 0.4 * pips
    # Each bonus counts by about how often it comes.
    bonuses = 0.15 * float(board.capicua + board.pass_bonus) + 0.3 * float(board.lead_bonus)
    return pips + bonuses + 0.03 * float(board.chuchazo)


def chance_from_scores(board: Board, seat: i64) -> float:
    """A logistic race, whose spread grows with the square root of the hands still to play."""
    sides = i64(2) if board.teams else board.players
    other: i64
    if board.six_love and board.target <= _LONGEST_EXACT_RUN and sides <= _MOST_EXACT_SIDES:
        others = [int(board.scores[at]) for at in range(sides) if at != board.side_of(seat)]
        return _six_love_chance(board.target, board.scores[seat], others)
    usual = usual_points(board)
    # Where both sides score in every hand, the scores grow faster than the lead does.
    pace = 3.0 * usual if board.scoring in (FIFTHS, FIVES_AND_THREES) else usual
    odds_against = 0.0
    for other in range(sides):
        if other == board.side_of(seat):
            continue
        if board.is_round_game:
            behind = float(board.scores[seat] - board.scores[other])
            hands_left = float(board.rounds - board.hand_number - 1)
        else:
            behind = float(_needed(board, seat) - _needed(board, other))
            hands_left = (
                float(_needed(board, seat) + _needed(board, other)) / pace + 1.5 * usual / pace
            )
        odds_against += math.exp(min(behind / (0.75 * usual * math.sqrt(hands_left)), 50.0))
    return 1.0 / (1.0 + odds_against)


def _needed(board: Board, seat: i64) -> i64:
    needed = board.target - board.scores[seat]
    return i64(_HARD_TO_HIT) if board.exact_target and needed < _HARD_TO_HIT else needed


def _six_love_chance(target: int, own: int, others: list[int]) -> float:
    """Exact, if every side is as likely to win each hand. A wipe makes the chances even again."""
    if own and all(others):
        return 1.0 / (len(others) + 1)
    if own >= target or max(others) >= target:
        return 1.0 if own >= target else 0.0
    key = (target, own, *sorted(others))
    if key not in _known_runs:
        total = _six_love_chance(target, own + 1, others)
        for at in range(len(others)):
            total += _six_love_chance(
                target, own, [*others[:at], others[at] + 1, *others[at + 1 :]]
            )
        _known_runs[key] = total / (len(others) + 1)
    return _known_runs[key]
