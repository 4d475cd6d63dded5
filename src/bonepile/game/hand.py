"""One hand of a match: its deal, its moves and the table that they lead to. Compiled."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from bonepile.engine import scoring
from bonepile.engine.bits import positions
from bonepile.engine.moves import DRAW
from bonepile.engine.opening import Opening, choose_leader, copy_board, open_board
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.game.deal import Deal
from bonepile.game.move import Move, move_of
from bonepile.game.result import HandResult, result_of

_MOVES: Final[dict[int, Move]] = {}


@final
class Hand:
    """Never changed once its table has ended, so copies of a match share their finished hands."""

    def __init__(self, rules: Rules, deal: Deal, opening: Opening, moves: list[int]) -> None:
        self.rules = rules
        self.deal = deal
        self.opening = opening
        self.board = open_board(rules, opening, deal.tiles)
        self.moves: list[int] = []
        self.drawers: list[int] = []
        self.scores_after: tuple[int, ...] | None = None
        self.match_winners: tuple[int, ...] | None = None
        """None unless this hand ended the match."""
        self._result: HandResult | None = None
        for move in moves:
            self.apply(move)

    @classmethod
    def first(cls, rules: Rules, deal: Deal) -> Hand:
        leader = choose_leader(rules, 0, deal.tiles, deal.starter)
        return cls(rules, deal, Opening(0, leader, (0,) * rules.players), [])

    def followed_by(self, deal: Deal) -> Hand:
        assert self.scores_after is not None
        number = self.opening.hand_number + 1
        winner = scoring.winning_player(self.board)
        leader = choose_leader(
            self.rules, number, deal.tiles, deal.starter, self.opening.leader, winner
        )
        return Hand(self.rules, deal, Opening(number, leader, self.scores_after), [])

    def cut_to(self, move_count: int) -> Hand:
        return Hand(self.rules, self.deal, self.opening, self.moves[:move_count])

    def legal_moves(self) -> tuple[Move, ...]:
        moves: list[Move] = []
        index: i64
        for index in range(self.board.generate()):
            code: int = self.board.moves[index]
            moves.append(_MOVES.get(code) or _MOVES.setdefault(code, move_of(code)))
        return tuple(moves)

    def try_to_apply(self, move: int) -> bool:
        is_legal = self.board.allows(move)
        if is_legal:
            self.apply(move)
        return is_legal

    def apply(self, move: int) -> None:
        board = self.board
        if move == DRAW:
            self.drawers.append(board.turn)
        self.moves.append(move)
        board.apply(move)
        if board.ending:
            settled = copy_board(board)
            winners = scoring.settle(settled)
            self.scores_after = tuple(settled.scores)
            if scoring.is_match_over(settled):
                self.match_winners = positions(scoring.match_winners(settled, winners))

    @property
    def result(self) -> HandResult:
        if self._result is None:
            self._result = result_of(self.board, self.opening)
        return self._result

    def seen_by(self, seat: int | None) -> Sight:
        boneyard = self.deal.boneyard(self.rules)
        return Sight(
            rules=self.rules,
            opening=self.opening,
            seat=seat,
            dealt=() if seat is None else tuple(sorted(self.deal.hand(self.rules, seat))),
            drawn=tuple([(at, boneyard[at]) for at, by in enumerate(self.drawers) if by == seat]),
            moves=tuple(self.moves),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Hand, (self.rules, self.deal, self.opening, self.moves)
