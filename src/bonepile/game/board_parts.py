"""From a board's integers to its `End`s, `Train`s and latest `Event`. Compiled."""

from __future__ import annotations

from functools import cache, lru_cache

from bonepile.engine import ends as packed
from bonepile.engine.board import Board
from bonepile.engine.feet import NO_FOOT, FootBoard
from bonepile.engine.line import LineBoard
from bonepile.engine.moves import DRAW, MEXICAN
from bonepile.engine.scoring.hands import finishing_bonus
from bonepile.engine.tiles import UNKNOWN, last_half
from bonepile.engine.trains import TrainBoard
from bonepile.game.move import move_of, train_name
from bonepile.game.result import items_of, points_of
from bonepile.game.tabletop import End, Event, Train
from bonepile.game.tile import oriented_text, tile_of

# Views are made at every move, and a frozen value costs far more to build than to look up.
_remembered = lru_cache(maxsize=16_384)


def event_of(seat: int, move: int, after: Board, earlier_awards: int) -> Event:
    """The move that led to this board, whose ledger had that many awards before."""
    if not after.end_count:
        return Event(seat, move_of(move), gives_lead=True)
    drawn = after.deal[after.next_draw - 1] if move == DRAW else UNKNOWN
    event = _plain_event(seat, move, drawn)
    if len(after.ledger or ()) == earlier_awards and not after.finish:
        return event
    items = items_of(after.rules, (after.ledger or [])[earlier_awards:])
    kind, points = finishing_bonus(after)
    bonus = items_of(after.rules, [(kind, seat, points)] if points else [])
    return Event(seat, event.move, event.drawn, points_of(items, seat), items + bonus)


@_remembered
def _plain_event(seat: int, move: int, drawn: int) -> Event:
    return Event(seat, move_of(move), None if drawn == UNKNOWN else tile_of(drawn))


def _trains_in_play(board: Board) -> list[int]:
    return [*range(board.players), MEXICAN]


def ends_of(board: Board) -> tuple[End, ...]:
    ends, places = board.ends, range(board.end_count)
    if isinstance(board, LineBoard):
        answer, most, counts = board.answer_to, board.max_pip, board.scores_fives
        needs = [half if (half := answer(last_half(ends[at]))) <= most else None for at in places]
        return tuple([_end(ends[at], needs[at], True, counts) for at in places])
    if isinstance(board, TrainBoard):
        usable, trains = board.open_trains(), _trains_in_play(board)
        return tuple(
            [_end(ends[at], last_half(ends[at]), usable >> at & 1, False, at) for at in trains]
        )
    foot = board.foot if isinstance(board, FootBoard) else NO_FOOT
    return tuple([_end(ends[at], last_half(ends[at]), foot in (NO_FOOT, at)) for at in places])


@_remembered
def _end(
    end: int, needs: int | None, is_available: int, counts: bool = False, train: int | None = None
) -> End:
    return End(
        name=oriented_text(end) if train is None else train_name(train),
        tile=tile_of(end),
        number=last_half(end),
        needs=needs,
        openings=packed.openings(end),
        unopened_arms=packed.unopened_arms(end),
        count=packed.count_of(end) if counts else 0,
        is_available=bool(is_available),
    )


def trains_of(board: Board) -> tuple[Train, ...]:
    if not isinstance(board, TrainBoard):
        return ()
    doubles = list(board.doubles)[: board.double_count]
    markers, trains = board.markers, _trains_in_play(board)
    return tuple([_train_of(at, bool(markers >> at & 1), at in doubles) for at in trains])


@cache
def _train_of(train: int, has_marker: bool, has_open_double: bool) -> Train:
    owner = None if train == MEXICAN else train
    return Train(train_name(train), owner, has_marker, has_open_double)
