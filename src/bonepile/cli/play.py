"""`bonepile play`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.bots import DEFAULT_OPPONENT, OPPONENTS
from bonepile.cli import output
from bonepile.cli.options import (
    Data,
    HouseRules,
    Players,
    Seed,
    chosen_rules,
    data_folder,
    seconds_in,
)
from bonepile.errors import BonepileError
from bonepile.game.phrases import listed


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME",
            help="Matador unless you name another. With --resume, a game or a number from --saved.",
        ),
    ] = None,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="BOT",
            help=f"The bot for the other seats: {listed(OPPONENTS)}. "
            f"The default is {DEFAULT_OPPONENT}.",
        ),
    ] = None,
    seats: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="WHO",
            help="'human' or a bot; repeat for each seat in order. People share the keyboard.",
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Your name; repeat for each person."),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue a saved game.")] = False,
    saved: Annotated[bool, typer.Option("--saved", help="List the saved games.")] = False,
    join: Annotated[
        str | None, typer.Option(metavar="URL", help="Sit at an online table, by its link.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --join, let this bot play the seat.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the finished match's record here.")
    ] = None,
    pace: Annotated[
        float,
        typer.Option(metavar="S", parser=seconds_in, help="Seconds that a bot's play takes."),
    ] = 1.3,
    hints: Annotated[
        bool, typer.Option("--hints", help="Let people who share the keyboard ask the coach.")
    ] = False,
    data: Data = None,
) -> None:
    """Play in the terminal, against bots or people.

    Type a move or its number, or 'help'. Ctrl-C saves the game.
    """
    from bonepile.cli.terminal import local, saves, seating

    folder = data_folder(data) / "terminal"
    set_up: dict[str, object] = {
        "--players": players,
        "--rule": house_rules,
        "--seed": seed,
        "--against": against,
        "--seat": seats,
        "--name": names,
    }
    if record is not None and (record.is_dir() or not record.parent.is_dir()):
        raise BonepileError(f"--record needs a file in a folder that exists, not {record}.")
    if join is not None:
        from bonepile.cli.terminal.remote import RemoteGame

        local_only = {"GAME": game, "--resume": resume, "--saved": saved, "--name": None}
        _refuse_beside("--join", set_up | local_only | {"--hints": hints})
        if names and len(names) > 1:
            raise BonepileError("--join takes one seat, so give one --name.")
        RemoteGame(folder, join, names[0] if names else None, bot, pace).run(record)
        return
    if bot is not None:
        raise BonepileError("--bot goes only with --join. Choose an opponent with --against.")
    if saved:
        _refuse_beside("--saved", set_up | {"GAME": game, "--record": record, "--resume": resume})
        print("\n".join(map(output.inert, saves.summaries(folder))) or "There is no saved game.")
        return
    if resume:
        _refuse_beside("--resume", set_up)
        sitting = saves.find(folder, game)
    else:
        rules = chosen_rules(game or "matador", players, house_rules, seats_named=len(seats or ()))
        bots = seating.bots_for(rules, seats, against)
        sitting = saves.begin(folder, rules, seed, bots, seating.names_for(bots, names))
    local.LocalGame(sitting, pace, hints).run(record, data)


def _refuse_beside(option: str, others: dict[str, object]) -> None:
    given = [name for name, value in others.items() if value is not None and value is not False]
    if given:
        raise BonepileError(f"{option} cannot be used with {listed(given)}.")
