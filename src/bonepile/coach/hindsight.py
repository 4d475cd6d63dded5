"""A hand with every tile in the hands face up. This measures luck, and never grades a move."""

from __future__ import annotations

from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.situation import Situation
from bonepile.bots.search.budget import Budget
from bonepile.coach.effort import fewest_playouts
from bonepile.coach.prospects import Prospect, Stakes, ending_of
from bonepile.engine.rng import Rng
from bonepile.engine.scoring.hands import settle
from bonepile.game.hand import Hand

_LOOSENESS = 1.0


class Hindsight:
    """Follows a hand. Playouts shuffle the boneyard, so a draw's effect averages exactly zero."""

    def __init__(self, hand: Hand, rng: Rng) -> None:
        self._rng = rng
        self._policy = policy_for(hand.rules)
        self._stakes = Stakes(hand.rules, hand.opening)
        self._present, self._playout = Situation(hand.rules), Situation(hand.rules)
        self._present.begin(hand.cut_to(0).board)

    def apply(self, move: int) -> None:
        self._present.apply(move)

    def prospects(self, budget: Budget, first: int | None = None) -> tuple[Prospect, ...]:
        """Each seat's, if sensible players go on from here, beginning with any `first` move."""
        playout, board, rng = self._playout, self._playout.board, self._rng
        deal = self._present.board.deal[:]
        endings = []
        while True:
            playout.copy_from(self._present)
            rng.shuffle_from(deal, board.next_draw)
            board.deal = deal
            if first is not None:
                playout.apply(first)
            while not board.ending:
                playout.apply(self._policy.sampled_move(playout, rng, _LOOSENESS))
            settle(board)
            endings.append(ending_of(board))
            is_enough = not budget.take_playout() and len(endings) >= fewest_playouts(board.rules)
            if is_enough or self._present.board.ending:
                return self._stakes.mean(endings)
