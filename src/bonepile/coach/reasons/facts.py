"""What can be said for certain of a move, from what its seat knows."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.coach.tile_holders import possible_holders
from bonepile.coach.trains import plan_train
from bonepile.engine.board import Board
from bonepile.engine.ends import openings
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import LEAD, kind_of, lays_tile, place_of
from bonepile.engine.opening import copy_board
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.tiles import first_half, is_double, is_matador, last_half, upright, weight
from bonepile.engine.trains import TrainBoard
from bonepile.game.tile import tile_of
from bonepile.game.view import View

_TRAIN_STEPS = 7_000


@dataclass(frozen=True, slots=True)
class Reply:
    """What the opponent who is then on turn might do."""

    seat: int
    fitting: int
    """The unseen tiles that they may hold, and that would fit."""
    scoring: int
    """Those of them that would score."""
    can_draw: bool


@dataclass(frozen=True, slots=True)
class NewEnd:
    """The end that a play makes."""

    number: int
    own: int
    """The mover's tiles that fit it. Matadors count only on a blank."""
    left: int
    """All such tiles that are not on the table."""
    alike: int
    """How many ends there are, if every one now shows this number. Otherwise 0."""


@dataclass(frozen=True, slots=True)
class Facts:
    lays_tile: bool
    scored: int
    is_last_tile: bool
    shed: int
    """What the tile would cost in hand, with any price of 0-0."""
    is_priced_blank: bool
    is_double: bool
    is_matador: bool
    opens_lock: bool
    lifts_marker: bool
    matadors_kept: int
    numbers_kept: int
    pips_kept: int
    plays_kept: int
    """The mover's tiles that fit the table as it then stands."""
    run: int | None
    """The longest run for the mover's own train, with this tile if it goes there."""
    end: NewEnd | None
    reply: Reply | None


def facts_of(view: View, moves: list[int]) -> list[Facts]:
    holders = possible_holders(Sampler(view.sight, Rng(0)))
    return [_facts(view.board, holders, move) for move in moves]


def _facts(before: Board, holders: dict[int, set[int]], move: int) -> Facts:
    seat, total, is_play = before.turn, before.join_sum, lays_tile(move)
    after = copy_board(before)
    after.apply(move)
    kept = after.hand_of(seat)
    own_turn = copy_board(after)
    own_turn.turn = seat
    price = before.double_blank if is_play and not upright(move) else 0
    covers_blank = is_play and kind_of(move) != LEAD and not last_half(place_of(move))
    return Facts(
        lays_tile=is_play,
        scored=after.scores[seat] - before.scores[seat],
        is_last_tile=is_play and not kept,
        shed=weight(move) + price if is_play else 0,
        is_priced_blank=bool(price),
        is_double=is_play and is_double(move) and not is_matador(move, total),
        is_matador=is_play and is_matador(move, total),
        opens_lock=bool(total and covers_blank and last_half(move)),
        lifts_marker=_has_marker(before, seat) and not _has_marker(after, seat),
        matadors_kept=sum(is_matador(tile, total) for tile in kept),
        numbers_kept=len({half for tile in kept for half in tile_of(tile)}),
        pips_kept=after.pips[seat],
        plays_kept=sum(_fits(own_turn, tile) for tile in kept),
        run=_run(after, seat, move) if isinstance(after, TrainBoard) else None,
        end=_new_end(after, move, kept, holders) if is_play and not after.ending else None,
        reply=_reply(after, holders) if _is_opponents_turn(after, seat) else None,
    )


def _fits(board: Board, tile: int) -> bool:
    """Whether the seat on turn could lay the tile, if it held it."""
    halves = 1 << first_half(tile) | 1 << last_half(tile)
    return bool(board.wanted() & halves) or is_matador(tile, board.join_sum)


def _has_marker(board: Board, seat: int) -> bool:
    return isinstance(board, TrainBoard) and bool(board.markers >> seat & 1)


def _is_opponents_turn(board: Board, seat: int) -> bool:
    return (
        not board.ending
        and board.end_count > 0
        and board.side_of(board.turn) != board.side_of(seat)
    )


def _run(after: TrainBoard, seat: int, move: int) -> int | None:
    plan = plan_train(map(tile_of, after.hand_of(seat)), last_half(after.ends[seat]), _TRAIN_STEPS)
    is_on_own_train = lays_tile(move) and place_of(move) == seat
    return len(plan.train) + is_on_own_train if plan.is_exact else None


def _new_end(after: Board, move: int, kept: list[int], holders: dict[int, set[int]]) -> NewEnd:
    number, total = last_half(move), after.join_sum

    def answers(tile: int) -> bool:
        if total and not number:
            return is_matador(tile, total)
        return (total - number if total else number) in tile_of(tile)

    ends = list(after.ends[: after.end_count]) if isinstance(after, LineBoard) else []
    is_alike = kind_of(move) != LEAD and all(last_half(end) == number for end in ends)
    own = sum(map(answers, kept))
    alike = sum(map(openings, ends)) if is_alike else 0
    return NewEnd(number, own, own + sum(map(answers, holders)), alike)


def _reply(after: Board, holders: dict[int, set[int]]) -> Reply:
    seat = after.turn
    fitting = [tile for tile, seats in holders.items() if seat in seats and _fits(after, tile)]
    supposed, trial = copy_board(after), copy_board(after)
    for tile in fitting:
        supposed.reveal(seat, tile)
    scoring = set()
    for move in filter(lays_tile, supposed.legal()):
        trial.copy_from(supposed)
        trial.apply(move)
        if trial.scores[seat] > after.scores[seat]:
            scoring.add(upright(move))
    return Reply(seat, len(fitting), len(scoring), after.can_draw())
