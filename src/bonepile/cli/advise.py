"""`bonepile advise`."""

from __future__ import annotations

from typing import Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import (
    AsJson,
    Game,
    HouseRules,
    Players,
    Playouts,
    SearchSeed,
    chosen_rules,
    whole,
)
from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted, span


def advise(
    game: Game = "matador",
    hand: Annotated[str, typer.Option(metavar="TILES", help="Your tiles as they were dealt.")] = "",
    moves: Annotated[
        str,
        typer.Option(
            "--moves", metavar="MOVES", help="Everybody's moves since. Your own draws: draw=6-4."
        ),
    ] = "",
    seat: Annotated[
        int, typer.Option(metavar="N", parser=whole, help="Your seat; the first is 0.")
    ] = 0,
    leader: Annotated[
        int, typer.Option(metavar="N", parser=whole, help="The seat that began.")
    ] = 0,
    round_number: Annotated[
        int,
        typer.Option(
            "--round", metavar="N", parser=whole, help="Which hand or round; the first is 1."
        ),
    ] = 1,
    scores: Annotated[
        str | None, typer.Option(metavar="N,N", help="Each seat's score before this hand.")
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Go on to take moves as they happen, with undo.")
    ] = False,
    players: Players = None,
    house_rules: HouseRules = None,
    playouts: Playouts = None,
    seed: SearchSeed = 0,
    as_json: AsJson = False,
) -> None:
    """The best moves and the tile tracker for a game at a real table."""
    from bonepile.cli.terminal.advising import Adviser
    from bonepile.coach.advice import Report

    rules = chosen_rules(game, players, house_rules)
    if not hand:
        raise BonepileError('Give your tiles as they were dealt, such as --hand "6-4 3-1 5-5".')
    if follow and as_json:
        raise BonepileError("--follow cannot be used with --json.")
    if round_number < 1 or round_number > (rules.rounds or round_number):
        accepted = span(1, rules.rounds or None)
        raise BonepileError(f"--round must be {accepted}, not {round_number}.", "bad-hand-number")
    report = Report(rules, hand, seat, leader, round_number - 1, _numbers(scores))
    adviser = Adviser(report, moves, seed, playouts)
    if as_json:
        output.print_json(adviser.advice().to_dict())
    elif follow:
        adviser.follow()
    else:
        adviser.show(with_tracker=True)


def _numbers(text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(part) for part in text.replace(",", " ").split()]
    except ValueError:
        raise BonepileError(
            f"--scores takes a number for each seat, such as 25,40, not {quoted(text)}.",
            "bad-scores",
        ) from None
