"""What a bot is."""

from __future__ import annotations

from typing import ClassVar, Protocol

from bonepile.bots.search.budget import Budget
from bonepile.engine.rng import Rng
from bonepile.errors import IllegalMoveError
from bonepile.game.move import Move
from bonepile.game.view import View, check_view
from bonepile.i18n import Message, msg


class Bot(Protocol):
    """Anything that picks a move from a view."""

    def choose(self, view: View, /) -> Move: ...


class BuiltInBot:
    """Answers a forced move at once, and leaves a real choice to `_decide`."""

    about: ClassVar[Message]
    usual_think: ClassVar[float | None] = None
    most_playouts: ClassVar[int | None] = None

    def __init__(self, rng: Rng, think: float | None, playouts: int | None) -> None:
        self._rng = rng
        self._think = self.usual_think if think is None and playouts is None else think
        self._playouts = min(filter(None, (playouts, self.most_playouts)), default=None)

    def choose(self, view: View) -> Move:
        check_view(view)
        budget = Budget(self._think, self._playouts)
        legal = view.legal_moves()
        if not legal:
            raise IllegalMoveError(
                msg("This seat has no move: it is not on turn."), "not-your-turn"
            )
        return legal[0] if len(legal) == 1 else self._decide(view, budget)

    def _decide(self, view: View, budget: Budget) -> Move:
        raise NotImplementedError
