"""One hand of a match: its deal, its moves and the board that they lead to. Compiled."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from bonepile.engine.board import STOPPED
from bonepile.engine.moves import DRAW
from bonepile.engine.opening import Opening, first_opening, next_lead_by, next_opening, open_board
from bonepile.engine.rules import Rules
from bonepile.engine.scoring.settlement import Settlement
from bonepile.engine.sight import Sight
from bonepile.game.deal import Deal
from bonepile.game.move import Move, move_of
from bonepile.game.result import HandResult, Outcome, result_of

_MOVES: Final[dict[int, Move]] = {}


@final
class Hand:
    """Never changed once it is over, so copies of a match share their finished hands."""

    def __init__(
        self,
        rules: Rules,
        deal: Deal,
        opening: Opening,
        moves: list[int],
        stop: Outcome | None = None,
    ) -> None:
        """`stop` is the outcome of a match that was resigned or ended after these moves."""
        self.rules = rules
        self.deal = deal
        self.opening = opening
        self.board = open_board(rules, opening, deal.tiles)
        self.board.ledger = []
        self.moves: list[int] = []
        self.drawers: list[int] = []
        self.scores_after: tuple[int, ...] | None = None
        self.match_winners: tuple[int, ...] | None = None
        """None unless the match ended in this hand."""
        self.stop = stop
        self._settlement: Settlement | None = None
        self._result: HandResult | None = None
        for move in moves:
            self.apply(move)
        if stop is not None:
            self.match_winners = stop.winners
            if not self.board.ending:
                self.board.ending = STOPPED
                self.scores_after = tuple(self.board.scores)

    @classmethod
    def first(cls, rules: Rules, deal: Deal) -> Hand:
        return cls(rules, deal, first_opening(rules, deal.tiles, deal.starter), [])

    @property
    def is_first(self) -> bool:
        """Whether a match that was dealt these tiles would begin just so."""
        if self.opening.setup is not None:
            return False
        return self.opening == first_opening(self.rules, self.deal.tiles, self.deal.starter)

    def followed_by(self, deal: Deal) -> Hand:
        assert self._settlement is not None
        opening = next_opening(self._settlement, self.opening, deal.tiles, deal.starter)
        return Hand(self.rules, deal, opening, [])

    def next_lead_by(self) -> str:
        assert self._settlement is not None
        return next_lead_by(self._settlement)

    def cut_to(self, move_count: int) -> Hand:
        return Hand(self.rules, self.deal, self.opening, self.moves[:move_count])

    def copy(self) -> Hand:
        return self if self.board.ending else self.cut_to(len(self.moves))

    def stopped(self, outcome: Outcome) -> Hand:
        return Hand(self.rules, self.deal, self.opening, self.moves, outcome)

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
            self._settlement = settlement = Settlement(board)
            self.scores_after = settlement.scores
            self.match_winners = settlement.match_winners

    @property
    def has_result(self) -> bool:
        """Whether the hand was played to its end."""
        return self._settlement is not None

    @property
    def result(self) -> HandResult:
        if self._result is None:
            assert self._settlement is not None
            self._result = result_of(self._settlement)
        return self._result

    @property
    def outcome(self) -> Outcome | None:
        """The match's, if it ended in this hand."""
        if self.stop is not None or self.match_winners is None:
            return self.stop
        return Outcome("played", self.match_winners)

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
        return Hand, (self.rules, self.deal, self.opening, self.moves, self.stop)
