"""A match at this keyboard, for any mix of people and bots."""

from __future__ import annotations

import random
import shlex
from pathlib import Path

import typer

from bonepile.bots import bot
from bonepile.cli import output
from bonepile.cli.status import INTERRUPTED
from bonepile.cli.terminal import coaching, keyboard, saves
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.pace import Pace
from bonepile.cli.terminal.screen import Screen, start_of_recap
from bonepile.errors import BonepileError, RecordError
from bonepile.game.phrases import counted
from bonepile.game.view import View
from bonepile.present import words
from bonepile.present.words.catalogue import hand_word

_HELP = {"quit": "save the game and leave, as Ctrl-C does", "abandon": "leave and delete the game"}


class _AbandonedError(Exception):
    pass


class LocalGame:
    def __init__(self, sitting: saves.Sitting, pace: float, allows_hints: bool = False) -> None:
        self._allows_hints = allows_hints
        self._sitting, self._match = sitting, sitting.match
        self._screen = Screen(output.console(), self._match.players)
        self._pace = Pace(pace if keyboard.is_watched() else 0)
        self._people = [seat for seat, name in enumerate(sitting.bots) if name is None]
        self._hides_hands = len(self._people) > 1 and keyboard.is_watched()
        # Whose eyes the screen is for. Between the turns of several people, it is for anybody's.
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._told = 0
        self._table_is_shown = False
        self._saving_fails = False

    def run(self, record: Path | None, data: Path | None) -> None:
        status = 0
        try:
            self._play()
        except _AbandonedError:
            self._sitting.discard()
            self._screen.say("The game is deleted.")
            return
        except (KeyboardInterrupt, EOFError) as error:
            status = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 0
        except BaseException:
            self._save_if_possible()
            raise
        if self._match.is_over:
            self._file_away(record)
        else:
            self._sitting.save()
            again = shlex.join(
                ["bonepile", "play", "--resume", *(["--data", str(data)] if data else [])]
            )
            print(f"\nThe game is saved. Continue it with: {output.inert(again)}")
        raise typer.Exit(status)

    def _play(self) -> None:
        match = self._match
        keyboard.enable_editing()
        self._greet()
        try:
            while True:
                while (seat := match.turn) is not None:
                    self._take_turn(seat)
                self._screen.table(self._view())
                self._screen.result(self._view())
                if match.is_over:
                    return
                if self._people:
                    self._wait(f"Press Enter for the next {hand_word(match.rules)}. ")
                match.next_hand()
                self._told = 0
        finally:
            self._hide_hand()

    def _greet(self) -> None:
        rules, say = self._match.rules, self._screen.say
        card, changes = words.GAME_CARDS[rules.game], words.house_rules(rules)
        say(f"{card.title}. {'. '.join(changes) + '.' if changes else card.line}", "bold")
        if self._people:
            say("Type a move or its number; help and rules explain more. Ctrl-C saves.", "dim")
        if self._allows_hints and len(self._people) > 1:
            say("Everybody at this table may type hint or tracker.", "dim")
        if self._sitting.is_resumed:
            self._told = start_of_recap(self._view(), self._match.turn)
        elif others := saves.count_saved(self._sitting.folder) - 1:
            say(f"You also have {counted(others, 'unfinished game')}: bonepile play --saved", "dim")
        if self._hides_hands and not keyboard.can_wipe(self._screen.console):
            say("This terminal cannot be wiped, so hands only scroll away. Do not scroll back.")
        self._tell()

    def _view(self) -> View:
        return self._match.view(self._viewer)

    def _tell(self) -> None:
        view = self._view()
        self._screen.events(view, self._told)
        self._told = len(view.history)

    def _take_turn(self, seat: int) -> None:
        if name := self._sitting.bots[seat]:
            view = self._match.view(seat)
            self._match.play(self._pace.move_of(bot(name, seed=self._bot_seed(view)), view))
        else:
            self._turn_to(seat)
            self._ask_for_move()
            if self._match.turn != seat:
                self._table_is_shown = False
                self._hide_hand()
        self._tell()

    def _bot_seed(self, view: View) -> int | None:
        """One for each position, so that a seeded game runs the same if it is resumed."""
        if self._sitting.seed is None:
            return None
        place = f"{self._sitting.seed} {view.hand_number} {len(view.history)}"
        return random.Random(place).getrandbits(32)

    def _turn_to(self, seat: int) -> None:
        if self._viewer == seat:
            return
        name = self._screen.names[seat]
        if self._hides_hands:
            keyboard.discard_typed_ahead()
            self._screen.say()
            self._wait(f"Pass the keyboard to {name}, who presses Enter. ")
            keyboard.wipe(self._screen.console)
            self._told = start_of_recap(self._view(), seat)
        self._viewer = seat
        self._screen.say(f"{name} to play.", "bold")
        self._tell()

    def _hide_hand(self) -> None:
        if len(self._people) < 2 or self._viewer is None:
            return
        seat, self._viewer = self._viewer, None
        if self._hides_hands:
            keyboard.wipe(self._screen.console)
            history = self._view().history
            while self._told and history[self._told - 1].seat == seat:
                self._told -= 1

    def _ask_for_move(self) -> None:
        view = self._view()
        menu = Menu(view)
        if not self._table_is_shown:
            self._screen.table(view)
        self._screen.hand(view)
        self._screen.offer(view, menu)
        while True:
            try:
                move = menu.read(self._read(keyboard.PROMPT))
            except BonepileError as error:
                self._screen.say(error.message, "red")
            else:
                self._match.play(move)
                self._table_is_shown = move.kind == "draw"
                return

    def _wait(self, prompt: str) -> None:
        # A script may leave out its empty lines, so that it need not know when hands end.
        if keyboard.is_typed():
            self._read(prompt)

    def _read(self, prompt: str) -> str:
        """The next line that is no command. The game is saved first, in case the window closes."""
        self._save_if_possible()
        while True:
            line = keyboard.ask(prompt)
            command = line.strip().lower()
            if command in keyboard.QUIT_WORDS:
                raise EOFError
            if command == "abandon":
                raise _AbandonedError
            if command in coaching.HELP:
                self._coach(command)
            elif not self._screen.answer(command, self._view(), coaching.HELP | _HELP):
                return line

    def _coach(self, command: str) -> None:
        if len(self._people) > 1 and not self._allows_hints:
            self._screen.say("Between people, the coach needs: bonepile play --hints", "red")
            return
        try:
            coaching.answer(self._screen, command, self._view())
        except BonepileError as error:
            self._screen.say(error.message, "red")

    def _save_if_possible(self) -> None:
        try:
            self._sitting.save()
            self._saving_fails = False
        except RecordError as error:
            if not self._saving_fails:
                output.warn(
                    f"{error} You can play on, but moves are not saved until that is fixed."
                )
            self._saving_fails = True

    def _file_away(self, record: Path | None) -> None:
        try:
            if record is not None:
                self._match.save(record)
            elif self._people:
                record = saves.keep_record(self._sitting.folder, self._match)
        except RecordError as error:
            self._sitting.save()
            raise RecordError(f"{error} The game is kept: use --resume --record FILE.") from error
        self._sitting.discard()
        if record is not None:
            print(output.inert(f"The record is in {record}"))
