"""Sharing the workers' time among the bots that have a move to choose."""

from __future__ import annotations

import time
from collections import deque

from bonepile.bots import Bot, bot
from bonepile.bots.base import BuiltInBot
from bonepile.game.view import View
from bonepile.server.settings import DEFAULT_PACE
from bonepile.server.workers.pool import Pool

FULL_THOUGHT = 1.0
"""Seconds that are enough for any level."""
LEAST_THOUGHT = 0.001
_OVERRUN = 1.2
"""A search takes up to this much longer than it was given."""
_HEADROOM = 3
"""Bots that share a worker keep it busy for a third of the time at most. People need the rest."""
_CROWD = 10
"""With this many bots to a worker they get half that, since their moves load the server too."""


def thought_for(seconds_left: float, others: float) -> float | None:
    """How long a bot may think while `others` bots share its worker. None means its usual time."""
    headroom = _HEADROOM * (1 + others / _CROWD)
    share = seconds_left / _OVERRUN / (1 + headroom * others)
    return None if share >= FULL_THOUGHT else max(share, LEAST_THOUGHT)


class BotScheduler:
    def __init__(self, pool: Pool, pace: float) -> None:
        self._pool = pool
        self._pace = pace
        self._turn_ends: deque[float] = deque()

    async def choose(self, name: str, view: View) -> str:
        """The worker is sent the seat's view, and nothing else of the match."""
        now = time.monotonic()
        due = now + (self._pace or DEFAULT_PACE)
        self._turn_ends.append(now + self._pace)
        async with self._pool.turn():
            think = thought_for(due - time.monotonic(), self._others_per_worker())
            return str(await self._pool.call(choose_move, name, view, think))

    def _others_per_worker(self) -> float:
        """A bot that has chosen and is waiting out the pace counts too, as it will soon be back."""
        while self._turn_ends and self._turn_ends[0] <= time.monotonic():
            self._turn_ends.popleft()
        workers = self._pool.size
        return max(self._pool.waiting, len(self._turn_ends) - workers) / workers


def choose_move(name: str, view: View, think: float | None) -> str:
    return str(hurried_bot(name, think).choose(view))


def hurried_bot(name: str, think: float | None) -> Bot:
    """`think` can shorten a level's thought, but never lengthens it."""
    unhurried = bot(name)
    usual = unhurried.usual_think if isinstance(unhurried, BuiltInBot) else None
    return bot(name, think=think) if think and usual and think < usual else unhurried
