"""Help for a game at a real table, once or move by move."""

from __future__ import annotations

from contextlib import suppress

from bonepile.cli import output
from bonepile.cli.terminal import coaching, keyboard
from bonepile.cli.terminal.screen import Screen
from bonepile.coach import advice, track
from bonepile.errors import BonepileError
from bonepile.game.notation.parsing import split_moves

_HELP = {
    "6-4": "that tile was played; add @4 or @t0 if it fits in several places",
    "draw": "somebody else drew",
    "draw=6-4": "you drew that tile",
    "pass": "a pass; stop ends a first turn in Mexican Train",
    "undo": "take back the last entry",
    "tracker": coaching.HELP["tracker"],
    "quit": "leave",
}


class Adviser:
    def __init__(self, report: advice.Report, moves: str, seed: int, playouts: int | None) -> None:
        self._report, self._seed, self._playouts = report, seed, playouts
        self._moves = split_moves(moves)
        self._view = report.view(self._moves)
        names = [f"Seat {seat}" for seat in range(report.rules.players)]
        self._screen = Screen(output.console(), names)

    def advice(self) -> advice.Advice:
        names = self._screen.names
        return advice.advise(self._view, names, seed=self._seed, playouts=self._playouts)

    def show(self, *, with_tracker: bool) -> None:
        screen, found = self._screen, self.advice()
        screen.table(self._view)
        screen.hand(self._view)
        if with_tracker:
            coaching.show_tracker(screen, found.tracker)
        if found.train:
            coaching.show_train(screen, found.train)
        screen.say()
        words = screen.words(self._view)
        screen.say(f" {words.turn()} {words.duty() or ''}", "bold")
        if found.hint:
            coaching.show_hint(screen, found.hint)
        if not found.tracker.is_consistent:
            screen.say(str(advice.CONTRADICTION), "yellow")

    def follow(self) -> None:
        keyboard.enable_editing()
        self._screen.say("Type each move as it happens; help explains more.", "dim")
        self.show(with_tracker=False)
        with suppress(EOFError):
            while (line := keyboard.ask().strip().lower()) not in keyboard.QUIT_WORDS:
                try:
                    self._obey(line)
                except BonepileError as error:
                    self._screen.say(advice.cause_of(error), "red")

    def _obey(self, line: str) -> None:
        if line in ("help", "h", "?", ""):
            self._screen.help(None, _HELP)
        elif line == "tracker":
            coaching.show_tracker(self._screen, track(self._view, seed=self._seed))
        elif line == "hint":
            self.show(with_tracker=False)
        elif line == "undo":
            if not self._moves:
                raise BonepileError("There is no move to take back.", "nothing-to-undo")
            self._go_to(self._moves[:-1])
        elif not self._screen.answer(line, self._view, {}):
            self._go_to([*self._moves, *split_moves(line)])

    def _go_to(self, moves: list[str]) -> None:
        self._view, self._moves = self._report.view(moves), moves
        self.show(with_tracker=False)
