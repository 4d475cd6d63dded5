"""`End`, `Train` and `Event`: a board's open ends, trains and moves, as programs see them."""

from __future__ import annotations

from dataclasses import dataclass

from bonepile.game.move import Move
from bonepile.game.result import ScoreItem
from bonepile.game.tile import Tile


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
    """What the move scored at once for its maker's side."""
    items: tuple[ScoreItem, ...] = ()
    """All that it earned any side, the bonus for a last tile included."""
    gives_lead: bool = False
    """Whether it is the pass by which a winner lets their partner lead."""
