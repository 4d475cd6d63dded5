"""How long a search may go on."""

import os
import time
from typing import Final, final

from mypy_extensions import i64

from bonepile.engine.board import UNLIMITED

NO_DEADLINE: Final = 1e30

clock: Final = time.process_time if os.environ.get("BONEPILE_CLOCK") == "cpu" else time.perf_counter
"""What `think` is measured by. With CPU time, other programs do not change a bot's strength."""

_SECONDS_BETWEEN_READINGS: Final = 0.00005


@final
class Budget:
    """Runs out with the time or the playouts, whichever goes first. The clock starts at once."""

    def __init__(self, seconds: float | None, playouts: int | None) -> None:
        self.last_reading: float = clock()
        self.deadline: float = NO_DEADLINE if seconds is None else self.last_reading + seconds
        self.playouts: i64 = UNLIMITED if playouts is None else min(playouts, UNLIMITED)
        # Reading the clock can cost as much as a short playout, so it is read every so many.
        self.stride: i64 = 1
        self.until_reading: i64 = 0

    def take_playout(self) -> bool:
        self.playouts -= 1
        self.until_reading -= 1
        if self.until_reading <= 0 and self.deadline != NO_DEADLINE:
            now: float = clock()
            if now >= self.deadline:
                return False
            is_quick = now - self.last_reading < _SECONDS_BETWEEN_READINGS
            self.stride = min(self.stride + 1, 32) if is_quick else (self.stride + 1) // 2
            self.until_reading = self.stride
            self.last_reading = now
        return self.playouts >= 0

    def halfway(self) -> float:
        """The deadline that leaves half of the remaining time."""
        return NO_DEADLINE if self.deadline == NO_DEADLINE else (clock() + self.deadline) / 2


def is_past(deadline: float) -> bool:
    return deadline != NO_DEADLINE and clock() >= deadline
