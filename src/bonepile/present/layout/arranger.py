"""From a view to its layout, at once or move by move."""

from __future__ import annotations

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.move import move_of
from bonepile.game.phrases import quoted
from bonepile.game.tabletop import End, Train
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.present.layout.branches import Branches
from bonepile.present.layout.model import SHAPES, Layout, Shape
from bonepile.present.layout.snake import Snake
from bonepile.present.layout.trains import TrainRows

_Plan = Snake | Branches | TrainRows
"""One hand's tiles. Where they lie depends only on the moves that it has been given."""


class Arranger:
    """Lays out one table again and again, working only on the moves that are new.

    It takes any view in any order, and always gives what `lay_out` would: the same object
    for as long as nothing on the table changes. Keep it to one thread.
    """

    def __init__(self, shape: Shape = "wide") -> None:
        if shape not in SHAPES:
            why = msg("shape must be wide or tall, not {given}.", given=quoted(shape))
            raise RulesError(why, "bad-shape")
        self._shape = shape
        self._start: object = None
        self._moves: tuple[int, ...] = ()
        self._ends: tuple[End, ...] = ()
        self._trains: tuple[Train, ...] = ()
        self._plan: _Plan | None = None
        self._layout: Layout | None = None

    def lay_out(self, view: View) -> Layout:
        sight = view.sight
        setup = sight.opening.setup
        unplayed: tuple[int, ...] = setup.table if setup else ()
        moves = unplayed + sight.moves
        start: object = sight.rules, sight.opening
        plan, layout, known = self._plan, self._layout, len(self._moves)
        if plan is None or start != self._start or moves[:known] != self._moves:
            plan, layout, known = _empty_plan(view.rules, view.engine, self._shape), None, 0
        self._plan = None  # An interrupted update must not leave half a move behind.
        for index in range(known, len(moves)):
            move = move_of(moves[index])
            if halves := move.halves:
                plan.lay(halves[0], halves[1], move.end, index - len(unplayed))
                layout = None
        ends, trains = view.ends, view.trains
        if layout is None or ends != self._ends or trains != self._trains:
            layout = plan.layout(ends, trains)
        self._start = start
        self._moves, self._ends, self._trains = moves, ends, trains
        self._plan, self._layout = plan, layout
        return layout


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
