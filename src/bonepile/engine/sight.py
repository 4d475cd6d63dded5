"""All that one seat has seen of a hand, as plain data."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.board import Board
from bonepile.engine.opening import Opening, hand_sizes, open_board
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import UNKNOWN, set_size


@dataclass(frozen=True, slots=True)
class Sight:
    rules: Rules
    opening: Opening
    seat: int | None
    dealt: tuple[int, ...]
    """The seat's tiles as they were dealt, in rising order."""
    drawn: tuple[tuple[int, int], ...]
    """For each of the seat's draws: how many tiles anybody had drawn before, and the tile."""
    moves: tuple[int, ...]
    shown: tuple[tuple[int, ...], ...] = ()
    """For a sampler only: the tiles that each seat turned up at the end of the hand."""

    def known_deal(self) -> list[int]:
        """The deal, with `UNKNOWN` for every tile that did not come to this seat."""
        rules, setup = self.rules, self.opening.setup
        laid = rules.is_round_game + (len(setup.table) if setup else 0)
        deal = [UNKNOWN] * (set_size(rules.max_pip) - laid)
        sizes = hand_sizes(rules, self.opening)
        if self.seat is not None:
            first = sum(sizes[: self.seat])
            deal[first : first + sizes[self.seat]] = self.dealt
        for earlier_draws, tile in self.drawn:
            deal[sum(sizes) + earlier_draws] = tile
        return deal

    def opening_board(self) -> Board:
        return open_board(self.rules, self.opening, tuple(self.known_deal()))

    def board(self) -> Board:
        """The position now, as this seat knows it."""
        board = self.opening_board()
        board.ledger = []
        for move in self.moves:
            board.apply(move)
        return board
