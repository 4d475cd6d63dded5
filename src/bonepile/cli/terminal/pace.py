"""How long a bot appears to think."""

from __future__ import annotations

import time

from bonepile.bots import Bot
from bonepile.bots.loading import describe_failure
from bonepile.errors import BonepileError
from bonepile.game.move import Move
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.tables.due import QUICK_PACE, plainly_forced


class Pace:
    """Gives forced and chosen moves the same time, as a quick one would tell of the bot's hand."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def move_of(self, bot: Bot, view: View) -> Move:
        start = time.monotonic()
        move = _choice_of(bot, view)
        spent = time.monotonic() - start
        if not self._seconds:
            return move
        if plainly_forced(view):
            allowed = self._seconds * QUICK_PACE
        else:
            # A bot that needs longer sets the pace from then on.
            allowed = self._seconds = max(self._seconds, spent)
        time.sleep(max(allowed - spent, 0))
        return move


def _choice_of(bot: Bot, view: View) -> Move:
    """Somebody's own bot may fail, or answer with text or with a move that cannot be made."""
    try:
        return view.parse_move(bot.choose(view))
    except Exception as error:
        name, cause = type(bot).__name__, describe_failure(error)
        message = msg("The bot {name} could not move. {cause}", name=name, cause=cause)
        raise BonepileError(message, "bot-failed") from error
