"""Who sits where. A seat's bot is None where a person sits."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.bots import DEFAULT_OPPONENT, bot_name
from bonepile.cli.output import inert
from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.phrases import counted, quoted

HUMAN = "human"
LONGEST_NAME = 24


def bots_for(rules: Rules, seats: Sequence[str] | None, against: str | None) -> list[str | None]:
    named = [occupant(seat) for seat in seats or [HUMAN]]
    if len(named) > rules.players:
        raise RulesError(f"There are {len(named)} seats named, but {rules.players} players.")
    opponent = DEFAULT_OPPONENT if against is None else bot_name(against)
    return named + [opponent] * (rules.players - len(named))


def occupant(given: str) -> str | None:
    if given.strip().lower() == HUMAN:
        return None
    try:
        return bot_name(given)
    except RulesError as error:
        raise RulesError(f"A seat is '{HUMAN}' or a bot. {error}", error.code) from None


def names_for(bots: Sequence[str | None], given: Sequence[str] | None) -> list[str]:
    waiting = [checked_name(name) for name in given or ()]
    if len(waiting) > bots.count(None):
        seats = counted(bots.count(None), "human seat")
        raise RulesError(f"--name is given for {len(waiting)}, but the table has {seats}.")
    names = []
    for number, bot in enumerate(bots, 1):
        if bot is None:
            names.append(waiting.pop(0) if waiting else f"Player {number}")
        else:
            names.append(bot.capitalize() + f" {number}" * (bots.count(bot) > 1))
    return names


def checked_name(given: str) -> str:
    name = " ".join(inert(given).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise RulesError(f"A name has 1 to {LONGEST_NAME} characters, unlike {quoted(given)}.")
    return name
