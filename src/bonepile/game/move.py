"""A move, as programs see it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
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

    @property
    def kind(self) -> MoveKind:
        return _KINDS[moves.kind_of(self.code)]

    @property
    def tile(self) -> Tile | None:
        """The tile that is laid; None for `draw`, `pass` and `stop`."""
        return tile_of(self.code) if moves.lays_tile(self.code) else None

    @property
    def halves(self) -> tuple[int, int] | None:
        """The tile as it is laid: the touching half, then the outer one."""
        if not moves.lays_tile(self.code):
            return None
        return first_half(self.code), last_half(self.code)

    @property
    def end(self) -> str | None:
        """The `End.name` that a play goes on, such as `6-4`, `t0` or `mex`."""
        kind, place = moves.kind_of(self.code), moves.place_of(self.code)
        if kind == moves.ON_END:
            return oriented_text(place)
        return train_name(place) if kind == moves.ON_TRAIN else None

    def __str__(self) -> str:
        return move_text(self.code)

    def __repr__(self) -> str:
        return f"<Move {self}>"


move_of = cache(Move)


@cache
def move_text(code: int) -> str:
    move = move_of(code)
    if move.tile is None:
        return move.kind
    return oriented_text(code) if move.end is None else f"{oriented_text(code)}@{move.end}"
