"""What a bot is."""

from __future__ import annotations

from typing import Protocol

from bonepile.engine.rng import Rng
from bonepile.errors import IllegalMoveError
from bonepile.game.move import Move
from bonepile.game.view import View


class Bot(Protocol):
    """Anything that picks a move from a view."""

    def choose(self, view: View, /) -> Move: ...


class BuiltInBot:
    """Answers a forced move at once, and leaves a real choice to `_decide`."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        legal = view.legal_moves()
        if not legal:
            raise IllegalMoveError("This seat has no move: it is not on turn.", "not-your-turn")
        return legal[0] if len(legal) == 1 else self._decide(view, legal)

    def _decide(self, view: View, legal: tuple[Move, ...]) -> Move:
        raise NotImplementedError
