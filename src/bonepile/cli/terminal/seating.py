"""Who sits where. A seat's bot is None where a person sits."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.bots import DEFAULT_OPPONENT, bot_name
from bonepile.bots.loading import is_own_bot, read_spec
from bonepile.cli.output import inert
from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted
from bonepile.i18n import msg, plural
from bonepile.present.words import BOT_TITLES
from bonepile.tables.names import all_unlike, one_line
from bonepile.tables.table_state import HUMAN

LONGEST_NAME = 24


def bots_for(
    rules: Rules, seats: Sequence[str] | None, against: str | None, own_seat: int = 0
) -> list[str | None]:
    """With no `seats`, one person sits in `own_seat`."""
    opponent = DEFAULT_OPPONENT if against is None else checked_bot(against)
    named = [occupant(seat) for seat in seats] if seats else [*[opponent] * own_seat, None]
    if len(named) > rules.players:
        raise RulesError(
            msg(
                "There are {seats} seats named, but {players} players.",
                seats=len(named),
                players=rules.players,
            )
        )
    return named + [opponent] * (rules.players - len(named))


def occupant(given: str) -> str | None:
    if given.strip().lower() == HUMAN:
        return None
    try:
        return checked_bot(given)
    except RulesError as error:
        message = msg("A seat is 'human' or a bot. {cause}", cause=error.message)
        raise RulesError(message, error.code) from None


def checked_bot(given: str) -> str:
    """The bot as it is kept in a saved game. Nothing is imported."""
    name, comma, settings = given.strip().partition(",")
    read_spec(given)
    return (name if is_own_bot(given) else bot_name(name)) + comma + settings


def title_of(bot: str) -> str:
    """`Search` for `mine:Search,c=0.5`, and `Master` for `master`."""
    name = read_spec(bot)[0].rpartition(":")[2]
    return name if is_own_bot(bot) else str(BOT_TITLES.get(name, name))


def names_for(bots: Sequence[str | None], given: Sequence[str] | None) -> list[str]:
    waiting = [checked_name(name) for name in given or ()]
    if len(waiting) > bots.count(None):
        raise RulesError(
            plural(
                "--name is given for {names}, but the table has {count} human seat.",
                "--name is given for {names}, but the table has {count} human seats.",
                names=len(waiting),
                count=bots.count(None),
            )
        )
    return all_unlike(title_of(bot) if bot else waiting.pop(0) if waiting else None for bot in bots)


def checked_name(given: str) -> str:
    name = one_line(inert(given)) or ""
    if not 0 < len(name) <= LONGEST_NAME:
        raise RulesError(
            msg(
                "A name has 1 to {most} characters, unlike {given}.",
                most=LONGEST_NAME,
                given=quoted(given),
            )
        )
    return name
