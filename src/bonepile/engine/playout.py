"""Hands played at random inside the engine."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.board import BLOCKED, Board, zeros
from bonepile.engine.opening import holder_of_highest, new_board, tiles_to_deal
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.hands import settle

_CHECKSUM_MASK: Final = (1 << 48) - 1


def play_out(board: Board, rng: Rng) -> i64:
    """Finish the hand with uniformly random moves, and return how many were made."""
    made: i64 = 0
    while not board.ending:
        count = board.generate()
        board.apply(board.moves[rng.below(count) if count > 1 else i64(0)])
        made += 1
    return made


class Dealer:
    """Deals first hands at random, again and again, onto one board."""

    def __init__(self, rules: Rules, rng: Rng) -> None:
        self.board = new_board(rules)
        self.rng = rng
        self.tiles = vec[i64](tiles_to_deal(rules, 0))
        self.by_lot: bool = rules.lead == "lot"
        self.must_lead_double: bool = rules.lead == "highest"

    def deal(self) -> Board:
        board = self.board
        self.rng.shuffle_from(self.tiles, 0)
        if self.by_lot:
            leader = self.rng.below(board.players)
        else:
            leader = holder_of_highest(self.tiles, board.players, board.hand_size)
        seat: i64
        for seat in range(board.players):
            board.scores[seat] = 0
        board.start(self.tiles, 0, leader, self.must_lead_double)
        return board


def play_random_hands(rules: Rules, hands: i64, rng: Rng) -> tuple[list[int], int, int, int]:
    """Return each seat's wins, the blocked hands, the moves made and a checksum of the scores."""
    dealer = Dealer(rules, rng)
    wins = zeros(rules.players)
    blocked: i64 = 0
    moves: i64 = 0
    checksum: i64 = 0
    seat: i64
    while hands > 0:
        board = dealer.deal()
        moves += play_out(board, rng)
        winners = settle(board)
        if board.ending == BLOCKED:
            blocked += 1
        for seat in range(board.players):
            wins[seat] += winners >> seat & 1
            checksum = (checksum * 8191 + board.scores[seat] + moves) & _CHECKSUM_MASK
        hands -= 1
    return [int(count) for count in wins], blocked, moves, checksum
