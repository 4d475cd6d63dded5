"""Makes a bot from a name on a command line. This imports code, so a server never calls it."""

from __future__ import annotations

import ast
import inspect
import os
import sys
import traceback
from importlib import import_module
from typing import Any

from bonepile.bots.base import Bot
from bonepile.bots.registry import bot, checked_playouts, checked_think
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted
from bonepile.i18n import msg

_BUDGET = ("think", "playouts")
_CONSTANTS = {"true": True, "false": False, "none": None}


def load_bot(
    spec: str, seed: int | None = None, think: float | None = None, playouts: int | None = None
) -> Bot:
    """`master`, `master,think=0.1`, `mine:Search` or `mine:Search,c=0.5`.

    A budget in the spec replaces the one given here. A class is passed `seed`, `think` and
    `playouts` only if it has parameters of those names.
    """
    name, settings = read_spec(spec)
    if settings.keys() & _BUDGET:
        think = checked_think(settings.pop("think", None))
        playouts = checked_playouts(settings.pop("playouts", None))
    if is_own_bot(name):
        return _make(name, {"seed": seed, "think": think, "playouts": playouts}, settings)
    made = bot(name, seed, think, playouts)
    if settings:
        raise RulesError(
            msg(
                "After a built-in bot's name comes think=SECONDS or playouts=N, not {given}.",
                given=quoted(next(iter(settings))),
            ),
            "bad-budget",
        )
    return made


def is_own_bot(spec: str) -> bool:
    return ":" in spec.partition(",")[0]


def read_spec(spec: str) -> tuple[str, dict[str, Any]]:
    """The name and its parameters. Nothing is imported."""
    name, *parts = (part.strip() for part in spec.split(","))
    settings = {}
    for part in parts:
        key, equals, text = (piece.strip() for piece in part.partition("="))
        if not (equals and key.isidentifier()):
            raise RulesError(
                msg(
                    "After a bot's name comes name=value, such as think=0.1, not {given}.",
                    given=quoted(part),
                ),
                "bad-budget",
            )
        settings[key.lower() if key.lower() in _BUDGET else key] = _value(text)
    return name, settings


def describe_failure(error: BaseException) -> str:
    """An exception of somebody's bot on one line, with the place where it was raised."""
    told = f"{type(error).__name__}: {error}"
    places = [
        f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("bonepile", "importlib")
    ]
    return told + "".join(places[-1:])


def _value(text: str) -> object:
    """A number, `true`, `false` or `none`; anything else is text."""
    try:
        return _CONSTANTS[text.lower()] if text.lower() in _CONSTANTS else ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text


def _make(name: str, offered: dict[str, object], settings: dict[str, Any]) -> Bot:
    module, _, attribute = name.partition(":")
    # As with `python -m`, a module in the current folder needs no installing.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        kind = getattr(import_module(module.removesuffix(".py")), attribute)
        # Checked before the call, so that a name from a saved game runs nothing but a bot.
        if callable(getattr(kind, "choose", None)):
            wanted = inspect.signature(kind).parameters
            given = {k: value for k, value in offered.items() if k in wanted and value is not None}
            made: Bot = kind(**given | settings)
            return made
    except (Exception, SystemExit) as error:
        raise RulesError(
            msg("Cannot make the bot {name}: {cause}", name=name, cause=describe_failure(error)),
            "unknown-bot",
        ) from error
    raise RulesError(msg("The bot {name} has no method choose(view).", name=name), "unknown-bot")
