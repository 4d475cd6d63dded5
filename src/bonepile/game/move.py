"""A move, as programs see it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal

from bonepile.engine import moves
from bonepile.engine.tiles import first_half, last_half
from bonepile.game.tile import Tile, oriented_text, tile_of

MoveKind = Literal["lead", "play", "draw", "pass", "stop"]

_KINDS: dict[int, MoveKind] = {
    moves.LEAD: "lead",
    moves.ON_END: "play",
    moves.ON_TRAIN: "play",
    moves.DRAW: "draw",
    moves.PASS: "pass",
    moves.STOP: "stop",
}


def train_name(train: int) -> str:
    return "mex" if train == moves.MEXICAN else f"t{train}"


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """One move. `str(move)` is its full notation. Get one from `legal_moves` or `parse_move`."""

    code: int
    kind: MoveKind = field(init=False, compare=False)
    tile: Tile | None = field(init=False, compare=False)
    """The tile that is laid; None for `draw`, `pass` and `stop`."""
    halves: tuple[int, int] | None = field(init=False, compare=False)
    """The tile as it is laid: the touching half, then the outer one."""
    end: str | None = field(init=False, compare=False)
    """The `End.name` that a play goes on, such as `6-4`, `t0` or `mex`."""

    def __post_init__(self) -> None:
        code, settle = self.code, partial(object.__setattr__, self)
        kind, place, lays_tile = moves.kind_of(code), moves.place_of(code), moves.lays_tile(code)
        train = train_name(place) if kind == moves.ON_TRAIN else None
        settle("kind", _KINDS[kind])
        settle("tile", tile_of(code) if lays_tile else None)
        settle("halves", (first_half(code), last_half(code)) if lays_tile else None)
        settle("end", oriented_text(place) if kind == moves.ON_END else train)

    def __str__(self) -> str:
        return move_text(self.code)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[type[Move], tuple[int]]:
        return Move, (self.code,)


move_of = cache(Move)


@cache
def move_text(code: int) -> str:
    move = move_of(code)
    if move.tile is None:
        return move.kind
    return oriented_text(code) if move.end is None else f"{oriented_text(code)}@{move.end}"
