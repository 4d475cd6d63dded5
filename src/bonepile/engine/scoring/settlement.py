"""A finished hand with its points added."""

from typing import Final, final

from bonepile.engine.bits import positions
from bonepile.engine.board import Board
from bonepile.engine.opening import copy_board
from bonepile.engine.scoring.hands import settle
from bonepile.engine.scoring.matches import is_match_over, match_winners


@final
class Settlement:
    def __init__(self, finished: Board) -> None:
        board = copy_board(finished)
        board.ledger = []
        winners = settle(board)
        self.finished: Final = finished
        """As the last move left it. Its ledger has the points of the play."""
        self.board: Final = board
        """Its ledger has the points of the end."""
        self.winners: Final = winners
        self.match_winners: Final = (
            positions(match_winners(board, winners)) if is_match_over(board) else None
        )
        """None unless the hand ended the match."""
