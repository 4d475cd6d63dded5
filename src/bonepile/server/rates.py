"""How often somebody may do something."""

from __future__ import annotations

import time
from collections.abc import Hashable

from bonepile.errors import RefusedError
from bonepile.i18n import Message


class Rate:
    """A token bucket for each caller, which holds `count` and refills in `seconds`."""

    def __init__(
        self, count: int, seconds: float, message: Message | str, code: str = "too-many-requests"
    ) -> None:
        self._count = count
        self._seconds = seconds
        self._refusal = (message, code)
        self._buckets: dict[Hashable, tuple[float, float]] = {}
        self._swept_at = time.monotonic()

    def check(self, caller: Hashable) -> float:
        """How many more the caller may spend. Raises if that is less than one."""
        now = time.monotonic()
        left, then = self._buckets.get(caller, (self._count, now))
        left = min(self._count, left + (now - then) * self._count / self._seconds)
        if left < 1:
            raise RefusedError(*self._refusal)
        return left

    def spend(self, caller: Hashable) -> None:
        now = time.monotonic()
        self._buckets[caller] = (self.check(caller) - 1, now)
        if self._swept_at < (long_ago := now - self._seconds):
            # A bucket that has had time to fill is the same as none.
            self._buckets = {who: at for who, at in self._buckets.items() if at[1] > long_ago}
            self._swept_at = now
