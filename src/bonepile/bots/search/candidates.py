"""The legal moves, less those that only repeat another."""

from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.board import Board, zeros
from bonepile.engine.moves import ON_END, kind_of, place_of
from bonepile.engine.tiles import is_double, last_half


@final
class Candidates:
    """Ends that show one number are alike, unless one is a double that counts or branches."""

    def __init__(self, board: Board) -> None:
        self.doubles_differ: Final[bool] = board.scores_fives or board.rules.spinners != "none"
        # By open number (16 more for a double): `call` plus the first end that showed it.
        # `call` grows by 256 each time, which saves clearing the list.
        self.seen: Final = zeros(32)
        self.call: i64 = 0

    def generate(self, board: Board) -> i64:
        """Like `Board.generate`."""
        count = board.generate()
        if count < 2 or kind_of(board.moves[0]) != ON_END:
            return count
        self.call += 256
        kept: i64 = 0
        index: i64
        for index in range(count):
            move = board.moves[index]
            if kind_of(move) == ON_END:
                end = place_of(move)
                likeness = last_half(end)
                if self.doubles_differ and is_double(end):
                    likeness += 16
                if self.seen[likeness] < self.call:
                    self.seen[likeness] = self.call + end
                elif self.seen[likeness] != self.call + end:
                    continue
            board.moves[kept] = move
            kept += 1
        return kept
