"""`bonepile puzzle`."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from typing import Annotated

from bonepile.cli import output
from bonepile.cli.help import N_
from bonepile.cli.options import (
    Data,
    argument,
    flag,
    option,
    refuse_beside,
    whole,
    whole_from,
)
from bonepile.errors import BonepileError
from bonepile.game.options import game_name
from bonepile.i18n import msg

HELP = N_("Solve puzzles, beginning with today's, or drill your own mistakes.")


def puzzle(
    number: Annotated[
        int | None, argument("N", N_("The puzzle to begin with."), parser=whole)
    ] = None,
    game: Annotated[str | None, option("GAME", N_("Only puzzles of this game."), "--game")] = None,
    difficulty: Annotated[
        int | None, option("N", N_("1 is easy, and 3 is hard."), parser=whole_from(1, 3))
    ] = None,
    drills: Annotated[
        bool, flag("--drills", N_("Try the faults that 'bonepile review --drills' kept."))
    ] = False,
    data: Data = None,
) -> None:
    from bonepile.cli.terminal.data_folder import terminal_folder
    from bonepile.cli.terminal.puzzles import PuzzleLog, set_drills, set_puzzles
    from bonepile.coach import puzzles

    log = PuzzleLog(terminal_folder(data))
    if drills:
        refuse_beside("--drills", {"N": number, "--game": game, "--difficulty": difficulty})
        with suppress(EOFError):
            set_drills(log, date.today())
        return
    if number is not None:
        puzzles.puzzle_numbered(number)
    wanted = None if game is None else game_name(game)
    fitting = [
        own
        for own, one in enumerate(puzzles.shipped(), 1)
        if wanted in (None, one.game) and difficulty in (None, one.difficulty)
    ]
    if not fitting:
        raise BonepileError(msg("There is no puzzle of that kind."), "no-such-puzzle")
    first, solved = number or puzzles.number_of_the_day(date.today()), log.solved()
    later = sorted(set(fitting) - solved - {number}, key=lambda own: (own < first, own))
    with suppress(EOFError):
        set_puzzles(log, [number, *later] if number else later)
        output.say(msg("There are no more puzzles to solve."))
