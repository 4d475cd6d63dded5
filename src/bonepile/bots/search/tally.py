"""What happened in one candidate's playouts, for the coach to explain it by."""

from collections import Counter
from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.board import BLOCKED, NOBODY, OUT, Board
from bonepile.engine.moves import DRAW, PASS

_LINES_KEPT: Final = 400
_LINE_LENGTH: Final = 6

# How far a playout has come.
_OWN_TURN: Final = 0
_REPLY: Final = 1
_WAITING: Final = 2
_DONE: Final = 3


@final
class Tally:
    """Totals over the playouts. The reply is the first turn that an opponent then takes."""

    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.playouts: i64 = 0
        self.stuck: i64 = 0
        """Replies that began with a draw or a pass."""
        self.draws: i64 = 0
        self.conceded: i64 = 0
        """Points scored in play by the replies."""
        self.own_stuck: i64 = 0
        """Next turns of the seat that began with a draw or a pass."""
        self.out: i64 = 0
        """Hands that the seat's side ended by going out."""
        self.blocked: i64 = 0
        self.lines: Final[list[list[tuple[int, int]]]] = []
        self.stage: i64 = _OWN_TURN
        self.replier: i64 = NOBODY
        self.moves_made: i64 = 0

    def note(self, board: Board, seat: i64, move: i64, points: i64) -> None:
        """Count a move that has just been made after the candidate, and what it scored."""
        if self.playouts < _LINES_KEPT and self.moves_made < _LINE_LENGTH:
            if not self.moves_made:
                self.lines.append([])
            self.lines[-1].append((seat, move))
        self.moves_made += 1
        is_idle = i64(move in (DRAW, PASS))
        if self.stage == _OWN_TURN and board.side_of(seat) != board.side_of(self.seat):
            self.stage = _REPLY
            self.replier = seat
            self.stuck += is_idle
        if self.stage == _REPLY and seat != self.replier:
            self.stage = _WAITING
        if self.stage == _REPLY:
            self.draws += i64(move == DRAW)
            self.conceded += points
        elif self.stage == _WAITING and seat == self.seat:
            self.own_stuck += is_idle
            self.stage = _DONE

    def finish(self, board: Board) -> None:
        self.playouts += 1
        is_own_side = board.side_of(board.turn) == board.side_of(self.seat)
        self.out += i64(board.ending == OUT and is_own_side)
        self.blocked += i64(board.ending == BLOCKED)
        self.stage = _OWN_TURN
        self.moves_made = 0

    def likely_line(self) -> list[tuple[int, int]]:
        """Seats and moves: at each step the commonest move of the playouts that agree so far.

        It stops at the seat's own draw, since the tile that comes is anybody's guess.
        """
        line: list[tuple[int, int]] = []
        lines = self.lines
        while lines and (not line or line[-1] != (self.seat, DRAW)):
            at = len(line)
            line.append(Counter([other[at] for other in lines]).most_common(1)[0][0])
            lines = [other for other in lines if other[at] == line[at] and len(other) > at + 1]
        return line
