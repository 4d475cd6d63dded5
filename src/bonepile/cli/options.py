"""The options that mean the same in every command."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, RulesError
from bonepile.game.options import parse_options, rules_from
from bonepile.game.phrases import quoted, span
from bonepile.i18n import msg

_LONGEST_TIME = 60


def whole(given: str) -> int:
    """A parser for an option, whose refusal repeats what was typed."""
    try:
        return int(given)
    except ValueError:
        raise typer.BadParameter(f"it must be a whole number, not {quoted(given)}.") from None


def whole_from(least: int, most: int | None = None) -> Callable[[str], int]:
    """`whole`, within a range."""

    def parse(given: str) -> int:
        number = whole(given)
        if number < least or (most is not None and number > most):
            raise typer.BadParameter(f"it must be {span(least, most)}, not {quoted(number)}.")
        return number

    return parse


def decimal(given: str) -> float:
    try:
        return float(given)
    except ValueError:
        raise typer.BadParameter(f"it must be a number, not {quoted(given)}.") from None


def seconds_in(given: str | float) -> float:
    """A parser for an option that is a short time."""
    with suppress(ValueError):
        if 0 <= float(given) <= _LONGEST_TIME:
            return float(given)
    raise typer.BadParameter(f"it must be 0 to {_LONGEST_TIME} seconds, not {quoted(given)}.")


Game = Annotated[
    str, typer.Argument(metavar="GAME", help="Which game; 'bonepile rules' lists them.")
]
Record = Annotated[Path, typer.Argument(metavar="FILE", help="A match's record.")]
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
SearchSeed = Annotated[
    int, typer.Option("--seed", metavar="N", parser=whole, help="Another seed tries other deals.")
]
Playouts = Annotated[
    int | None,
    typer.Option(
        "--playouts",
        metavar="N",
        parser=whole_from(1),
        help="Playouts for a move, with no time limit, so that the result can be repeated.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that already exists.")]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="BONEPILE_DATA",
        help="The folder where games are kept, in place of your user data folder.",
    ),
]


def chosen_rules(
    game: str, players: int | None, house_rules: list[str] | None, *, seats_named: int = 0
) -> Rules:
    """The rules that GAME, `--players` and `--rule` come to.

    Where they leave the size of the table open, it grows to hold the seats that were named.
    """
    options = parse_options(house_rules or ())
    if players is not None and options.setdefault("players", players) != players:
        raise RulesError("--players and --rule players= disagree. Give one of them.", "bad-option")
    if seats_named > rules_from(game, {}).players:
        options.setdefault("players", seats_named)
    return rules_from(game, options)


def data_folder(given: Path | None) -> Path:
    """The folder that `--data` comes to. It may not exist yet."""
    from platformdirs import user_data_path

    return Path(os.path.expanduser(given)) if given else user_data_path("bonepile", appauthor=False)


def check_new_file(path: Path, force: bool) -> None:
    """Refuse, before the work is done, an output file that has no folder or would replace one."""
    if path.is_dir() or not path.parent.is_dir():
        raise BonepileError(
            msg("Name a file in a folder that exists, not {path}.", path=path), "unwritable"
        )
    if path.is_file() and not force:
        raise BonepileError(
            msg("{path} already exists. Name another file, or add --force.", path=path), "exists"
        )
