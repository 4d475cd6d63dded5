"""All that one seat has seen of a hand, as plain data."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine.board import Board
from bonepile.engine.opening import Opening, open_board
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

    def known_deal(self) -> list[int]:
        """The deal, with `UNKNOWN` for every tile that did not come to this seat."""
        rules = self.rules
        deal = [UNKNOWN] * (set_size(rules.max_pip) - rules.is_round_game)
        if self.seat is not None:
            deal[self.seat * rules.hand_size : (self.seat + 1) * rules.hand_size] = self.dealt
        for earlier_draws, tile in self.drawn:
            deal[rules.players * rules.hand_size + earlier_draws] = tile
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
