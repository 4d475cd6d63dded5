"""The bots of an arena: their names, their seats, and how each is made."""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from bonepile.bots import Bot, bot, bot_name
from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.phrases import quoted, span


@dataclass(frozen=True)
class Entrant:
    label: str
    name: str
    """A built-in bot, or `module:Class`."""
    think: float | None = None
    playouts: int | None = None

    def make(self, seed: int) -> Bot:
        if ":" not in self.name:
            return bot(self.name, seed, self.think, self.playouts)
        maker = _find_class(self.name)
        offered = {"seed": seed, "think": self.think, "playouts": self.playouts}
        wanted = inspect.signature(maker).parameters
        made: Bot = maker(
            **{key: value for key, value in offered.items() if key in wanted and value is not None}
        )
        return made


def read_entrants(
    specs: Sequence[str], think: float | None, playouts: int | None
) -> tuple[Entrant, ...]:
    """Read `NAME`, `NAME,think=0.1` or `NAME,playouts=500`, and check that each can be made."""
    specs = [spec.strip() for spec in specs]
    entrants = []
    for index, spec in enumerate(specs):
        entrant = _read_entrant(spec, think, playouts)
        if specs.count(spec) > 1:
            entrant = replace(entrant, label=f"{entrant.label} #{specs[: index + 1].count(spec)}")
        _check_can_play(entrant)
        entrants.append(entrant)
    return tuple(entrants)


def seatings(rules: Rules, entrants: int) -> list[tuple[int, ...]]:
    """Each seat's entrant, for every game of one deal. The last entrant fills any spare seats."""
    if rules.teams and entrants == 2:
        return [(0, 1, 0, 1), (1, 0, 1, 0)]
    if not 2 <= entrants <= rules.players or (rules.teams and entrants != 4):
        accepted = "2 or 4" if rules.teams else span(2, rules.players)
        raise RulesError(
            f"A table of {rules.players} takes {accepted} bots, not {entrants}.", "bad-entrants"
        )
    first = [min(seat, entrants - 1) for seat in range(rules.players)]
    return [tuple(first[-shift:] + first[:-shift]) for shift in range(rules.players)]


def _read_entrant(spec: str, think: float | None, playouts: int | None) -> Entrant:
    name, *settings = (part.strip() for part in spec.split(","))
    if settings:
        think = playouts = None
    for setting in settings:
        key, _, value = (part.strip() for part in setting.lower().partition("="))
        try:
            if key not in ("think", "playouts"):
                raise ValueError(key)
            think = float(value) if key == "think" else think
            playouts = int(value) if key == "playouts" else playouts
        except ValueError:
            raise RulesError(
                f"After a bot's name comes think=SECONDS or playouts=N, not {quoted(setting)}.",
                "bad-budget",
            ) from None
    return Entrant(spec, name if ":" in name else bot_name(name), think, playouts)


def _find_class(name: str) -> Any:
    module, _, attribute = name.partition(":")
    # As with `python -m`, a module in the current folder needs no installing.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return getattr(import_module(module), attribute)


def _check_can_play(entrant: Entrant) -> None:
    try:
        made = entrant.make(0)
    except RulesError:
        raise
    except (Exception, SystemExit) as error:
        raise RulesError(
            f"Cannot make the bot {entrant.name}: {type(error).__name__}: {error}", "unknown-bot"
        ) from error
    if not callable(getattr(made, "choose", None)):
        raise RulesError(f"The bot {entrant.name} has no method choose(view).", "unknown-bot")
