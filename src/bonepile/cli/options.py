"""The options that mean the same in every command."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bonepile.engine.rules import Rules
from bonepile.errors import RulesError
from bonepile.game.options import parse_options, rules_from
from bonepile.game.phrases import quoted

_LONGEST_TIME = 60


def whole(given: str) -> int:
    """A parser for an option, whose refusal repeats what was typed."""
    try:
        return int(given)
    except ValueError:
        raise typer.BadParameter(f"it must be a whole number, not {quoted(given)}.") from None


def seconds_in(given: str | float) -> float:
    """A parser for an option that is a short time."""
    with suppress(ValueError):
        if 0 <= float(given) <= _LONGEST_TIME:
            return float(given)
    raise typer.BadParameter(f"it must be 0 to {_LONGEST_TIME} seconds, not {quoted(given)}.")


Players = Annotated[
    int | None, typer.Option("--players", metavar="N", parser=whole, help="How many play.")
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="A house rule; repeat for more. 'bonepile rules GAME' lists them.",
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", parser=whole, help="The same seed gives the same deals."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="BONEPILE_DATA",
        help="The folder where games are kept, in place of your user data folder.",
    ),
]


def chosen_rules(game: str, players: int | None, house_rules: list[str] | None) -> Rules:
    """The rules that GAME, `--players` and `--rule` come to."""
    options = parse_options(house_rules or ())
    if players is not None and options.setdefault("players", players) != players:
        raise RulesError("--players and --rule players= disagree. Give one of them.", "bad-option")
    return rules_from(game, options)


def data_folder(given: Path | None) -> Path:
    """The folder that `--data` comes to. It may not exist yet."""
    from platformdirs import user_data_path

    return Path(os.path.expanduser(given)) if given else user_data_path("bonepile", appauthor=False)
