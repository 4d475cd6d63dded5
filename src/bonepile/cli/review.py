"""`bonepile review`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    AsJson,
    Data,
    Playouts,
    SearchSeed,
    argument,
    flag,
    integer,
    option,
    refuse_without,
)
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.numbers import check_range
from bonepile.game.phrases import quoted
from bonepile.i18n import all_of, msg

if TYPE_CHECKING:
    from bonepile.coach import Review

HELP = N_(
    "Grade a record's moves, and split the result into luck and skill.\n\n"
    "Several records, the oldest first, are summed up into progress and habits."
)


def review(
    files: Annotated[list[Path], argument("FILE", N_("A match's record, or a saved game."))],
    hand: Annotated[int | None, integer(N_("Only this hand or round; the first is 1."))] = None,
    every_move: Annotated[
        bool, flag("--all", N_("List the good moves as well as the faults."))
    ] = False,
    name: Annotated[str | None, option("NAME", N_("Your name in the records."), "--name")] = None,
    drills: Annotated[
        bool, flag("--drills", N_("Keep your faults for 'bonepile puzzle --drills'."))
    ] = False,
    playouts: Playouts = None,
    seed: SearchSeed = 0,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    from bonepile.cli.terminal.review import ReviewScreen, show_progress
    from bonepile.coach.progress import progress, summarise

    matches = _read(files, hand)
    if name is None:
        refuse_without("--name", {"--drills": drills})
    names = _players_to_sum_up(matches, name)
    reviews = {}
    for file, match in matches.items():
        you = None if name is None else _seat_of(match, name)
        found = reviews[file] = _reviewed(file, match, hand, you, seed, playouts)
        if drills and you is not None:
            _keep_drills(data, match, found, you)
    if len(matches) == 1:
        if as_json:
            output.print_json(found.to_dict())
        else:
            ReviewScreen(match).show(found, every_move=every_move)
        return
    summed = {
        who: progress([summarise(reviews[f].hands, _seat_of(m, who)) for f, m in matches.items()])
        for who in names
    }
    if as_json:
        each = [one.to_dict() | {"file": str(file)} for file, one in reviews.items()]
        output.print_json(
            {"reviews": each, "progress": {w: p.to_dict() for w, p in summed.items()}}
        )
        return
    for file, match in matches.items():
        ReviewScreen(match).show_briefly(file, reviews[file], every_move=every_move)
    for who, made in summed.items():
        show_progress(who, made)


def _read(files: Sequence[Path], hand: int | None) -> dict[Path, Match]:
    """All of them first, so that a bad one is refused before minutes of work."""
    from bonepile.cli.terminal.saved_games import read_match

    matches = {}
    for file in files:
        try:
            matches[file] = read_match(file)
            if hand is not None:
                check_range("--hand", hand, 1, len(matches[file].hands), "out-of-range")
        except BonepileError as error:
            if len(files) == 1:
                raise
            raise BonepileError(f"{file}: {error}", error.code) from error
    return matches


def _players_to_sum_up(matches: dict[Path, Match], name: str | None) -> list[str]:
    """The one who is named, or else everybody who played in all the matches."""
    folded = {file: [own.casefold() for own in m.players] for file, m in matches.items()}
    if name is None:
        first = next(iter(matches.values())).players
        return [who for who in first if all(who.casefold() in own for own in folded.values())]
    for file, match in matches.items():
        if name.casefold() not in folded[file]:
            raise BonepileError(
                msg(
                    "Nobody in {file} is called {name}. Its players are {players}.",
                    file=file,
                    name=quoted(name),
                    players=all_of(match.players),
                )
            )
    return [name]


def _seat_of(match: Match, name: str) -> int:
    return [own.casefold() for own in match.players].index(name.casefold())


def _reviewed(
    file: Path, match: Match, hand: int | None, you: int | None, seed: int, playouts: int | None
) -> Review:
    from bonepile import coach

    hands = None if hand is None else [hand - 1]
    with output.progress_bar(msg("Reviewing {file}", file=file.name)) as progress:
        return coach.review(
            match, hands=hands, you=you, seed=seed, playouts=playouts, progress=progress
        )


def _keep_drills(data: Path | None, match: Match, found: Review, seat: int) -> None:
    from bonepile.cli.terminal.data_folder import terminal_folder
    from bonepile.cli.terminal.puzzles import PuzzleLog
    from bonepile.coach.drills import drills_in

    added = PuzzleLog(terminal_folder(data)).add_drills(drills_in(match, found, seat))
    output.warn(msg("New drills: {count}.", count=added))
