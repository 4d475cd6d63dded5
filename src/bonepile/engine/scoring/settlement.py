"""What a finished hand comes to."""

from typing import Final, final

from bonepile.engine.bits import positions
from bonepile.engine.board import Board, copy_items
from bonepile.engine.scoring.hands import settle
from bonepile.engine.scoring.matches import is_match_over, match_winners


@final
class Settlement:
    """The board is settled and then put back as it was, which costs far less than a copy."""

    def __init__(self, board: Board) -> None:
        scores_in_play, ledger = board.scores[:], board.ledger
        awards: list[tuple[str, int, int]] = []
        board.ledger = awards
        winners = settle(board)
        self.board: Final = board
        self.awards: Final = awards
        """Those of the end of the hand. The board's ledger has those of the play."""
        self.scores: Final[tuple[int, ...]] = tuple(board.scores)
        self.winners: Final = winners
        self.match_winners: Final = (
            positions(match_winners(board, winners)) if is_match_over(board) else None
        )
        """None unless the hand ended the match."""
        copy_items(scores_in_play, board.scores, board.players)
        board.ledger = ledger
