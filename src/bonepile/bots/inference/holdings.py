"""The chance that a player holds each tile, by counting. For two players with double-six."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.bits import bit, bit_count
from bonepile.engine.board import Board, zeros
from bonepile.engine.moves import DRAW, LEAD, kind_of, lays_tile
from bonepile.engine.tiles import first_half, is_double, is_matador, last_half, oriented

NUMBERS: Final = 7
TILES: Final = 28
_EVERY_TILE: Final = (1 << TILES) - 1


def index_of(one: i64, other: i64) -> i64:
    """A tile's bit in a set of tiles."""
    return (one * (one + 1) >> 1) + other if one > other else (other * (other + 1) >> 1) + one


def size_of(tiles: i64) -> i64:
    return bit_count(tiles & 0xFFFF) + bit_count(tiles >> 16)


@final
class HoldingOdds:
    """For each face-down tile of a hand, the set of tiles that it could be. All of it is public.

    A tile that has been held for longer has been through more draws, so its set lies within
    that of every later one. That is what lets the chances be counted.
    """

    def __init__(self, join_sum: i64) -> None:
        self.possible: Final = zeros(2 * TILES)
        self.suspected: Final = zeros(2)
        """The numbers that were wanted when the seat chose a matador, which hints at a lack."""
        self.shown: Final = zeros(2)
        """The numbers that the seat has left open."""
        self.matadors: i64 = 0
        self.bearing: Final = zeros(NUMBERS + 1)
        """By number, the tiles that bear it, less the matadors."""
        high: i64
        low: i64
        for high in range(NUMBERS):
            for low in range(high + 1):
                tile = bit(index_of(high, low))
                if is_matador(oriented(high, low), join_sum):
                    self.matadors |= tile
                else:
                    self.bearing[high] |= tile
                    self.bearing[low] |= tile

    def begin(self) -> None:
        index: i64
        for index in range(2 * TILES):
            self.possible[index] = _EVERY_TILE
        for index in range(2):
            self.suspected[index] = 0
            self.shown[index] = 0

    def note(self, board: Board, move: i64) -> None:
        """Call it before the move is made."""
        seat = board.turn
        if not lays_tile(move):
            self._rule_out(board, seat, self.bearing_any(board.wanted()) | self.matadors)
            if move == DRAW:
                self.possible[seat * TILES + board.tile_counts[seat]] = _EVERY_TILE
                self.suspected[seat] = 0
            return
        tile = bit(index_of(first_half(move), last_half(move)))
        if kind_of(move) == LEAD and board.must_lead_double:
            number: i64
            for number in range(first_half(move) + 1 if is_double(move) else i64(0), NUMBERS):
                self._rule_out(board, 0, bit(index_of(number, number)))
                self._rule_out(board, 1, bit(index_of(number, number)))
        if not board.draws:
            self.shown[seat] |= bit(last_half(move))
            if tile & self.matadors:
                self.suspected[seat] |= board.wanted()
        # The tile laid is taken to be the oldest that it could have been.
        is_found = False
        at: i64
        for at in range(seat * TILES, seat * TILES + board.tile_counts[seat] - 1):
            is_found = is_found or self.possible[at] & tile != 0
            if is_found:
                self.possible[at] = self.possible[at + 1]

    def bearing_any(self, numbers: i64) -> i64:
        tiles: i64 = 0
        number: i64
        for number in range(NUMBERS):
            tiles |= self.bearing[number] & -(numbers >> number & 1)
        return tiles

    def chance_of_none(self, board: Board, seat: i64, unseen: i64, tiles: i64) -> float:
        """That the seat holds none of `tiles`, for somebody who cannot see `unseen`."""
        chance = 1.0
        at: i64
        for at in range(board.tile_counts[seat]):
            pool = self.possible[seat * TILES + at] & unseen
            if pool & tiles:
                others = size_of(pool & ~tiles) - at
                if others <= 0:
                    return 0.0
                chance *= float(others) / float(size_of(pool) - at)
        return chance

    def chances(self, board: Board, seat: i64, unseen: i64, out: vec[float]) -> None:
        """Write the chance that the seat holds each tile."""
        tile: i64
        at: i64
        for tile in range(TILES):
            out[tile] = 0.0
        for at in range(board.tile_counts[seat]):
            pool = self.possible[seat * TILES + at] & unseen
            share = 1.0 / float(max(size_of(pool) - at, 1))
            for tile in range(TILES):
                out[tile] += (1.0 - out[tile]) * share * float(pool >> tile & 1)

    def _rule_out(self, board: Board, seat: i64, tiles: i64) -> None:
        at: i64
        for at in range(seat * TILES, seat * TILES + board.tile_counts[seat]):
            self.possible[at] &= ~tiles
