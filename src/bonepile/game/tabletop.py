"""What lies on the table for all to see."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.engine import ends as packed
from bonepile.engine.bits import positions
from bonepile.engine.feet import NO_FOOT, FootTable
from bonepile.engine.line import LineTable
from bonepile.engine.moves import MEXICAN
from bonepile.engine.table import Table
from bonepile.engine.tiles import last_half
from bonepile.engine.trains import TrainTable
from bonepile.game.move import Move, train_name
from bonepile.game.tile import Tile, oriented_text, tile_of


@dataclass(frozen=True, slots=True)
class End:
    """A place where a tile can go."""

    name: str
    """What follows `@` in a move: the tile with its open half last, or the train."""
    tile: Tile
    number: int
    needs: int | None
    """The half that joins it. None on a Matador blank, which only a matador opens."""
    openings: int
    """How many tiles it takes as it stands: a double's free sides, arms or toes."""
    unopened_arms: int
    count: int
    """What it adds to the count when scoring fives; otherwise 0."""
    is_available: bool
    """Whether the seat on turn may use it: not so for a closed train, or beside an open foot."""


@dataclass(frozen=True, slots=True)
class Train:
    name: str
    owner: int | None
    """A seat, or None for the Mexican train."""
    has_marker: bool
    has_open_double: bool


@dataclass(frozen=True, slots=True)
class Event:
    """A move that was made, as one seat saw it."""

    seat: int
    move: Move
    drawn: Tile | None = None
    """The tile that a draw brought, for the seat that drew it only."""
    points: int = 0
    """What the move scored in fives."""


def _trains_in_play(table: Table) -> list[int]:
    return [*range(table.players), MEXICAN]


def ends_of(table: Table) -> tuple[End, ...]:
    if isinstance(table, TrainTable):
        available = positions(table.open_trains())
        return tuple(
            _end(table, train, train_name(train), is_available=train in available)
            for train in _trains_in_play(table)
        )
    foot = table.foot if isinstance(table, FootTable) else NO_FOOT
    return tuple(
        _end(table, index, oriented_text(table.ends[index]), is_available=foot in (NO_FOOT, index))
        for index in range(table.end_count)
    )


def _end(table: Table, index: int, name: str, *, is_available: bool) -> End:
    end = table.ends[index]
    number = last_half(end)
    needs = table.answer_to(number) if isinstance(table, LineTable) else number
    return End(
        name=name,
        tile=tile_of(end),
        number=number,
        needs=needs if needs <= table.max_pip else None,
        openings=packed.openings(end),
        unopened_arms=packed.unopened_arms(end),
        count=packed.count_of(end) if table.scores_fives else 0,
        is_available=is_available,
    )


def trains_of(table: Table) -> tuple[Train, ...]:
    if not isinstance(table, TrainTable):
        return ()
    doubles = list(table.doubles)[: table.double_count]
    return tuple(
        Train(
            name=train_name(train),
            owner=None if train == MEXICAN else train,
            has_marker=train in positions(table.markers),
            has_open_double=train in doubles,
        )
        for train in _trains_in_play(table)
    )
