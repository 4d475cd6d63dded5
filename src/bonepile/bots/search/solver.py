"""Exact play of a line game's hand between two sides, with every tile face up."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.bots.evaluation.objectives import Objective
from bonepile.bots.search.budget import NO_DEADLINE, is_past
from bonepile.bots.search.candidates import Candidates
from bonepile.bots.search.ordering import order_moves
from bonepile.engine.bits import bit
from bonepile.engine.board import UNLIMITED, Board, zeros
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import DRAW, lays_tile
from bonepile.engine.rng import Rng
from bonepile.engine.tiles import TILE_CODES, is_double, last_half, upright

_INFINITY: Final = 1 << 40
_CLOCK_EVERY: Final = 31
_ENTRY: Final = 4  # A remembered position: its key, a lower and an upper bound, its best move.

# Where each kind of fact finds its random numbers in `_KEYS`.
_END_KEYS: Final = 8 * TILE_CODES
_TURN_KEYS: Final = _END_KEYS + 512
_SPINNER_KEYS: Final = _TURN_KEYS + 128
_KEY_COUNT: Final = _SPINNER_KEYS + 17


def _random_key(rng: Rng) -> i64:
    """56 bits, so that a position's sum of keys stays within 63."""
    return rng.below(1 << 28) << 28 | rng.below(1 << 28)


def _random_keys() -> vec[i64]:
    rng = Rng(0)
    return vec[i64]([_random_key(rng) for _ in range(_KEY_COUNT)])


_KEYS: Final = _random_keys()


@final
class Solver:
    """Alpha-beta as MTD(f): yes-or-no searches, which share a table of positions already seen."""

    def __init__(self, board: Board, seat: i64, objective: Objective, memory_bits: i64) -> None:
        self.rules: Final = board.rules
        self.objective: Final = objective
        self.candidates: Final = Candidates(board)
        self.keys: Final = _KEYS
        self.tables: Final[list[LineBoard]] = [LineBoard(board.rules)]
        self.memory: Final = zeros(_ENTRY * bit(memory_bits))
        self.slot_mask: Final[i64] = bit(memory_bits) - 1
        self.rng: Final = Rng(1)
        self.seat: Final = seat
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
        # Keys tell only what has changed since this root, so a fresh one hides older searches.
        root_key = _random_key(self.rng)
        root = self.tables[0]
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
            bound = self._search(0, root_key, bar)
            if bound <= bar:
                upper = bound
            else:
                lower = bound
            if (bound > bar) == is_ours and not is_forced:
                self.best = self.latest_best
        return bound

    def _search(self, depth: i64, key: i64, bar: i64) -> i64:
        """A lower bound on the worth if that is above `bar`, and an upper bound if it is not."""
        board = self.tables[depth]
        count = self.candidates.generate(board)
        while count == 1:
            key = self._apply(board, board.moves[0], key)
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
        position = self._position_key(board, key)
        at = (position & self.slot_mask) * _ENTRY
        lower: i64 = -_INFINITY
        upper: i64 = _INFINITY
        favourite: i64 = -1
        if memory[at] == position:
            lower = memory[at + 1]
            upper = memory[at + 2]
            if lower > bar:
                return lower
            if upper <= bar:
                return upper
            favourite = memory[at + 3]
        order_moves(board, count, favourite)
        bound = self._try_moves(depth, key, count, bar)
        memory[at] = position
        memory[at + 1] = bound if bound > bar else lower
        memory[at + 2] = upper if bound > bar else bound
        memory[at + 3] = self.latest_best & 255
        return bound

    def _try_moves(self, depth: i64, key: i64, count: i64, bar: i64) -> i64:
        board = self.tables[depth]
        if depth + 1 == len(self.tables):
            self.tables.append(LineBoard(self.rules))
        child = self.tables[depth + 1]
        is_ours = board.side_of(board.turn) == board.side_of(self.seat)
        best = i64(-_INFINITY) if is_ours else i64(_INFINITY)
        best_move = board.moves[0]
        index: i64
        for index in range(count):
            move = board.moves[index]
            child.copy_from(board)
            bound = self._search(depth + 1, self._apply(child, move, key), bar)
            if bound > best if is_ours else bound < best:
                best = bound
                best_move = move
            if (best > bar) == is_ours or self.gave_up:
                break
        self.latest_best = best_move
        return best

    def _apply(self, board: LineBoard, move: i64, key: i64) -> i64:
        if lays_tile(move):
            key ^= self.keys[board.turn * TILE_CODES + upright(move)]
        elif move == DRAW:
            # Another number than its play's, so that a tile drawn and laid still leaves a trace.
            key ^= self.keys[(board.turn + 4) * TILE_CODES + board.deal[board.next_draw]]
        board.apply(move)
        return key

    def _position_key(self, board: LineBoard, key: i64) -> i64:
        keys = self.keys
        turn = board.turn << 4 | board.passes << 1 | i64(not board.can_draw())
        key += keys[_TURN_KEYS + turn] + keys[_SPINNER_KEYS + board.spinners_left]
        index: i64
        for index in range(board.end_count):
            end = board.ends[index]
            shape = (end >> 8 & 3) | (end >> 10 & 12)
            key += keys[_END_KEYS + (shape << 4 | last_half(end))]
            if board.scores_fives and is_double(end):
                key += keys[_END_KEYS + 256 + last_half(end)]
        if board.scores_fives:
            key += (board.scores[0] & 0xFFFF) * 0x9E3779B1 + (board.scores[1] & 0xFFFF) * 0x85EBCA77
        return key
