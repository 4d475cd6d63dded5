"""What the lead, the draws and the passes rule out, tile by tile."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.bits import bit
from bonepile.engine.board import NOBODY, Board, zeros
from bonepile.engine.moves import DRAW, lays_tile
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import (
    DOUBLE_RANK,
    TILE_CODES,
    UNKNOWN,
    first_half,
    is_double,
    is_matador,
    last_half,
    lead_rank,
    tile_set,
    upright,
)

NEVER: Final = 1000
"""A place beyond every deal."""


@final
class Evidence:
    """Which hidden tile can have been at which place of the deal.

    Places run through the hands and then the boneyard, so a seat's later places came to it
    later. A pass rules a tile out of the places that the seat had by then, and a play rules it
    out of those that came after. Each tile is left with one range of places for each seat.
    """

    def __init__(self, sight: Sight, heeds_lacks: bool = True) -> None:
        board = sight.opening_board()
        self.board: Final = board
        """Ends at the present position, as the seat knows it."""
        self.known: Final = board.deal
        size: i64 = len(self.known)
        known = set(sight.known_deal())
        self.hidden: Final = vec[i64](
            [
                tile
                for tile in tile_set(board.max_pip)
                if tile not in known and not board.is_laid(tile)
            ]
        )
        self.dealt_count: Final[i64] = board.next_draw
        self.boneyard: Final[i64] = board.players
        """In `owners`, this marks the places that nobody has drawn."""
        self.owners: Final = vec[i64]([self.boneyard] * size)
        self.earliest: Final = zeros((board.players + 1) * TILE_CODES)
        self.latest: Final = vec[i64]([size] * TILE_CODES)
        self.leader_holds_highest: i64 = NOBODY
        """The leader, if all that is known is that they were dealt the best claim to the lead."""
        place: i64 = 0
        for seat in range(board.players):
            for _ in range(board.tile_counts[seat]):
                self.owners[place] = seat
                place += 1
        if heeds_lacks and sight.opening.lead_by in ("highest", "holder"):
            self._note_lead(sight)
        for move in sight.moves:
            self._note(move, heeds_lacks)
            board.apply(move)
        for holder, shown in enumerate(sight.shown):
            for shown_tile in shown:
                self._rule_out_of_others(holder, shown_tile)

    def allows(self, place: i64, tile: i64) -> bool:
        return self.earliest[self.owners[place] * TILE_CODES + tile] <= place < self.latest[tile]

    def _note_lead(self, sight: Sight) -> None:
        if sight.seat == sight.opening.leader:
            self._rule_out_of_deal(max([lead_rank(tile) for tile in sight.dealt]))
            return
        if self.board.must_lead_double and sight.moves:
            lead: i64 = sight.moves[0] & 255
            if is_double(lead):
                self._rule_out_of_deal(lead_rank(lead))
                return
            self._rule_out_of_deal(DOUBLE_RANK - 1)
        self.leader_holds_highest = self.board.turn

    def _rule_out_of_deal(self, best_rank: i64) -> None:
        seat: i64
        for tile in self.hidden:
            if lead_rank(tile) > best_rank:
                for seat in range(self.board.players):
                    self._rule_out(seat, tile, self.dealt_count)

    def _note(self, move: i64, heeds_lacks: bool) -> None:
        board = self.board
        if lays_tile(move):
            self.latest[upright(move)] = board.next_draw
            self._rule_out_of_others(board.turn, upright(move))
            return
        if heeds_lacks and not board.may_hold_back():
            wanted = board.wanted()
            for tile in self.hidden:
                if _fits(board, tile, wanted) and not board.is_laid(tile):
                    self._rule_out(board.turn, tile, board.next_draw)
        if move == DRAW:
            self.owners[board.next_draw] = board.turn

    def _rule_out_of_others(self, holder: i64, tile: i64) -> None:
        seat: i64
        for seat in range(self.board.players + 1):
            if seat != holder:
                self._rule_out(seat, tile, NEVER)

    def _rule_out(self, seat: i64, tile: i64, before: i64) -> None:
        if self.earliest[seat * TILE_CODES + tile] < before:
            self.earliest[seat * TILE_CODES + tile] = before

    def hidden_places(self) -> list[int]:
        return [place for place in range(len(self.known)) if self.known[place] == UNKNOWN]


def _fits(board: Board, tile: i64, wanted: i64) -> bool:
    halves = bit(first_half(tile)) | bit(last_half(tile))
    return wanted & halves != 0 or is_matador(tile, board.join_sum)
