"""A match: its rules, its deals and its moves."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

from bonepile.engine.rules import Rules
from bonepile.errors import IllegalMoveError, RulesError
from bonepile.game import refusals
from bonepile.game.deal import Deal, read_deal, seeded_deal, shuffled_deal
from bonepile.game.hand import Hand
from bonepile.game.move import Move, move_of
from bonepile.game.notation.resolving import find_move
from bonepile.game.numbers import check_seat, check_seed
from bonepile.game.options import check_rules
from bonepile.game.record import format as records
from bonepile.game.record.files import read_json, write_json
from bonepile.game.result import HandResult
from bonepile.game.view import View

_KEY_BYTES = 32


class Match:
    """A match in progress, with every tile known. Give players a `view`, never the match.

    `seed` fixes all its deals; without one they come from the operating system's randomness.
    `deal` fixes the first: `{"hands": [["6-6", ...], ...], "boneyard": [...], "starter": 0}`.
    `players` are the names that its record gives.
    """

    def __init__(
        self,
        rules: Rules,
        seed: int | None = None,
        deal: Mapping[str, Any] | Deal | None = None,
        *,
        players: Sequence[str] | None = None,
    ) -> None:
        self._rules = check_rules(rules)
        self._seed = seed if type(seed) is int else check_seed(seed)
        self._players = None if players is None else _checked_names(rules, players)
        self.earlier_hands: list[Hand] = []
        self.current_hand = Hand.first(rules, self._deal(0, deal))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._players or tuple(f"Player {seat + 1}" for seat in range(self._rules.players))

    @property
    def hand_number(self) -> int:
        """Which hand or round this is; the first is 0."""
        return len(self.earlier_hands)

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the hand is over."""
        board = self.current_hand.board
        return None if board.ending else board.turn

    @property
    def hand_over(self) -> bool:
        return self.current_hand.scores_after is not None

    @property
    def is_over(self) -> bool:
        return self.current_hand.match_winners is not None

    @property
    def scores(self) -> tuple[int, ...]:
        """One number a seat; partners show their side's score."""
        return self.current_hand.scores_after or tuple(self.current_hand.board.scores)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match: empty before its end, or if nobody won."""
        return self.current_hand.match_winners or ()

    @property
    def results(self) -> tuple[HandResult, ...]:
        """One for each finished hand."""
        finished = (
            [*self.earlier_hands, self.current_hand] if self.hand_over else self.earlier_hands
        )
        return tuple([hand.result for hand in finished])

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat on turn; empty once the hand is over."""
        return self.current_hand.legal_moves()

    def parse_move(self, text: Move | str) -> Move:
        """The legal move that the text means. Raises as `play` does, but moves nothing."""
        if self.is_over:
            raise refusals.match_is_over()
        return move_of(find_move(self.current_hand.board, text))

    def play(self, move: Move | str) -> Move:
        """Make a move for the seat on turn, and return it. A refused move changes nothing."""
        if type(move) is not Move or not self.current_hand.try_to_apply(move.code):
            move = self.parse_move(move)
            self.current_hand.apply(move.code)
        return move

    def next_hand(self, deal: Mapping[str, Any] | Deal | None = None) -> None:
        """Deal the next hand or round."""
        if self.is_over:
            raise refusals.match_is_over()
        if not self.hand_over:
            raise IllegalMoveError("This hand is not over yet.", "hand-not-over")
        following = self.current_hand.followed_by(self._deal(self.hand_number + 1, deal))
        self.earlier_hands.append(self.current_hand)
        self.current_hand = following

    def undo(self) -> Move:
        """Take back the last move, across a deal if need be, and return it."""
        if not self.current_hand.moves:
            if not self.earlier_hands:
                raise IllegalMoveError("There is no move to take back.", "nothing-to-undo")
            self.current_hand = self.earlier_hands.pop()
        last = self.current_hand.moves[-1]
        self.current_hand = self.current_hand.cut_to(len(self.current_hand.moves) - 1)
        return move_of(last)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.earlier_hands = list(self.earlier_hands)
        twin.current_hand = self.current_hand.cut_to(len(self.current_hand.moves))
        return twin

    __copy__ = copy

    def view(self, seat: int | None) -> View:
        """All that a seat may know, and nothing else. None is a spectator."""
        if seat is not None:
            seat = check_seat(self._rules, seat)
        return View(self.current_hand.seen_by(seat), self.results, self.current_hand.match_winners)

    def to_record(self) -> dict[str, Any]:
        """The match so far as a JSON-ready dict. It names every tile, but not the seed."""
        return records.write(self._rules, self.players, [*self.earlier_hands, self.current_hand])

    @classmethod
    def from_record(cls, record: Mapping[str, Any], *, seed: int | None = None) -> Self:
        """Replay a record, checking every move. `seed` fixes the deals that are still to come."""
        replayed = records.read(record)
        *earlier, last = replayed.hands
        match = cls(replayed.rules, seed, replayed.hands[0].deal, players=replayed.players)
        match.earlier_hands, match.current_hand = earlier, last
        return match

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file. A failure leaves any earlier file whole."""
        write_json(path, self.to_record())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, seed: int | None = None) -> Self:
        """`from_record` for a file, in UTF-8 or UTF-16."""
        return cls.from_record(read_json(path), seed=seed)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"hand {self.hand_number}, turn {self.turn}"
        return f"<Match of {self._rules.game}: {state}, scores {self.scores}>"

    def _repr_svg_(self) -> str:
        """The table and every hand, for a notebook."""
        from bonepile.present.layout import match_svg

        return match_svg(self)

    def _deal(self, hand_number: int, given: object) -> Deal:
        if isinstance(given, Deal):
            return given
        if given is not None:
            return read_deal(self._rules, hand_number, given)
        if self._seed is None:
            return shuffled_deal(self._rules, hand_number, os.urandom(_KEY_BYTES))
        return seeded_deal(self._rules, hand_number, self._seed)


def _checked_names(rules: Rules, names: object) -> tuple[str, ...]:
    if not records.are_names(names, rules):
        raise RulesError(f"players must be a list of {rules.players} names.", "bad-players")
    return tuple(names)
