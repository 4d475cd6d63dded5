"""A match at this keyboard, for any mix of people and bots."""

from __future__ import annotations

import random
import shlex
from pathlib import Path

import typer

from bonepile.bots import Bot
from bonepile.bots.loading import is_own_bot, load_bot
from bonepile.cli import output
from bonepile.cli.exit_status import INTERRUPTED
from bonepile.cli.terminal import hints, keyboard, saved_games
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.pace import Pace
from bonepile.cli.terminal.rules import introduction
from bonepile.cli.terminal.screen import Screen, start_of_recap
from bonepile.cli.terminal.typed_commands import COACHING, command_in, word
from bonepile.errors import BonepileError, RecordError
from bonepile.game.view import View
from bonepile.i18n import Message, msg, plural

_HELP = COACHING | {
    "undo": msg("take back your last choice, against bots"),
    "quit": msg("save the game and leave, as Ctrl-C does"),
    "abandon": msg("leave and delete the game"),
}


class _AbandonedError(Exception):
    pass


class LocalGame:
    def __init__(self, saved: saved_games.SavedGame, pace: float, allows_hints: bool) -> None:
        self._saved, self._match, self._allows_hints = saved, saved.match, allows_hints
        self._screen = Screen(output.console(), self._match.players)
        self._pace = Pace(pace if keyboard.is_watched() else 0)
        self._people = [seat for seat, name in enumerate(saved.bots) if name is None]
        self._bots = {
            seat: load_bot(name, self._bot_seed(seat))
            for seat, name in enumerate(saved.bots)
            if name
        }
        self._hides_hands = len(self._people) > 1 and keyboard.is_watched()
        # The seat whose tiles may be shown. It is None between the turns of several people.
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._told = 0
        self._table_is_shown = False
        self._saving_fails = False

    def run(self, record: Path | None, force: bool, data: Path | None) -> None:
        is_new, status = self._saved.path is None, 0
        if is_new:
            self._saved.save()
        try:
            self._play(is_new)
        except _AbandonedError:
            self._saved.discard()
            self._screen.say(msg("The game is deleted."))
            return
        except (KeyboardInterrupt, EOFError) as error:
            status = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 0
        except BaseException:
            self._save_if_possible()
            raise
        if self._match.is_over:
            self._file_away(record, force)
        else:
            self._saved.save()
            again = shlex.join(
                ["bonepile", "play", "--resume", *["--data", str(data)] * bool(data)]
            )
            print()
            output.say(msg("The game is saved. Continue it with: {command}", command=again))
        raise typer.Exit(status)

    def _play(self, is_new: bool) -> None:
        match = self._match
        keyboard.enable_editing()
        self._greet(is_new)
        try:
            while True:
                while (seat := match.turn) is not None:
                    self._take_turn(seat)
                self._screen.table(self._view())
                self._screen.result(self._view())
                if match.is_over:
                    return
                if self._people:
                    self._wait(next_hand_prompt(match.rules.is_round_game))
                if match.hand_over:  # Or else its last move has been taken back.
                    match.next_hand()
                    self._told = 0
        finally:
            self._hide_hand()

    def _greet(self, is_new: bool) -> None:
        say = self._screen.say
        say(introduction(self._match.rules), "bold")
        if self._people:
            advice = msg(
                "Type a move or its number; {help} and {rules} explain more. Ctrl-C saves.",
                help=word("help"),
                rules=word("rules"),
            )
            say(advice, "dim")
        if self._allows_hints and len(self._people) > 1:
            say(msg("Everybody at this table may ask the coach."), "dim")
        if is_new and (others := saved_games.count_saved(self._saved.folder) - 1):
            reminder = plural(
                "You also have {count} unfinished game: bonepile play --saved",
                "You also have {count} unfinished games: bonepile play --saved",
                count=others,
            )
            say(reminder, "dim")
        if self._hides_hands and not keyboard.can_wipe(self._screen.console):
            say(
                msg("This terminal cannot be wiped, so hands only scroll away. Do not scroll back.")
            )
        self._told = start_of_recap(self._view(), self._match.turn)
        self._tell()

    def _view(self) -> View:
        return self._match.view(self._viewer)

    def _tell(self) -> None:
        view = self._view()
        self._screen.events(view, self._told)
        self._told = len(view.history)

    def _take_turn(self, seat: int) -> None:
        if seat in self._bots:
            view = self._match.view(seat)
            self._match.play(self._pace.move_of(self._bot_for(seat, view), view))
        else:
            self._turn_to(seat)
            self._ask_for_move()
            if self._match.turn != seat:
                self._table_is_shown = False
                self._hide_hand()
        self._tell()

    def _bot_for(self, seat: int, view: View) -> Bot:
        """A built-in bot is seeded by the position, so that a resumed game runs the same."""
        name = str(self._saved.bots[seat])
        if self._saved.seed is None or is_own_bot(name):
            return self._bots[seat]
        return load_bot(name, self._bot_seed(view.hand_number, len(view.history)))

    def _bot_seed(self, *place: int) -> int | None:
        if self._saved.seed is None:
            return None
        return random.Random(" ".join(map(str, (self._saved.seed, *place)))).getrandbits(32)

    def _turn_to(self, seat: int) -> None:
        if self._viewer == seat:
            return
        name = self._screen.names[seat]
        if self._hides_hands:
            keyboard.discard_typed_ahead()
            self._screen.say()
            self._wait(msg("Pass the keyboard to {name}, who presses Enter.", name=name))
            keyboard.wipe(self._screen.console)
            self._told = start_of_recap(self._view(), seat)
        self._viewer = seat
        self._screen.say(msg("{name} to play.", name=name), "bold")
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
        while (line := self._read(keyboard.PROMPT)) is not None:
            with self._screen.showing_refusals():
                move = self._match.play(menu.read(line, self._screen.names))
                self._table_is_shown = move.kind == "draw"
                return

    def _wait(self, prompt: Message) -> None:
        # A script may leave out its empty lines, so that it need not know when hands end.
        if keyboard.is_typed():
            self._read(f"{prompt} ")

    def _read(self, prompt: str) -> str | None:
        """The next line that is no command, or None once a move has been taken back."""
        self._save_if_possible()  # In case the window is closed.
        while True:
            line = keyboard.ask(prompt)
            command = command_in(line)
            if command == "quit":
                raise EOFError
            if command == "abandon":
                raise _AbandonedError
            with self._screen.showing_refusals():
                if command == "undo":
                    self._undo()
                    return None
                if command in COACHING:
                    self._coach(command)
                elif not self._screen.answer(command, self._view(), _HELP):
                    return line

    def _undo(self) -> None:
        """Go back to before the person's last tile, or a later move that was not forced."""
        if len(self._people) > 1:
            raise BonepileError(msg("A move can be taken back only against bots."))
        history, trial = self._view().history, self._match.copy()
        for made, event in reversed(list(enumerate(history))):
            trial.undo()
            if event.seat == self._viewer and (event.move.tile or len(trial.legal_moves()) > 1):
                for _ in history[made:]:
                    self._match.undo()
                self._told, self._table_is_shown = made, False
                self._screen.say(msg("Your last move is taken back."))
                return
        raise BonepileError(msg("There is no move to take back."), "nothing-to-undo")

    def _coach(self, question: str) -> None:
        if len(self._people) > 1 and not self._allows_hints:
            raise BonepileError(msg("Between people, the coach needs: bonepile play --hints"))
        hints.ask_coach(self._screen, question, self._view(), self._saved.bots)

    def _save_if_possible(self) -> None:
        try:
            self._saved.save()
            self._saving_fails = False
        except RecordError as error:
            if not self._saving_fails:
                output.warn(error.message)
                output.warn(msg("You can play on, but moves are not saved until that is fixed."))
            self._saving_fails = True

    def _file_away(self, record: Path | None, force: bool) -> None:
        try:
            if record or self._people:
                saved_games.keep_record(self._saved.folder, self._match, record, force)
        except RecordError as error:
            self._saved.save()
            raise RecordError(
                msg("{cause} The game is kept: use --resume --record FILE.", cause=error.message)
            ) from error
        self._saved.discard()


def next_hand_prompt(is_round_game: bool) -> Message:
    if is_round_game:
        return msg("Press Enter for the next round.")
    return msg("Press Enter for the next hand.")
