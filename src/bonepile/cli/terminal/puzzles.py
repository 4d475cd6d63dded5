"""Puzzles and drills at the keyboard, and the file that remembers how they went."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from bonepile.cli import output
from bonepile.cli.terminal import hints, keyboard
from bonepile.cli.terminal.data_folder import KeptFile
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.rules import introduction
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import COACHING, command_in, word
from bonepile.coach.argument_checks import seat_names
from bonepile.coach.drills import Drill, due
from bonepile.coach.puzzles import DIFFICULTIES, puzzle_numbered
from bonepile.coach.reasons.themes import theme_title
from bonepile.game.view import View
from bonepile.i18n import msg, plural

_HELP = {
    "tracker": COACHING["tracker"],
    "quit": msg("stop for now"),
}


class PuzzleLog:
    """Each change reads the file afresh, so that two terminals lose nothing of each other's."""

    def __init__(self, folder: Path) -> None:
        empty: dict[str, Any] = {"solved": [], "missed": [], "drills": {}}
        self._file = KeptFile(folder, "puzzles", empty)

    def solved(self) -> set[int]:
        return set(self._file.read()["solved"])

    def missed(self) -> set[int]:
        return set(self._file.read()["missed"])

    def note(self, number: int, is_right: bool) -> None:
        with self._file.changing() as kept:
            outcome = "solved" if is_right else "missed"
            kept[outcome] = sorted({*kept[outcome], number})

    def drills(self) -> list[Drill]:
        return list(map(Drill.from_dict, self._file.read()["drills"].values()))

    def add_drills(self, drills: Iterable[Drill]) -> int:
        """Returns how many were new."""
        with self._file.changing() as kept:
            new = {drill.id: drill.to_dict() for drill in drills if drill.id not in kept["drills"]}
            kept["drills"] |= new
        return len(new)

    def update(self, drill: Drill) -> None:
        with self._file.changing() as kept:
            kept["drills"][drill.id] = drill.to_dict()


def set_puzzles(log: PuzzleLog, numbers: Sequence[int]) -> None:
    """Raises `EOFError` when the player stops."""
    for number in numbers:
        puzzle = puzzle_numbered(number)
        title = msg(
            "Puzzle {number} ({difficulty}).",
            number=number,
            difficulty=DIFFICULTIES[puzzle.difficulty],
        )
        before = number in log.missed() and msg("You have missed it before.")
        with _question(puzzle.view, sentences(title, before)) as (screen, move):
            is_right = puzzle.is_right(move)
            log.note(number, is_right)
            _tell_verdict(screen, puzzle.view, is_right, str(puzzle.answer))
            screen.say(msg("Theme: {theme}", theme=theme_title(puzzle.theme)), "dim", " ")
            hints.show_candidates(screen, puzzle.view, puzzle.explained().to_dict()["candidates"])


def set_drills(log: PuzzleLog, today: date) -> None:
    waiting = due(log.drills(), today)
    for done, drill in enumerate(waiting):
        title = plural(
            "{count} drill is due.", "{count} drills are due.", count=len(waiting) - done
        )
        with _question(drill.view, title) as (screen, move):
            is_right, choice = drill.attempt(move)
            log.update(drill.after(is_right, today))
            _tell_verdict(screen, drill.view, is_right, drill.best)
            compared = {one.move: one.to_dict() for one in (choice.best, choice.played)}
            hints.show_candidates(screen, drill.view, list(compared.values()))
    if days := [drill.due for drill in log.drills() if not drill.is_learned]:
        output.say(msg("The next drill is due on {date}.", date=min(days)))
    else:
        output.say(
            msg("There are no drills. 'bonepile review FILE --name NAME --drills' adds some.")
        )


@contextmanager
def _question(view: View, title: object) -> Iterator[tuple[Screen, str]]:
    """Shows a position and gives the move that is typed. After the answer, it waits for Enter."""
    screen, menu = Screen(output.console(), seat_names(view.rules, None)), Menu(view)
    keyboard.enable_editing()
    screen.say()
    screen.say(title, "bold")
    screen.say(introduction(view.rules), "dim")
    screen.events(view, numbered=True)
    screen.table(view)
    screen.hand(view)
    screen.offer(view, menu)
    yield screen, _read_move(screen, view, menu)
    if keyboard.is_typed():
        screen.say()
        prompt = msg("Press Enter for the next one, or type {quit}.", quit=word("quit"))
        if command_in(keyboard.ask(f"{prompt} ")) == "quit":
            raise EOFError


def _read_move(screen: Screen, view: View, menu: Menu) -> str:
    while (command := command_in(line := keyboard.ask())) != "quit":
        with screen.showing_refusals():
            if command == "tracker":
                hints.ask_coach(screen, command, view)
            elif not screen.answer(command, view, _HELP):
                return str(menu.read(line, screen.names))
    raise EOFError


def _tell_verdict(screen: Screen, view: View, is_right: bool, best: str) -> None:
    if is_right:
        screen.say(msg("That is right."), "bold green", " ")
    else:
        better = Menu(view).entry_for(best)[1]
        screen.say(msg("Not this time: {move} is better.", move=better), "bold red", " ")
