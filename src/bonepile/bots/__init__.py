"""Computer players. Each is given a `View`, and nothing else. Internal: import from `bonepile`."""

from bonepile.bots.base import Bot
from bonepile.bots.registry import BOTS, DEFAULT_OPPONENT, OPPONENTS, bot, bot_name

__all__ = ["BOTS", "DEFAULT_OPPONENT", "OPPONENTS", "Bot", "bot", "bot_name"]
