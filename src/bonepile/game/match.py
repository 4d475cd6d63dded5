"""A match: its rules, its deals and its moves."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, IllegalMoveError, RecordError, RulesError
from bonepile.game import refusals
from bonepile.game.deal import Deal, read_deal, seeded_deal, shuffled_deal
from bonepile.game.hand import Hand
from bonepile.game.move import Move, move_of
from bonepile.game.notation.resolving import find_move
from bonepile.game.numbers import check_range, check_seat, check_seed
from bonepile.game.options import check_rules
from bonepile.game.record import format as records
from bonepile.game.record.files import read_json, write_json
from bonepile.game.record.notes import Notes
from bonepile.game.result import HandResult, Outcome, read_stop, winners_if_stopped
from bonepile.game.view import View
from bonepile.i18n import msg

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
        self._begin(check_rules(rules), seed, players)
        self._hand = Hand.first(rules, self._deal(0, deal))

    def _begin(self, rules: Rules, seed: int | None, players: Sequence[str] | None) -> None:
        self._rules = rules
        self._seed = seed if type(seed) is int else check_seed(seed)
        self._players = None if players is None else _checked_names(rules, players)
        # Tuples, so that a copy shares them and costs the same however long the match is.
        self._earlier: tuple[Hand, ...] = ()
        self._results: tuple[HandResult, ...] = ()
        self._notes: Mapping[int, Notes] = {}

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._players or tuple(f"Player {seat + 1}" for seat in range(self._rules.players))

    @property
    def hand_number(self) -> int:
        """Which hand or round this is; the first is 0."""
        return self._hand.opening.hand_number

    @property
    def current_hand(self) -> Hand:
        """The hand in play, with every tile. This and `hands` are internal."""
        return self._hand

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (*self._earlier, self._hand)

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the hand is over."""
        board = self._hand.board
        return None if board.ending else board.turn

    @property
    def hand_over(self) -> bool:
        return self._hand.scores_after is not None

    @property
    def is_over(self) -> bool:
        return self._hand.match_winners is not None

    @property
    def scores(self) -> tuple[int, ...]:
        """One number a seat; partners show their side's score."""
        return self._hand.scores_after or tuple(self._hand.board.scores)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match: empty before its end, or if nobody won."""
        return self._hand.match_winners or ()

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended; None until it has."""
        return self._hand.outcome

    @property
    def results(self) -> tuple[HandResult, ...]:
        """One for each hand that was played to its end."""
        finished = len(self._earlier) + self._hand.has_result
        if len(self._results) < finished:
            self._results += tuple([h.result for h in self.hands[len(self._results) : finished]])
        return self._results

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat on turn; empty once the hand is over."""
        return self._hand.legal_moves()

    def parse_move(self, text: Move | str) -> Move:
        """The legal move that the text means. Raises as `play` does, but moves nothing."""
        if self.is_over:
            raise refusals.match_is_over()
        return move_of(find_move(self._hand.board, text))

    def play(self, move: Move | str) -> Move:
        """Make a move for the seat on turn, and return it. A refused move changes nothing."""
        if type(move) is not Move or not self._hand.try_to_apply(move.code):
            move = self.parse_move(move)
            self._hand.apply(move.code)
        return move

    def next_hand(self, deal: Mapping[str, Any] | Deal | None = None) -> None:
        """Deal the next hand or round."""
        if self.is_over:
            raise refusals.match_is_over()
        if not self.hand_over:
            raise IllegalMoveError(msg("This hand is not over yet."), "hand-not-over")
        following = self._hand.followed_by(self._deal(self.hand_number + 1, deal))
        self._earlier += (self._hand,)
        self._hand = following

    def undo(self) -> Move:
        """Take back the last move, across a deal if need be, and return it."""
        if self._hand.stop is not None:
            raise refusals.match_is_over()
        if not self._hand.moves:
            if not self._earlier:
                raise IllegalMoveError(msg("There is no move to take back."), "nothing-to-undo")
            self._earlier, self._hand = self._earlier[:-1], self._earlier[-1]
        last = self._hand.moves[-1]
        self._cut_to(len(self._hand.moves) - 1)
        return move_of(last)

    def resign(self, seat: int) -> None:
        """End the match with a loss for this seat's side. The best of the other sides win."""
        winners = winners_if_stopped(self._rules, self.scores, [check_seat(self._rules, seat)])
        self._stop(read_stop(self._rules, "resigned", winners, seat))

    def end_early(self, winners: Sequence[int] = ()) -> None:
        """End the match as it stands. Nobody wins it, unless `winners` are named."""
        self._stop(read_stop(self._rules, "ended", winners, None))

    def at(self, move_count: int) -> Self:
        """A copy of the match as it stood after that many moves of this hand."""
        twin = self._twin()
        twin._cut_to(check_range("move_count", move_count, 0, len(self._hand.moves), "bad-count"))
        return twin

    def copy(self) -> Self:
        twin = self._twin()
        twin._hand = self._hand.copy()
        return twin

    __copy__ = copy

    def view(self, seat: int | None) -> View:
        """All that a seat may know, and nothing else. None is a spectator."""
        if seat is not None:
            seat = check_seat(self._rules, seat)
        return View(self._hand.seen_by(seat), self.results, self._hand.outcome)

    def to_record(self) -> dict[str, Any]:
        """The match so far as a JSON-ready dict. It names every tile, but not the seed."""
        record = records.write(self._rules, self.players, self.hands, self._notes)
        return record if self._hand.stop is None else record | {"stop": self._hand.stop.to_dict()}

    @classmethod
    def from_record(cls, record: Mapping[str, Any], *, seed: int | None = None) -> Self:
        """Replay a record, checking every move. `seed` fixes the deals that are still to come."""
        replayed = records.read(record)
        *earlier, last = replayed.hands
        match = cls.beginning_with(last, seed, replayed.players)
        match._earlier, match._notes = tuple(earlier), replayed.notes
        if (stop := record.get("stop")) is not None:
            try:
                match._stop(read_stop(match.rules, stop["reason"], stop["winners"], stop["seat"]))
            except (BonepileError, LookupError, TypeError) as error:
                raise RecordError(msg('The record\'s "stop" does not fit its match.')) from error
        return match

    @classmethod
    def beginning_with(
        cls, hand: Hand, seed: int | None = None, players: Sequence[str] | None = None
    ) -> Self:
        """A match that is taken up in this hand, and knows none before it. Internal."""
        match = object.__new__(cls)
        match._begin(hand.rules, seed, players)
        match._hand = hand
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

    def _twin(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def _cut_to(self, move_count: int) -> None:
        self._hand = self._hand.cut_to(move_count)
        self._results = self._results[: len(self._earlier)]

    def _stop(self, outcome: Outcome) -> None:
        if self.is_over:
            raise refusals.match_is_over()
        self._hand = self._hand.stopped(outcome)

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
        raise RulesError(
            msg("The players must be a list of {players} names.", players=rules.players),
            "bad-players",
        )
    return tuple(names)
