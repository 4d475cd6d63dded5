"""What one seat may know."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bonepile.engine.board import STOPPED, Board
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import lays_tile
from bonepile.engine.opening import copy_board, engine_tile
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.errors import IllegalMoveError, RulesError
from bonepile.game.board_parts import ends_of, event_of, trains_of
from bonepile.game.move import Move, move_of
from bonepile.game.notation.resolving import find_move
from bonepile.game.numbers import check_seat
from bonepile.game.openings import checked_opening, with_setup
from bonepile.game.options import check_rules
from bonepile.game.phrases import quoted
from bonepile.game.reported_moves import after_report, first_sight
from bonepile.game.result import HandResult, Outcome
from bonepile.game.sampling import sampled_hand
from bonepile.game.tabletop import End, Event, Train
from bonepile.game.tile import Tile, tile_of, tiles_of
from bonepile.game.view_dict import event_dict, lasting_dict, position_dict, read_result, read_sight
from bonepile.i18n import msg

if TYPE_CHECKING:
    from bonepile.game.match import Match


@dataclass(frozen=True, repr=False)
class View:
    """A seat's knowledge at one moment. Get one from `Match.view`, or a `from_` method.

    It holds the seat's own tiles and the public moves, and works everything else out from those.
    """

    sight: Sight
    results: tuple[HandResult, ...] = ()
    """One for each finished hand, with the tiles that everybody was left with."""
    outcome: Outcome | None = None
    """How the match ended; None until it has."""

    @classmethod
    def from_moves(
        cls,
        rules: Rules,
        hand: str | Sequence[Tile | str],
        moves: Iterable[Move | str] = (),
        *,
        seat: int = 0,
        leader: int = 0,
        hand_number: int = 0,
        scores: Sequence[int] | None = None,
        lead_by: str | None = None,
    ) -> View:
        """A view with no match behind it, from a seat's hand as dealt and all the moves since.

        The seat's own draws name their tile (`draw=6-4`). `scores` are those before this hand.
        Nobody's leftover tiles are known, so such a view has no result.
        """
        seat = check_seat(check_rules(rules), seat)
        opening = checked_opening(rules, hand_number, leader, scores, lead_by)
        return cls(after_report(first_sight(rules, opening, seat, hand), moves))

    @classmethod
    def from_position(
        cls,
        rules: Rules,
        hand: str | Sequence[Tile | str],
        table: str | Iterable[Move | str],
        counts: Sequence[int],
        seat: int = 0,
        *,
        markers: Iterable[int] = (),
        scores: Sequence[int] | None = None,
        hand_number: int = 0,
        leader: int | None = None,
        blocker: int | None = None,
    ) -> View:
        """The view of a seat on turn that knows no history.

        It holds `hand` now, and each seat as many tiles as `counts` says. `table` is moves in any
        order that connects. `markers` are the seats whose trains have one. `blocker` laid the
        last tile and `leader` the first; either is taken to be the seat before this one.
        """
        opening = checked_opening(check_rules(rules), hand_number, check_seat(rules, seat), scores)
        opening = with_setup(rules, opening, table, counts, markers, leader, blocker)
        return cls(first_sight(rules, opening, opening.leader, hand))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> View:
        """The view whose `to_dict()` that was. `results` may hold only the latest hands."""
        try:
            told = data["outcome"]
            outcome = told and Outcome(told["reason"], tuple(told["winners"]), told["seat"])
            return cls(read_sight(data), tuple(map(read_result, data["results"])), outcome or None)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise RulesError(
                msg("This is not a view's to_dict(): {cause}", cause=repr(error)), "bad-view"
            ) from error

    @property
    def rules(self) -> Rules:
        return self.sight.rules

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        return self.sight.seat

    @property
    def hand_number(self) -> int:
        return self.sight.opening.hand_number

    @property
    def leader(self) -> int:
        """The seat that begins this hand."""
        return self.sight.opening.leader

    @property
    def lead_by(self) -> str:
        """How the leader was found: `highest`, `holder`, `lot`, `winner` or `rotate`."""
        return self.sight.opening.lead_by

    @property
    def engine(self) -> Tile | None:
        """The double that this round starts from; None in the line games."""
        return (
            tile_of(engine_tile(self.rules, self.hand_number)) if self.rules.is_round_game else None
        )

    @property
    def turn(self) -> int | None:
        board = self.board
        return None if board.ending else board.turn

    @property
    def hand(self) -> tuple[Tile, ...]:
        """This seat's tiles, highest first."""
        seat = self.sight.seat
        return () if seat is None else tiles_of(self.board.hand_of(seat))

    @property
    def tile_counts(self) -> tuple[int, ...]:
        return tuple(self.board.tile_counts)

    @property
    def boneyard_count(self) -> int:
        return self.board.boneyard_count()

    @cached_property
    def ends(self) -> tuple[End, ...]:
        return ends_of(self.board)

    @cached_property
    def trains(self) -> tuple[Train, ...]:
        """Each seat's train, then the Mexican; empty in the other games."""
        return trains_of(self.board)

    @property
    def count(self) -> int | None:
        """The sum of the open ends when scoring fives; otherwise None."""
        board = self.board
        return board.count() if isinstance(board, LineBoard) and board.scores_fives else None

    @cached_property
    def history(self) -> tuple[Event, ...]:
        """This hand's moves so far."""
        board = self.sight.opening_board()
        board.ledger = []
        events = []
        for move in self.sight.moves:
            seat, awards = board.turn, len(board.ledger)
            board.apply(move)
            events.append(event_of(seat, move, board, awards))
        return tuple(events)

    @property
    def laid(self) -> tuple[Move, ...]:
        """The move of every tile on the table but an engine, each after the one that it joins."""
        setup = self.sight.opening.setup
        moves = (*(setup.table if setup else ()), *self.sight.moves)
        return tuple([move_of(move) for move in moves if lays_tile(move)])

    @property
    def hand_over(self) -> bool:
        return bool(self.board.ending)

    @property
    def result(self) -> HandResult | None:
        """This hand's result, once it is over."""
        results = self.results
        return results[-1] if results and results[-1].hand_number == self.hand_number else None

    @property
    def scores(self) -> tuple[int, ...]:
        result = self.result
        return result.scores if result else tuple(self.board.scores)

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners if self.outcome else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless this seat is on turn."""
        board = self.board
        return tuple(map(move_of, board.legal())) if board.turn == self.sight.seat else ()

    def parse_move(self, text: Move | str) -> Move:
        """The legal move of this seat that the text means. Raises as `Match.play` does."""
        if not self.hand_over and self.turn != self.seat:
            raise IllegalMoveError(msg("It is not your turn."), "not-your-turn")
        return move_of(find_move(self.board, text))

    def sample(self, seed: int | None = None) -> Match:
        """A match at this point, with the hidden tiles dealt evenly among all deals that fit."""
        from bonepile.game.match import Match  # A match makes views, so that module needs this one.

        return Match.beginning_with(sampled_hand(self.sight, self.result, self.outcome, seed), seed)

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data, with tiles and moves in their text form."""
        results = [result.to_dict() for result in self.results]
        history = {"history": list(map(event_dict, self.history))}
        return lasting_dict(self, results) | position_dict(self, self.legal_moves()) | history

    def follow(self, earlier: View) -> bool:
        """Whether this is a later moment of the same hand as `earlier`, for the same seat.

        If it is one move later, it is filled in from that view, which saves two replays.
        """
        now, then = self.sight, earlier.sight
        if (now.seat, now.dealt, now.opening) != (then.seat, then.dealt, then.opening):
            return False
        if now.moves[: len(then.moves)] != then.moves:
            return False
        if len(now.moves) == len(then.moves) + 1 and "history" not in vars(self):
            before, move = earlier.board, now.moves[-1]
            awards = before.ledger or []
            if now.drawn != then.drawn or self.outcome or earlier.outcome:
                board = self.board
            else:
                board = copy_board(before)
                board.ledger = awards.copy()
                board.apply(move)
            history = (*earlier.history, event_of(before.turn, move, board, len(awards)))
            ends, trains = ends_of(board), trains_of(board)
            vars(self).update(board=board, history=history, ends=ends, trains=trains)
        return True

    def __repr__(self) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.rules.game} for {whose}, after {len(self.sight.moves)} moves>"

    def _repr_svg_(self) -> str:
        """The table and this seat's hand, for a notebook."""
        from bonepile.present.layout import view_svg

        return view_svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.sight, self.results, self.outcome)

    @cached_property
    def board(self) -> Board:
        board = self.sight.board()
        if self.outcome and not board.ending:
            board.ending = STOPPED
        return board


def check_view(given: object) -> None:
    if not isinstance(given, View):
        raise RulesError(
            msg(
                "Expected a view, such as match.view(match.turn), not {given}.", given=quoted(given)
            ),
            "bad-view",
        )
