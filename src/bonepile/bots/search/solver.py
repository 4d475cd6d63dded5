"""Exact play of a line game's hand between two sides, with every tile face up."""

from typing import Final, final

from mypy_extensions import i64

from bonepile.bots.evaluation.objectives import Objective
from bonepile.bots.search.budget import NO_DEADLINE, is_past
from bonepile.bots.search.candidates import Candidates
from bonepile.bots.search.ordering import order_moves
from bonepile.engine.bits import bit
from bonepile.engine.board import UNLIMITED, Board, zeros
from bonepile.engine.line import LineBoard
from bonepile.engine.position import position_key

_INFINITY: Final = 1 << 40
_CLOCK_EVERY: Final = 31
_ENTRY: Final = 4  # A remembered position: its key, a lower and an upper bound, its best move.


@final
class Solver:
    """Alpha-beta as MTD(f): yes-or-no searches, which share a table of positions already seen.

    The table lasts from one `solve` to the next, so they must all have the same boneyard.
    """

    def __init__(self, board: Board, seat: i64, objective: Objective, memory_bits: i64) -> None:
        self.rules: Final = board.rules
        self.seat: Final = seat
        self.objective: Final = objective
        self.candidates: Final = Candidates(board)
        self.boards: Final[list[LineBoard]] = [LineBoard(board.rules)]
        """One for each depth."""
        self.memory: Final = zeros(_ENTRY * bit(memory_bits))
        self.slot_mask: Final[i64] = bit(memory_bits) - 1
        self.nodes: i64 = 0
        self.node_limit: i64 = UNLIMITED
        self.deadline: float = NO_DEADLINE
        self.gave_up = False
        self.best: i64 = 0
        self.latest_best: i64 = 0

    def solve(self, board: Board, node_limit: i64, deadline: float) -> i64:
        """The hand's worth to `seat`, with the mover's move in `best`; void if it `gave_up`."""
        self.nodes = 0
        self.node_limit = node_limit
        self.deadline = deadline
        self.gave_up = False
        root = self.boards[0]
        root.copy_from(board)
        is_forced = self.candidates.generate(root) < 2
        is_ours = board.side_of(board.turn) == board.side_of(self.seat)
        self.best = root.moves[0]
        lower: i64 = -_INFINITY
        upper: i64 = _INFINITY
        bound: i64 = 0
        while lower < upper and not self.gave_up:
            bar = bound if bound == lower else bound - 1
            root.copy_from(board)
            bound = self._search(0, bar)
            if bound <= bar:
                upper = bound
            else:
                lower = bound
            if (bound > bar) == is_ours and not is_forced:
                self.best = self.latest_best
        return bound

    def _search(self, depth: i64, bar: i64) -> i64:
        """A lower bound on the worth if that is above `bar`, and an upper bound if it is not."""
        board = self.boards[depth]
        count = self.candidates.generate(board)
        while count == 1:
            board.apply(board.moves[0])
            count = self.candidates.generate(board)
        if count == 0:
            return self.objective.worth(board, self.seat)
        self.nodes += 1
        if self.nodes > self.node_limit or (
            self.nodes & _CLOCK_EVERY == 0 and is_past(self.deadline)
        ):
            self.gave_up = True
            return 0
        memory = self.memory
        key = position_key(board)
        at = (key & self.slot_mask) * _ENTRY
        lower: i64 = -_INFINITY
        upper: i64 = _INFINITY
        favourite: i64 = -1
        if memory[at] == key:
            lower = memory[at + 1]
            upper = memory[at + 2]
            favourite = memory[at + 3]
            # The root is searched anyway, since a remembered bound names no move.
            if depth and lower > bar:
                return lower
            if depth and upper <= bar:
                return upper
        order_moves(board, count, favourite)
        bound = self._try_moves(depth, count, bar)
        if not self.gave_up:
            memory[at] = key
            memory[at + 1] = bound if bound > bar else lower
            memory[at + 2] = upper if bound > bar else bound
            memory[at + 3] = self.latest_best & 255
        return bound

    def _try_moves(self, depth: i64, count: i64, bar: i64) -> i64:
        board = self.boards[depth]
        if depth + 1 == len(self.boards):
            self.boards.append(LineBoard(self.rules))
        child = self.boards[depth + 1]
        is_ours = board.side_of(board.turn) == board.side_of(self.seat)
        best = i64(-_INFINITY) if is_ours else i64(_INFINITY)
        best_move = board.moves[0]
        index: i64
        for index in range(count):
            move = board.moves[index]
            child.copy_from(board)
            child.apply(move)
            bound = self._search(depth + 1, bar)
            if bound > best if is_ours else bound < best:
                best = bound
                best_move = move
            if (best > bar) == is_ours or self.gave_up:
                break
        self.latest_best = best_move
        return best
