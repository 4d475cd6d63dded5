"""How hard the coach may look."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.bots.registry import _checked_playouts, _checked_think


class Effort(NamedTuple):
    """The work stops at whichever limit comes first."""

    seconds: float | None
    playouts: int | None

    def unless(self, think: object, playouts: object) -> Effort:
        """This usual effort, unless the caller set a limit. Playouts alone are repeatable."""
        asked = Effort(_checked_think(think), _checked_playouts(playouts))
        return self if asked == (None, None) else asked
