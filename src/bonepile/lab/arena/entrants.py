"""The bots of an arena: their names and their budgets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bonepile.bots import Bot
from bonepile.bots.loading import is_own_bot, load_bot, read_spec
from bonepile.bots.registry import checked_playouts, checked_think
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted

SLOWEST_START = 60.0
"""The seconds that an outside bot has to be made, and for a move if it has no `think`."""


@dataclass(frozen=True)
class Entrant:
    label: str
    spec: str
    """As `load_bot` takes it."""
    think: float | None = None
    playouts: int | None = None
    usual_think: float | None = None
    """What a built-in bot takes when it is given no budget."""
    timeout: float | None = None
    """After this many seconds on one move, the bot is taken to hang."""

    def make(self, seed: int) -> Bot:
        return load_bot(self.spec, seed, self.think, self.playouts)

    @property
    def seconds_allowed(self) -> float | None:
        return self.usual_think if self.think is None and self.playouts is None else self.think

    def overran(self, seconds: float) -> bool:
        """A search reads the clock only now and then, so it has a margin."""
        allowed = self.seconds_allowed
        return allowed is not None and seconds > 1.25 * allowed + 0.02


def read_entrants(
    bots: Sequence[str | type], think: float | None, playouts: int | None, timeout: float | None
) -> tuple[Entrant, ...]:
    """Each bot is made once, so that a bad name or parameter is refused before any play."""
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < 2:
        raise RulesError("An arena takes two or more bots.", "bad-entrants")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
        raise RulesError(f"timeout must be 0 or more, not {quoted(timeout)}.", "bad-budget")
    specs = list(map(_spec_of, bots))
    budget = checked_think(think), checked_playouts(playouts)
    entrants = []
    for index, spec in enumerate(specs):
        number = f" #{specs[: index + 1].count(spec)}" if specs.count(spec) > 1 else ""
        entrants.append(_entrant(spec + number, spec, *budget, timeout))
    return tuple(entrants)


def _spec_of(given: object) -> str:
    if isinstance(given, type):
        return f"{given.__module__}:{given.__qualname__}"
    if not isinstance(given, str):
        raise RulesError(f"A bot is a name or a class, not {quoted(given)}.", "unknown-bot")
    return given.strip()


def _entrant(
    label: str, spec: str, think: float | None, playouts: int | None, timeout: float | None
) -> Entrant:
    made = load_bot(spec, 0, think, playouts)
    _, own = read_spec(spec)
    if "think" in own or "playouts" in own:
        think, playouts = checked_think(own.get("think")), own.get("playouts")
    if not is_own_bot(spec):
        return Entrant(label, spec, think, playouts, getattr(made, "usual_think", None))
    if timeout is None:
        timeout = SLOWEST_START if think is None else 5 + 10 * think
    return Entrant(label, spec, think, playouts, timeout=timeout or None)
