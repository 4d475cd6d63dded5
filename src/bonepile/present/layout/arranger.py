"""From a view to its layout, at once or move by move."""

from __future__ import annotations

from typing import Protocol

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.move import Move, move_of
from bonepile.game.phrases import quoted
from bonepile.game.tabletop import End, Train
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.present.layout.branches import Branches
from bonepile.present.layout.model import SHAPES, Layout, Shape
from bonepile.present.layout.snake import Snake
from bonepile.present.layout.trains import TrainRows


class _Plan(Protocol):
    """One hand's tiles. Where they lie depends only on the moves that it has been given."""

    def lay(self, first: int, second: int, end: str | None, move: int) -> None: ...

    def layout(self, ends: tuple[End, ...], trains: tuple[Train, ...]) -> Layout: ...


class Arranger:
    """Lays out one table again and again, working only on the moves that are new.

    It takes any view in any order, and always gives what `lay_out` would. Keep it to one thread.
    """

    def __init__(self, shape: Shape = "wide") -> None:
        if shape not in SHAPES:
            why = msg("shape must be wide or tall, not {given}.", given=quoted(shape))
            raise RulesError(why, "bad-shape")
        self._shape = shape
        self._start: tuple[Rules, Tile | None, int] | None = None
        self._moves: list[Move] = []
        self._plan: _Plan | None = None

    def lay_out(self, view: View) -> Layout:
        setup = view.sight.opening.setup
        unplayed = setup.table if setup else ()
        moves = list(map(move_of, (*unplayed, *view.sight.moves)))
        start = view.rules, view.engine, len(unplayed)
        plan, known = self._plan, len(self._moves)
        if plan is None or start != self._start or moves[:known] != self._moves:
            plan, known = _empty_plan(view.rules, view.engine, self._shape), 0
        self._plan = None  # An interrupted update must not leave half a move behind.
        for index in range(known, len(moves)):
            if halves := moves[index].halves:
                plan.lay(*halves, moves[index].end, index - len(unplayed))
        self._start, self._moves, self._plan = start, moves, plan
        return plan.layout(view.ends, view.trains)


def lay_out(view: View, shape: Shape = "wide") -> Layout:
    """Where everything lies. Only public facts count, so every seat sees the same table."""
    return Arranger(shape).lay_out(view)


def _empty_plan(rules: Rules, engine: Tile | None, shape: Shape) -> _Plan:
    if rules.family == "trains":
        assert engine is not None
        return TrainRows(rules, shape, engine)
    if rules.family == "feet" or rules.spinners != "none":
        return Branches(rules, shape, engine)
    return Snake(rules, shape)
