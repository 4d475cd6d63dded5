"""`bonepile play`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    At,
    Data,
    Force,
    HandNumber,
    HouseRules,
    Players,
    Seed,
    argument,
    check_new_file,
    chosen_rules,
    flag,
    option,
    refuse_beside,
    refuse_without,
    seconds_in,
)
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.i18n import msg

HELP = N_(
    "Play in the terminal, against bots or people.\n\nType a move or its number, or 'help'. "
    "Ctrl-C saves the game."
)


def play(
    game: Annotated[
        str | None,
        argument(
            "GAME",
            N_("Matador unless you name another. With --resume, a game or a number from --saved."),
        ),
    ] = None,
    players: Players = None,
    house_rules: HouseRules = None,
    seed: Seed = None,
    against: Annotated[
        str | None,
        option(
            "BOT",
            N_(
                "The bot for the other seats: beginner, club, expert (the default), master, or "
                "your own as module:Class."
            ),
        ),
    ] = None,
    seats: Annotated[
        list[str] | None,
        option(
            "WHO",
            N_("'human' or a bot; repeat for each seat in order. People share the keyboard."),
            "--seat",
        ),
    ] = None,
    names: Annotated[
        list[str] | None, option("NAME", N_("Your name; repeat for each person."), "--name")
    ] = None,
    resume: Annotated[bool, flag("--resume", N_("Continue a saved game."))] = False,
    saved: Annotated[bool, flag("--saved", N_("List the saved games."))] = False,
    source: Annotated[
        Path | None, option("FILE", N_("Play on from a position of this record."), "--from")
    ] = None,
    at: At = None,
    hand_number: HandNumber = None,
    join: Annotated[str | None, option("URL", N_("Sit at an online table, by its link."))] = None,
    bot: Annotated[
        str | None, option("BOT", N_("With --join, let this bot play the seat."))
    ] = None,
    record: Annotated[
        Path | None, option("FILE", N_("Write the finished match's record here."))
    ] = None,
    force: Force = False,
    pace: Annotated[
        float, option("S", N_("Seconds that a bot's play takes."), parser=seconds_in)
    ] = 1.3,
    hints: Annotated[
        bool, flag("--hints", N_("Let people who share the keyboard ask the coach."))
    ] = False,
    data: Data = None,
) -> None:
    from bonepile.cli.terminal import saved_games, seating
    from bonepile.cli.terminal.data_folder import terminal_folder
    from bonepile.cli.terminal.local_game import LocalGame
    from bonepile.cli.terminal.record_positions import record_to_go_on_from

    folder = terminal_folder(data)
    rules_given: dict[str, object] = {"--players": players, "--rule": house_rules}
    set_up = rules_given | {"--seed": seed, "--against": against, "--seat": seats, "--from": source}
    if record is not None:
        check_new_file(record, force)
    if source is None:
        refuse_without("--from", {"--at": at, "--hand-number": hand_number})
    if join is not None:
        from bonepile.cli.terminal.remote_game import RemoteGame

        local_only = {"GAME": game, "--resume": resume, "--saved": saved, "--hints": hints}
        refuse_beside("--join", set_up | local_only)
        if names and len(names) > 1:
            raise BonepileError(msg("--join takes one seat, so give one --name."))
        RemoteGame(folder, join, names[0] if names else None, bot, pace).run(record, force)
        return
    refuse_without("--join", {"--bot": bot})
    if saved:
        others = {"GAME": game, "--name": names, "--record": record, "--resume": resume}
        refuse_beside("--saved", set_up | others)
        for line in list(saved_games.summaries(folder)) or [str(msg("There is no saved game."))]:
            output.say(line)
        return
    if resume:
        refuse_beside("--resume", set_up | {"--name": names})
        LocalGame(saved_games.find(folder, game), pace, hints).run(record, force, data)
        return
    if source is None:
        rules = chosen_rules(game or "matador", players, house_rules, seats_named=len(seats or ()))
        bots = seating.bots_for(rules, seats, against)
        match = Match(rules, seed, players=seating.names_for(bots, names))
    else:
        refuse_beside("--from", rules_given | {"GAME": game})
        cut = record_to_go_on_from(saved_games.read_match(source), hand_number, at)
        match = Match.from_record(cut)
        if match.is_over:
            raise BonepileError(msg("The match is over there. Choose a move with --at."))
        bots = seating.bots_for(match.rules, seats, against, match.turn or 0)
        match = Match.from_record(cut | {"players": seating.names_for(bots, names)}, seed=seed)
    LocalGame(saved_games.SavedGame(folder, match, seed, bots), pace, hints).run(
        record, force, data
    )
