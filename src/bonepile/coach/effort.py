"""How hard the coach may look."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.bots.registry import checked_playouts, checked_think
from bonepile.engine.rules import Rules
from bonepile.engine.tiles import set_size


def fewest_playouts(rules: Rules) -> int:
    """About a millisecond's worth. They are played even past a deadline, as fewer say nothing."""
    tiles = set_size(rules.max_pip)
    return 80_000 // (tiles * tiles)


class Effort(NamedTuple):
    """The work stops at whichever limit comes first."""

    seconds: float | None
    playouts: int | None

    def unless(self, think: object, playouts: object) -> Effort:
        """This effort, unless the caller has set a limit of their own."""
        asked = Effort(checked_think(think), checked_playouts(playouts))
        return self if asked == (None, None) else asked
