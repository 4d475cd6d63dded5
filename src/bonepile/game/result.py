"""How a hand ended, and where its points came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from bonepile.engine import scoring
from bonepile.engine.bits import positions
from bonepile.engine.board import BLOCKED, DEAD_FOOT, OUT, TARGET_REACHED, Board
from bonepile.engine.opening import Opening, copy_board
from bonepile.game.tile import Tile, tiles_of

Reason = Literal["out", "blocked", "target", "dead-foot"]

_REASONS: dict[int, Reason] = {
    OUT: "out",
    BLOCKED: "blocked",
    TARGET_REACHED: "target",
    DEAD_FOOT: "dead-foot",
}


@dataclass(frozen=True, slots=True)
class HandResult:
    """A finished hand or round. Every tuple but `winners` has one item a seat."""

    reason: Reason
    winners: tuple[int, ...]
    """The seats that won the hand, or that added least in the round."""
    tiles_left: tuple[tuple[Tile, ...], ...]
    pips: tuple[int, ...]
    """What each seat's tiles count, with the price of 0-0 in the round games."""
    counted: int
    """The pips that the winners of a line game counted, before any rounding."""
    play_points: tuple[int, ...]
    """Fives scored during the hand."""
    points: tuple[int, ...]
    """Points added when the hand ended."""
    scores: tuple[int, ...]
    """The match's scores after it."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "reason": self.reason,
            "winners": list(self.winners),
            "tiles_left": [[str(tile) for tile in hand] for hand in self.tiles_left],
            "pips": list(self.pips),
            "counted": self.counted,
            "play_points": list(self.play_points),
            "points": list(self.points),
            "scores": list(self.scores),
        }


def result_of(finished: Board, opening: Opening) -> HandResult:
    """The result of a finished table that has not been settled."""
    board = copy_board(finished)
    winners = scoring.settle(board)
    seats = range(board.players)
    return HandResult(
        reason=_REASONS[board.ending],
        winners=positions(winners),
        tiles_left=tuple(tiles_of(board.hand_of(seat)) for seat in seats),
        pips=tuple(scoring.cost_of_hand(board, seat) for seat in seats),
        counted=0
        if board.is_round_game
        else scoring.counted_pips(board, scoring.winning_player(board)),
        play_points=tuple(finished.scores[seat] - opening.scores[seat] for seat in seats),
        points=tuple(board.scores[seat] - finished.scores[seat] for seat in seats),
        scores=tuple(board.scores),
    )
