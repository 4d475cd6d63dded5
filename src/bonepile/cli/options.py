"""The options that mean the same in every command."""

from __future__ import annotations

import os
from collections.abc import Callable, Sized
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from bonepile.cli.help import N_
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, RulesError
from bonepile.game.options import parse_options, rules_from
from bonepile.game.phrases import quoted, span
from bonepile.i18n import Message, msg, one_of

_LONGEST_TIME = 60


def whole(given: str) -> int:
    """A parser for an option, whose refusal repeats what was typed."""
    try:
        return int(given)
    except ValueError:
        raise _invalid(
            msg("it must be a whole number, not {given}.", given=quoted(given))
        ) from None


def whole_from(least: int, most: int | None = None) -> Callable[[str], int]:
    """`whole`, within a range."""

    def parse(given: str) -> int:
        number = whole(given)
        if least <= number and (most is None or number <= most):
            return number
        accepted = span(least, most)
        raise _invalid(
            msg("it must be {accepted}, not {given}.", accepted=accepted, given=quoted(number))
        )

    return parse


def decimal(given: str) -> float:
    try:
        return float(given)
    except ValueError:
        raise _invalid(msg("it must be a number, not {given}.", given=quoted(given))) from None


def seconds_in(given: str | float) -> float:
    """A parser for an option that is a short time."""
    with suppress(ValueError):
        if 0 <= float(given) <= _LONGEST_TIME:
            return float(given)
    raise _invalid(
        msg("it must be 0 to {most} seconds, not {given}.", most=_LONGEST_TIME, given=quoted(given))
    )


def refuse_beside(option: str, others: dict[str, object]) -> None:
    """Refuse if any of the other options was given."""
    given = [name for name, value in others.items() if value is not None and value is not False]
    if given:
        raise BonepileError(
            msg("{option} cannot be used with {others}.", option=option, others=one_of(given))
        )


def refuse_without(option: str, others: dict[str, object]) -> None:
    """Refuse if any of the options that depend on a missing one was given."""
    for name, value in others.items():
        if value is not None and value is not False:
            raise BonepileError(msg("{given} goes only with {option}.", given=name, option=option))


def _invalid(cause: Message) -> typer.BadParameter:
    return typer.BadParameter(str(cause))


def argument(metavar: str, about: str, **settings: Any) -> Any:
    return typer.Argument(metavar=metavar, help=about, **settings)


def option(metavar: str, about: str, *names: str, **settings: Any) -> Any:
    """Without `names`, Typer names it after its parameter."""
    return typer.Option(*names, metavar=metavar, help=about, **settings)


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about)


def integer(about: str, *names: str) -> Any:
    return option("N", about, *names, parser=whole)


def positive(about: str, *names: str) -> Any:
    return option("N", about, *names, parser=whole_from(1))


Game = Annotated[str, argument("GAME", N_("Which game; 'bonepile rules' lists them."))]
OptionalGame = Annotated[str | None, argument("GAME", N_("Matador unless you name another."))]
HandNumber = Annotated[int | None, integer(N_("Which hand or round; the first is 1."))]
Record = Annotated[Path, argument("FILE", N_("A match's record, or a saved game."))]
Players = Annotated[int | None, integer(N_("How many play."), "--players")]
HouseRules = Annotated[
    list[str] | None,
    option(
        "NAME=VALUE",
        N_("A house rule; repeat for more. 'bonepile rules GAME' lists them."),
        "--rule",
    ),
]
Seed = Annotated[int | None, integer(N_("The same seed gives the same deals."), "--seed")]
SearchSeed = Annotated[int, integer(N_("Another seed tries other deals."), "--seed")]
Playouts = Annotated[
    int | None,
    positive(
        N_("Playouts for a move, with no time limit, so that the result can be repeated."),
        "--playouts",
    ),
]
AsJson = Annotated[bool, flag("--json", N_("Print JSON for a program to read."))]
At = Annotated[
    int | None, integer(N_("The position after this many moves of a hand; 0 is the deal."), "--at")
]
Force = Annotated[bool, flag("--force", N_("Replace a file that already exists."))]
Data = Annotated[
    Path | None,
    option(
        "DIR",
        N_("The folder where games are kept, in place of your user data folder."),
        "--data",
        envvar="BONEPILE_DATA",
    ),
]


def chosen_rules(
    game: str,
    players: int | None,
    house_rules: list[str] | None,
    *,
    seats_named: int = 0,
    every_seat: Sized | None = None,
) -> Rules:
    """The rules that GAME, `--players` and `--rule` come to.

    Where they leave the size of the table open, it grows to hold the seats that were named, or
    is that of a list with an item for every seat.
    """
    from bonepile.present.words import game_called  # Only some commands need it.

    game, options = game_called(game), parse_options(house_rules or ())
    if players is not None and options.setdefault("players", players) != players:
        raise RulesError(
            msg("--players and --rule players= disagree. Give one of them."), "bad-option"
        )
    if every_seat and len(every_seat) > 1:
        options.setdefault("players", len(every_seat))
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
