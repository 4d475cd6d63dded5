"""The built-in bots by name."""

from __future__ import annotations

from bonepile.bots.base import Bot
from bonepile.bots.baselines import HeavyBot, RandomBot
from bonepile.engine.rng import Rng
from bonepile.errors import RulesError
from bonepile.game.options import check_seed
from bonepile.game.phrases import listed, quoted

BOTS = {
    "random": "Plays any legal move.",
    "heavy": "Plays its heaviest tile.",
}
"""Every built-in bot, with a sentence about it."""

OPPONENTS = ("random", "heavy")
"""The bots that people are offered, weakest first."""

DEFAULT_OPPONENT = "heavy"


def bot_name(given: object) -> str:
    name = given.strip().lower() if isinstance(given, str) else ""
    if name not in BOTS:
        raise RulesError(
            f"There is no bot called {quoted(given)}. The bots are {listed(BOTS, 'and')}.",
            "unknown-bot",
        )
    return name


def bot(
    name: str, seed: int | None = None, think: float | None = None, playouts: int | None = None
) -> Bot:
    """A built-in bot."""
    rng = Rng(check_seed(seed))
    return RandomBot(rng) if bot_name(name) == "random" else HeavyBot(rng)
