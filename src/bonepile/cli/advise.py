"""`bonepile advise`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    AsJson,
    At,
    HouseRules,
    OptionalGame,
    Players,
    Playouts,
    SearchSeed,
    chosen_rules,
    flag,
    integer,
    option,
    refuse_beside,
    refuse_without,
)
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.notation.parsing import split_moves
from bonepile.game.numbers import check_range
from bonepile.game.phrases import quoted
from bonepile.game.view import View
from bonepile.i18n import msg

HELP = N_(
    "The best moves and the tile tracker, for any position.\n\n"
    "Give --hand and --moves for a hand that you have followed from the deal, --hand, --table "
    "and --counts for what you see now, or --record and --at."
)


def advise(
    game: OptionalGame = None,
    hand: Annotated[
        str | None, option("TILES", N_("Your tiles as dealt; with --table, as they are now."))
    ] = None,
    moves: Annotated[
        str | None,
        option("MOVES", N_("Everybody's moves since. Your own draws: draw=6-4."), "--moves"),
    ] = None,
    table: Annotated[
        str | None, option("MOVES", N_("The tiles that are down, in any order that connects."))
    ] = None,
    counts: Annotated[str | None, option("N,N", N_("How many tiles each seat holds now."))] = None,
    markers: Annotated[
        str | None, option("N,N", N_("The seats whose trains have a marker."))
    ] = None,
    record: Annotated[
        Path | None, option("FILE", N_("Take the position from this record."))
    ] = None,
    at: At = None,
    seat: Annotated[int | None, integer(N_("Your seat; the first is 0."))] = None,
    leader: Annotated[int | None, integer(N_("The seat that began."))] = None,
    hand_number: Annotated[
        int | None, integer(N_("Which hand or round; the first is 1."), "--hand-number", "--round")
    ] = None,
    scores: Annotated[str | None, option("N,N", N_("Each seat's score before this hand."))] = None,
    follow: Annotated[
        bool, flag("--follow", N_("Go on to take moves as they happen, with undo."))
    ] = False,
    players: Players = None,
    house_rules: HouseRules = None,
    playouts: Playouts = None,
    seed: SearchSeed = 0,
    as_json: AsJson = False,
) -> None:
    from bonepile.cli.terminal.advice import Adviser
    from bonepile.coach.advice import Report

    history: dict[str, object] = {"--moves": moves, "--leader": leader, "--follow": follow}
    position: dict[str, object] = {"--counts": counts, "--markers": markers}
    names = None
    if follow:
        refuse_beside("--follow", {"--json": as_json})
    if record is not None:
        told = {"--hand": hand, "--table": table, "--scores": scores, "--rule": house_rules}
        refuse_beside("--record", history | position | told | {"GAME": game, "--players": players})
        view, names = _from_record(record, hand_number, at, seat)
    else:
        refuse_without("--record", {"--at": at})
        held = _numbers("--counts", counts)
        rules = chosen_rules(game or "matador", players, house_rules, every_seat=held)
        if not hand:
            raise BonepileError(msg('Give your tiles, such as --hand "6-4 3-1 5-5".'))
        number = 1 if hand_number is None else hand_number
        check_range("--round", number, 1, rules.rounds or None, "out-of-range")
        before = _numbers("--scores", scores)
        if table is None:
            refuse_without("--table", position)
            report = Report(rules, hand, seat or 0, leader or 0, number - 1, before)
            view = report.view(made := split_moves(moves or "", rules.max_pip))
        else:
            refuse_beside("--table", history)
            if held is None:
                raise BonepileError(
                    msg("Say how many tiles each seat holds, such as --counts 5,6.")
                )
            view = View.from_position(
                rules,
                hand,
                table,
                held,
                seat or 0,
                markers=_numbers("--markers", markers) or (),
                scores=before,
                hand_number=number - 1,
            )
    adviser = Adviser(view, names, seed, playouts)
    if as_json:
        output.print_json(adviser.advice())
    elif follow:
        adviser.follow(report.view, made)
    else:
        adviser.show(with_tracker=True)


def _from_record(
    file: Path, hand: int | None, at: int | None, seat: int | None
) -> tuple[View, list[str]]:
    from bonepile.cli.terminal.record_positions import record_to_go_on_from
    from bonepile.cli.terminal.saved_games import read_match

    match = Match.from_record(record_to_go_on_from(read_match(file), hand, at))
    if match.hand_over:
        raise BonepileError(msg("Nobody is on turn there. Choose an earlier move with --at."))
    return match.view(match.turn if seat is None else seat), list(match.players)


def _numbers(option: str, text: str | None) -> list[int] | None:
    try:
        return None if text is None else [int(part) for part in text.replace(",", " ").split()]
    except ValueError:
        message = msg(
            "{option} takes numbers with commas between them, not {given}.",
            option=option,
            given=quoted(text),
        )
        raise BonepileError(message, "bad-numbers") from None
