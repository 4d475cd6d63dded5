"""The built-in bots by name."""

from __future__ import annotations

from bonepile.bots.base import Bot, BuiltInBot
from bonepile.bots.baselines import HeavyBot, IsmctsBot, RandomBot
from bonepile.bots.levels import Beginner, Club, Expert, Master
from bonepile.engine.rng import Rng
from bonepile.errors import RulesError
from bonepile.game.numbers import check_seed, whole_number
from bonepile.game.phrases import quoted
from bonepile.i18n import all_of, msg

_LEVELS: dict[str, type[BuiltInBot]] = {
    "beginner": Beginner,
    "club": Club,
    "expert": Expert,
    "master": Master,
}
_KINDS: dict[str, type[BuiltInBot]] = {
    **_LEVELS,
    "random": RandomBot,
    "heavy": HeavyBot,
    "ismcts": IsmctsBot,
}
_LONGEST_THINK = 86_400

BOTS = {name: kind.about for name, kind in _KINDS.items()}
"""Every built-in bot, with a sentence about it."""

OPPONENTS = tuple(_LEVELS)
"""The bots that people are offered, weakest first."""

DEFAULT_OPPONENT = "expert"


def bot_name(given: object) -> str:
    name = given.strip().lower() if isinstance(given, str) else ""
    if name not in BOTS:
        raise RulesError(
            msg(
                "There is no bot called {name}. The bots are {bots}.",
                name=quoted(given),
                bots=all_of(BOTS),
            ),
            "unknown-bot",
        )
    return name


def bot(
    name: str, seed: int | None = None, think: float | None = None, playouts: int | None = None
) -> Bot:
    """A built-in bot: `beginner`, `club`, `expert`, `master`, `random`, `heavy` or `ismcts`.

    A search stops after `think` seconds or `playouts` playouts, whichever comes first. With a
    `seed` and `playouts` alone, a bot's moves are repeatable.
    """
    kind = _KINDS[bot_name(name)]
    return kind(Rng(check_seed(seed)), checked_think(think), checked_playouts(playouts))


def checked_think(given: object) -> float | None:
    if given is None:
        return None
    if isinstance(given, int | float) and given is not True and 0 < given <= _LONGEST_THINK:
        return float(given)
    raise RulesError(
        msg(
            "think must be a number of seconds above 0, up to a day, not {given}.",
            given=quoted(given),
        ),
        "bad-budget",
    )


def checked_playouts(given: object) -> int | None:
    playouts = whole_number(given)
    if given is not None and (playouts is None or playouts < 1):
        raise RulesError(
            msg("playouts must be 1 or more, not {given}.", given=quoted(given)), "bad-budget"
        )
    return playouts
