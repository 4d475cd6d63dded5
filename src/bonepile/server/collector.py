"""When to collect garbage, which holds up every table while it lasts."""

from __future__ import annotations

import gc
import sys

_NEVER = 1_000_000_000
_YOUNG_OBJECTS = 20_000
_MORE_CONNECTIONS = 1.5
_FEW_CONNECTIONS = 200


class Collector:
    """Python would collect every few seconds under load, as each move replaces old objects.

    This waits until the heap has doubled, and new connections do not account for that.
    """

    def __init__(self) -> None:
        self._blocks = 0
        self._connections = 0

    def take_over(self) -> None:
        # What is loaded by now lives for ever, so it need not be looked at again.
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS, gc.get_threshold()[1], _NEVER)
        self._blocks = sys.getallocatedblocks()

    def sweep_young(self) -> None:
        """A move frees what it makes, so Python would let every table's new objects pile up."""
        gc.collect(1)

    def consider(self, connections: int) -> None:
        if sys.getallocatedblocks() > 2 * self._blocks:
            if connections < max(_FEW_CONNECTIONS, _MORE_CONNECTIONS * self._connections):
                gc.collect()
            self._blocks, self._connections = sys.getallocatedblocks(), connections
