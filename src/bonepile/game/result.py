"""How a hand ended and where its points came from, and how a match ended."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from bonepile.engine.bits import positions
from bonepile.engine.board import BLOCKED, DEAD_FOOT, NOBODY, OUT, TARGET_REACHED, Board
from bonepile.engine.rules import Rules
from bonepile.engine.scoring import hands
from bonepile.engine.scoring.settlement import Settlement
from bonepile.errors import RulesError
from bonepile.game.numbers import check_seat
from bonepile.game.tile import Tile, tiles_of
from bonepile.i18n import msg

Reason = Literal["out", "blocked", "target", "dead-foot"]
ItemKind = Literal[
    "ends",
    "out",
    "pass-bonus",
    "lead-bonus",
    "overshoot",
    "pips",
    "double-blank",
    "hand",
    "capicua",
    "chuchazo",
    "early-bonus",
    "six-love",
]

_REASONS: dict[int, Reason] = {
    OUT: "out",
    BLOCKED: "blocked",
    TARGET_REACHED: "target",
    DEAD_FOOT: "dead-foot",
}


class ScoreItem(NamedTuple):
    """Points that one side scored for one reason."""

    kind: ItemKind
    side: tuple[int, ...]
    points: int
    """Negative for `six-love`, which wipes a score, and 0 for an `overshoot` of the target."""

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "side": list(self.side), "points": self.points}


@dataclass(frozen=True, slots=True)
class HandResult:
    """The outcome of a hand or round. Whatever needs a winner or a score reads it here."""

    reason: Reason
    winners: tuple[int, ...]
    """The side that went out or won the block, or the seats that added least in the round."""
    tiles_left: tuple[tuple[Tile, ...], ...]
    """By seat, as `pips`, `play_points`, `points` and `scores` are."""
    pips: tuple[int, ...]
    """What each seat's tiles count, with the price of 0-0 in the round games."""
    counted: int
    """The pips that the winners of a line game counted, before any rounding."""
    play_points: tuple[int, ...]
    """Points scored during the hand."""
    points: tuple[int, ...]
    """Points added when the hand ended."""
    scores: tuple[int, ...]
    """The match's scores after it."""
    hand_number: int
    items: tuple[ScoreItem, ...]
    """Every point: those of the play, summed by kind and side, and then those of the end."""
    went_out: tuple[int, ...]
    """The seats that laid all their tiles."""
    winner: int | None
    """In a line game, the one of the `winners` who went out or who won the block."""
    leader: int | None
    blocker: int | None
    """In a line game, who laid the last tile, as `leader` is who laid the first."""
    level: tuple[int, ...]
    """The seats of different sides that a block left level."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "hand_number": self.hand_number,
            "reason": self.reason,
            "winners": list(self.winners),
            "tiles_left": [[str(tile) for tile in hand] for hand in self.tiles_left],
            "pips": list(self.pips),
            "counted": self.counted,
            "play_points": list(self.play_points),
            "points": list(self.points),
            "scores": list(self.scores),
            "items": [item.to_dict() for item in self.items],
            "went_out": list(self.went_out),
            "winner": self.winner,
            "leader": self.leader,
            "blocker": self.blocker,
            "level": list(self.level),
        }


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended: it was `played` to its end, `resigned` or `ended` early."""

    reason: Literal["played", "resigned", "ended"]
    winners: tuple[int, ...]
    """Empty if nobody won."""
    seat: int | None = None
    """Who resigned."""

    def to_dict(self) -> dict[str, Any]:
        return {"reason": self.reason, "winners": list(self.winners), "seat": self.seat}


def result_of(settlement: Settlement) -> HandResult:
    board = settlement.board
    seats = range(board.players)
    in_play = _summed(items_of(board.rules, board.ledger or ()))
    winner = NOBODY if board.is_round_game else hands.winning_player(board)
    return HandResult(
        reason=_REASONS[board.ending],
        winners=positions(settlement.winners),
        tiles_left=tuple([tiles_of(board.hand_of(seat)) for seat in seats]),
        pips=tuple([hands.cost_of_hand(board, seat) for seat in seats]),
        counted=hands.counted_pips(board, winner),
        play_points=tuple([points_of(in_play, seat) for seat in seats]),
        points=tuple([settlement.scores[seat] - board.scores[seat] for seat in seats]),
        scores=settlement.scores,
        hand_number=board.hand_number,
        items=(*in_play, *items_of(board.rules, settlement.awards)),
        went_out=tuple([seat for seat in seats if not board.tile_counts[seat]]),
        winner=_seat(winner),
        leader=_seat(board.leader),
        blocker=_seat(board.blocker),
        level=_level_seats(board),
    )


def leaders(rules: Rules, scores: Sequence[int], resigned: Sequence[int] = ()) -> tuple[int, ...]:
    """The seats with the best score, of the sides on which nobody has resigned."""
    seats = [seat for side in rules.sides if {*side}.isdisjoint(resigned) for seat in side]
    best = (min if rules.is_round_game else max)([scores[seat] for seat in seats], default=None)
    return tuple(sorted(seat for seat in seats if scores[seat] == best))


def winners_if_stopped(
    rules: Rules, scores: Sequence[int], resigned: Sequence[int]
) -> tuple[int, ...]:
    """The leaders. As at a match's natural end, only a round game's can share the win."""
    ahead = leaders(rules, scores, resigned)
    can_share = rules.is_round_game and len(ahead) < rules.players
    return ahead if can_share or ahead in rules.sides else ()


def read_stop(rules: Rules, reason: object, winners: object, seat: object) -> Outcome:
    """The outcome of a match that is resigned or ended early, from a caller's values."""
    if not isinstance(winners, list | tuple):
        raise RulesError(msg("The winners must be a list of seats."), "bad-seat")
    sides = {rules.side_of(check_seat(rules, winner, "winners")) for winner in winners}
    seats = tuple(sorted(seat for side in sides for seat in side))
    if reason == "resigned":
        return Outcome("resigned", seats, check_seat(rules, seat))
    return Outcome("ended", seats)


def items_of(rules: Rules, ledger: Iterable[tuple[str, int, int]]) -> tuple[ScoreItem, ...]:
    side_of = rules.side_of
    return tuple([ScoreItem(cast(ItemKind, kind), side_of(seat), n) for kind, seat, n in ledger])


def points_of(items: Iterable[ScoreItem], seat: int) -> int:
    return sum([item.points for item in items if seat in item.side])


def _summed(items: Iterable[ScoreItem]) -> list[ScoreItem]:
    sums: dict[tuple[ItemKind, tuple[int, ...]], int] = {}
    for kind, side, points in items:
        sums[kind, side] = sums.get((kind, side), 0) + points
    return [ScoreItem(*key, points) for key, points in sums.items() if points]


def _level_seats(board: Board) -> tuple[int, ...]:
    if board.ending != BLOCKED or board.is_round_game:
        return ()
    lightest = hands.lightest_seats(board)
    return positions(lightest) if hands.is_level(board, lightest) else ()


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else seat
