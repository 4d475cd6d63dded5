"""How long a search may go on."""

from time import perf_counter
from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.board import UNLIMITED

NO_DEADLINE: Final = 1e30


@final
class Budget:
    """Runs out with the time or the playouts, whichever goes first. The clock starts at once."""

    def __init__(self, seconds: float | None, playouts: int | None) -> None:
        self.deadline: float = NO_DEADLINE if seconds is None else perf_counter() + seconds
        self.playouts: i64 = UNLIMITED if playouts is None else min(playouts, UNLIMITED)

    def take_playout(self) -> bool:
        self.playouts -= 1
        return self.playouts >= 0 and not is_past(self.deadline)

    def halfway(self) -> float:
        return NO_DEADLINE if self.deadline == NO_DEADLINE else (perf_counter() + self.deadline) / 2


def is_past(deadline: float) -> bool:
    return deadline != NO_DEADLINE and perf_counter() >= deadline
