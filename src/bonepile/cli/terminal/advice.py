"""Help for a game at a real table, once or move by move."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bonepile.cli import output
from bonepile.cli.terminal import hints, keyboard
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import COACHING, SHOWING, command_in, word
from bonepile.coach import advice, track
from bonepile.errors import BonepileError
from bonepile.game.notation.parsing import split_moves
from bonepile.game.notation.spelling import number_trains
from bonepile.game.view import View
from bonepile.i18n import msg

_HELP = {
    "6-4": msg("that tile was played; add @4 or @t0 if it fits in several places"),
    "draw": msg("somebody else drew"),
    "draw=6-4": msg("you drew that tile"),
    "pass": msg("a pass; stop ends a first turn in Mexican Train"),
    "undo": msg("take back the last entry"),
    "quit": msg("stop following the game"),
}


class Adviser:
    def __init__(
        self, view: View, names: list[str] | None, seed: int, playouts: int | None
    ) -> None:
        self._view, self._seed, self._playouts = view, seed, playouts
        seats = [str(msg("Seat {number}", number=seat)) for seat in range(view.rules.players)]
        self._screen = Screen(output.console(), names or seats)

    def advice(self) -> dict[str, Any]:
        names = self._screen.names
        return advice.advise(self._view, names, seed=self._seed, playouts=self._playouts).to_dict()

    def show(self, *, with_tracker: bool) -> None:
        screen, view, found = self._screen, self._view, self.advice()
        screen.table(view)
        screen.hand(view)
        tracker = with_tracker and found["tracker"]
        hints.show_answer(screen, view, {"tracker": tracker, "train": found["train"]})
        screen.say()
        words = screen.words(view)
        screen.say(sentences(words.turn(), words.duty()), "bold", " ")
        if found["hint"]:
            hints.show_hint(screen, view, found["hint"], numbered=False)
        if found["warning"]:
            screen.say(found["warning"], "yellow")

    def follow(self, view_after: Callable[[list[str]], View], moves: list[str]) -> None:
        """Take further moves from the keyboard. `moves` are those that led to the first view."""
        keyboard.enable_editing()
        self._screen.say(
            msg("Type each move as it happens; {help} explains more.", help=word("help")), "dim"
        )
        self.show(with_tracker=False)
        with suppress(EOFError):
            while command_in(line := keyboard.ask()) != "quit":
                try:
                    if (changed := self._obey(line, moves)) is not None:
                        self._view, moves = view_after(changed), changed
                        self.show(with_tracker=False)
                except BonepileError as error:
                    self._screen.say(advice.cause_of(error), "red")

    def _obey(self, line: str, moves: list[str]) -> list[str] | None:
        """The moves, if the line changes them."""
        command = command_in(line)
        if command == "help" or not line.strip():
            self._screen.help(_HELP, COACHING, SHOWING)
        elif command == "tracker":
            tracker = track(
                self._view, bots=[None] * self._view.rules.players, seed=self._seed
            ).to_dict()
            hints.show_answer(self._screen, self._view, {"tracker": tracker})
        elif command == "hint":
            self.show(with_tracker=False)
        elif command == "undo":
            if not moves:
                raise BonepileError(msg("There is no move to take back."), "nothing-to-undo")
            return moves[:-1]
        elif not self._screen.answer(command, self._view, {}):
            typed = number_trains(line, self._screen.names)
            return [*moves, *split_moves(typed, self._view.rules.max_pip)]
        return None
