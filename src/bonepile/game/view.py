"""What one seat may know."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bonepile.engine.board import Board
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import DRAW
from bonepile.engine.opening import engine_tile
from bonepile.engine.rules import Rules
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import UNKNOWN
from bonepile.errors import IllegalMoveError, RulesError
from bonepile.game.move import Move, move_of, move_text
from bonepile.game.notation.resolving import find_move
from bonepile.game.phrases import quoted
from bonepile.game.report import sight_from_report
from bonepile.game.result import HandResult
from bonepile.game.tabletop import End, Event, Train, ends_of, event_of, trains_of
from bonepile.game.tile import Tile, tile_of, tiles_of


@dataclass(frozen=True, repr=False)
class View:
    """A seat's knowledge at one moment. Get one from `Match.view` or `View.from_moves`.

    It holds the seat's own tiles and the public moves, and works everything else out from those.
    """

    sight: Sight
    results: tuple[HandResult, ...] = ()
    """One for each finished hand, with the tiles that everybody was left with."""
    match_winners: tuple[int, ...] | None = None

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
    ) -> View:
        """A view with no match behind it, from a seat's hand as dealt and all the moves since.

        The seat's own draws name their tile (`draw=6-4`). `scores` are those before this hand.
        Nobody's leftover tiles are known, so such a view has no result.
        """
        return cls(sight_from_report(rules, hand, moves, seat, leader, hand_number, scores))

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
        return () if self.seat is None else tiles_of(self.board.hand_of(self.seat))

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
        events = []
        for move in self.sight.moves:
            seat = board.turn
            score = board.scores[seat]
            drawn = board.deal[board.next_draw] if move == DRAW else UNKNOWN
            board.apply(move)
            events.append(event_of(seat, move, drawn, board.scores[seat] - score))
        return tuple(events)

    @property
    def hand_over(self) -> bool:
        return bool(self.board.ending)

    @property
    def result(self) -> HandResult | None:
        """This hand's result, once it is over."""
        return self.results[-1] if len(self.results) > self.hand_number else None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.result.scores if self.result else tuple(self.board.scores)

    @property
    def is_over(self) -> bool:
        return self.match_winners is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.match_winners or ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless this seat is on turn."""
        return tuple(map(move_of, self.board.legal())) if self.board.turn == self.seat else ()

    def parse_move(self, text: Move | str) -> Move:
        """The legal move of this seat that the text means. Raises as `Match.play` does."""
        if not self.hand_over and self.turn != self.seat:
            raise IllegalMoveError("It is not your turn.", "not-your-turn")
        return move_of(find_move(self.board, text))

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready data, with tiles and moves in their text form."""
        return self.lasting_dict() | self.position_dict() | {"history": self.history_list()}

    def lasting_dict(self) -> dict[str, Any]:
        """What changes only when a hand is dealt or ends."""
        return {
            "game": self.rules.game,
            "rules": self.rules.options,
            "seat": self.seat,
            "hand_number": self.hand_number,
            "leader": self.leader,
            "engine": _text(self.engine),
            "result": self.result.to_dict() if self.result else None,
            "results": [result.to_dict() for result in self.results],
        }

    def position_dict(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "hand": [str(tile) for tile in self.hand],
            "legal_moves": [str(move) for move in self.legal_moves()],
            "tile_counts": list(self.tile_counts),
            "boneyard_count": self.boneyard_count,
            "ends": [_end_dict(end) for end in self.ends],
            "trains": [_train_dict(train) for train in self.trains],
            "count": self.count,
            "scores": list(self.scores),
            "hand_over": self.hand_over,
            "is_over": self.is_over,
            "winners": list(self.winners),
        }

    def history_list(self, start: int = 0) -> list[dict[str, Any]]:
        return [_event_dict(event) for event in self.history[start:]]

    def follow(self, earlier: View) -> bool:
        """Whether this carries on from a view of the same seat and match.

        If it does so by one move, its history is that view's and one event, and needs no replay.
        """
        now, then = self.sight, earlier.sight
        if now.opening != then.opening or now.moves[: len(then.moves)] != then.moves:
            return False
        if len(now.moves) == len(then.moves) + 1:
            before, after, move = earlier.board, self.board, now.moves[-1]
            seat = before.turn
            drawn = after.deal[before.next_draw] if move == DRAW else UNKNOWN
            event = event_of(seat, move, drawn, after.scores[seat] - before.scores[seat])
            vars(self)["history"] = (*earlier.history, event)
        return True

    def __repr__(self) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {self.rules.game} for {whose}, after {len(self.sight.moves)} moves>"

    def _repr_svg_(self) -> str:
        """The table and this seat's hand, for a notebook."""
        from bonepile.present.layout import view_svg

        return view_svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self.sight, self.results, self.match_winners)

    @cached_property
    def board(self) -> Board:
        return self.sight.board()


def _text(tile: Tile | None) -> str | None:
    return None if tile is None else str(tile)


def _end_dict(end: End) -> dict[str, Any]:
    return {
        "name": end.name,
        "tile": str(end.tile),
        "number": end.number,
        "needs": end.needs,
        "openings": end.openings,
        "unopened_arms": end.unopened_arms,
        "count": end.count,
        "is_available": end.is_available,
    }


def _train_dict(train: Train) -> dict[str, Any]:
    return {
        "name": train.name,
        "owner": train.owner,
        "has_marker": train.has_marker,
        "has_open_double": train.has_open_double,
    }


def _event_dict(event: Event) -> dict[str, Any]:
    written: dict[str, Any] = {"seat": event.seat, "move": move_text(event.move.code)}
    if event.drawn:
        written["drawn"] = str(event.drawn)
    if event.points:
        written["points"] = event.points
    return written


def check_view(given: object) -> None:
    if not isinstance(given, View):
        raise RulesError(
            f"Expected a view, such as match.view(match.turn), not {quoted(given)}.", "bad-view"
        )
