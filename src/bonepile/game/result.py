"""How a hand ended, and where its points came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from bonepile.engine import scoring
from bonepile.engine.bits import positions
from bonepile.engine.opening import Opening, copy_table
from bonepile.engine.table import BLOCKED, DEAD_FOOT, OUT, TARGET_REACHED, Table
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


def result_of(finished: Table, opening: Opening) -> HandResult:
    """The result of a finished table that has not been settled."""
    table = copy_table(finished)
    winners = scoring.settle(table)
    seats = range(table.players)
    return HandResult(
        reason=_REASONS[table.ending],
        winners=positions(winners),
        tiles_left=tuple(tiles_of(table.hand_of(seat)) for seat in seats),
        pips=tuple(scoring.cost_of_hand(table, seat) for seat in seats),
        counted=0
        if table.is_round_game
        else scoring.counted_pips(table, scoring.winning_player(table)),
        play_points=tuple(finished.scores[seat] - opening.scores[seat] for seat in seats),
        points=tuple(table.scores[seat] - finished.scores[seat] for seat in seats),
        scores=tuple(table.scores),
    )
