"""Playing one seat of a server's table, as a person or with a bot."""

from __future__ import annotations

import math
import queue
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

import typer

from bonepile.bots.loading import load_bot
from bonepile.cli import output
from bonepile.cli.exit_status import INTERRUPTED
from bonepile.cli.terminal import keyboard, saved_games, seating
from bonepile.cli.terminal.announcer import Announcer, clock_notice, seconds_left
from bonepile.cli.terminal.deal_check import fault_in_deal
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.local_game import next_hand_prompt
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.pace import Pace
from bonepile.cli.terminal.remote_commands import LeftTableError, RemoteCommands
from bonepile.cli.terminal.saved_seats import SavedSeat
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import command_in, word
from bonepile.client import OfflineError, RemoteSeat, RemoteState
from bonepile.errors import BonepileError
from bonepile.game.view import View
from bonepile.i18n import msg

_SECONDS_OF_WARNING = 10

News = RemoteState | Exception | str | None
"""A state, the socket's failure, a typed line, or the end of input."""


class RemoteGame:
    """The socket and the keyboard each feed one queue from a thread; all else happens here."""

    _seat: RemoteSeat
    _state: RemoteState

    def __init__(
        self, folder: Path, url: str, name: str | None, bot: str | None, pace: float
    ) -> None:
        name = None if name is None else seating.checked_name(name)
        bot = None if bot is None else seating.checked_bot(bot)
        self._folder = folder
        self._saved = SavedSeat(folder, url, name, bot)
        self._bot = load_bot(bot) if bot else None
        self._pace = Pace(pace if keyboard.is_watched() else 0)
        self._screen = Screen(output.console(), ())
        self._is_attended = self._bot is None and keyboard.is_typed()
        self._news: queue.Queue[News] = queue.Queue()
        self._lines: deque[str | None] = deque()
        # What the person was last asked, so that chat and presence do not ask it again.
        self._question: object = None
        self._prompt_is_open = False
        self._warning_at = math.inf

    def run(self, record: Path | None, force: bool) -> None:
        self._seat = self._saved.sit(self._tell_status)
        if self._bot is None:
            _in_background(self._listen_to_keyboard)
            advice = msg("Type a move or its number; {help} explains more.", help=word("help"))
            self._screen.say(advice, "dim")
        try:
            while rematch := self._play_match(record, force):
                self._saved.move_to(rematch)
                self._seat, record = self._saved.sit(self._tell_status), None
        except LeftTableError:
            self._saved.forget()
            self._screen.say(msg("You have left the table."))
        except (KeyboardInterrupt, EOFError) as error:
            print()
            link = self._seat.link
            output.say(msg("Your seat is kept. The same command returns to {link}", link=link))
            raise typer.Exit(INTERRUPTED if isinstance(error, KeyboardInterrupt) else 0) from None

    def _listen_to_keyboard(self) -> None:
        for line in keyboard.lines_as_they_come():
            self._news.put(line)
        self._news.put(None)

    def _listen_to_table(self) -> None:
        try:
            for state in self._seat.states():
                self._news.put(state)
        except Exception as error:  # noqa: BLE001 - raised again in the main thread
            self._news.put(error)

    def _play_match(self, record: Path | None, force: bool) -> str | None:
        """Returns the link of a rematch, if one is wanted."""
        with self._seat:
            self._announcer = Announcer(self._screen)
            self._commands = RemoteCommands(self._screen, self._seat, self._take, self._is_attended)
            self._state = self._seat.state()
            self._show(self._state)
            _in_background(self._listen_to_table)
            while self._state.phase != "over":
                self._step(self._state)
            view = self._state.view
            if view and view.results and (record or self._bot is None):
                saved_games.keep_record(self._folder, self._seat.record(), record, force)
            return self._rematch() if self._is_attended else None

    def _step(self, state: RemoteState) -> None:
        if state.can_return and not self._is_attended:
            self._take(self._seat.take_over())
        elif state.must_move and state.view:
            self._move(state, state.view)
        elif not state.must_get_ready:
            self._wait()
        elif state.phase == "waiting" or not self._is_attended:
            self._get_ready()
        else:
            if self._is_new_question(("ready", state.data["next_hand"])):
                self._screen.say(next_hand_prompt(state.rules.is_round_game))
                self._tell_clock()
            if self._answer() is not None:
                self._get_ready()

    def _move(self, state: RemoteState, view: View) -> None:
        if self._bot is not None:
            self._take(self._seat.move(state, self._pace.move_of(self._bot, view)))
            return
        menu = Menu(view)
        if self._is_new_question((view.hand_number, len(view.history), state.version)):
            if not (view.history and view.history[-1].drawn):
                self._screen.table(view)
            self._screen.hand(view)
            self._screen.offer(view, menu)
            self._tell_clock()
        if (line := self._answer()) is None:
            return
        try:
            move = menu.read(line, self._screen.names)
        except BonepileError as error:
            self._screen.say(error.message, "red")
        else:
            self._take(self._seat.move(state, move))

    def _get_ready(self) -> None:
        """Our randomness is chosen after the commitment is seen, and kept to check the deal by."""
        hand, commitment = self._state.data["next_hand"], self._state.data["commitment"]
        earlier_commitment, entropy = self._saved.sent_for(hand)
        if entropy is None or earlier_commitment != commitment:
            entropy = secrets.token_hex(16)
            self._saved.keep(hand=hand, commitment=commitment, entropy=entropy)
        self._take(self._seat.ready(self._state, entropy))

    def _is_new_question(self, question: object) -> bool:
        last, self._question = self._question, question
        return last != question

    def _answer(self) -> str | None:
        """A line that is no command; or None, when something else has happened first."""
        if not self._lines:
            if self._is_attended and not self._prompt_is_open:
                print(keyboard.PROMPT, end="", flush=True)
                self._prompt_is_open = True
            self._receive()
            return None
        if (line := self._lines.popleft()) is None:
            raise EOFError
        if not self._is_attended:
            output.say(keyboard.PROMPT + line)
        return None if self._commands.obey(line, self._state) else line

    def _wait(self) -> None:
        """Off turn, piped lines are kept for later, and a person's are answered at once."""
        self._question, self._warning_at = None, math.inf
        if not (self._is_attended and self._lines):
            self._receive()
        elif self._answer():
            refusal = msg("It is not your turn. To chat, begin with {say}.", say=word("say"))
            self._screen.say(refusal, "red")

    def _receive(self) -> None:
        try:
            news = self._news.get(timeout=0.5)  # With no timeout, Windows would not heed Ctrl-C.
        except queue.Empty:
            if time.monotonic() >= self._warning_at:
                self._warning_at = math.inf
                self._interrupt(clock_notice(_SECONDS_OF_WARNING))
            return
        if isinstance(news, Exception):
            raise news
        if isinstance(news, RemoteState):
            self._take(news)
        else:
            self._prompt_is_open = False
            self._lines.append(news)

    def _take(self, state: RemoteState) -> None:
        held = self._state
        if state.data["id"] == held.data["id"] and state.version >= held.version:
            self._state = state
            if _shown_of(state) != _shown_of(held):
                self._show(state)

    def _show(self, state: RemoteState) -> None:
        self._close_prompt()
        if not (self._announcer.tell(state) and state.view and state.data["fairness"]):
            return
        if fault := fault_in_deal(state, *self._saved.sent_for(state.view.hand_number)):
            warning = msg("Warning: this deal does not check out: {fault}.", fault=fault)
            self._screen.say(warning, "bold red")
        else:
            self._screen.say(msg("The deal checks out against the server's commitment."), "dim")

    def _tell_clock(self) -> None:
        self._warning_at = math.inf
        if (seconds := seconds_left(self._state)) is not None:
            self._screen.say(clock_notice(seconds), "dim", " ")
            if seconds > 2 * _SECONDS_OF_WARNING:
                self._warning_at = time.monotonic() + seconds - _SECONDS_OF_WARNING

    def _tell_status(self, error: OfflineError | None) -> None:
        offline = msg("Offline. {cause} Trying again.", cause=error)
        self._interrupt(offline if error else msg("Back online."))

    def _interrupt(self, notice: object) -> None:
        self._close_prompt()
        self._screen.say(notice, "yellow")

    def _close_prompt(self) -> None:
        if self._prompt_is_open:
            print()
            self._prompt_is_open = False

    def _rematch(self) -> str | None:
        self._warning_at = math.inf
        with suppress(KeyboardInterrupt, EOFError):
            while True:
                has_begun = self._state.data["rematch"]
                if self._is_new_question(("over", has_begun)):
                    offer = msg(
                        "Type {rematch} to play again, or Enter to leave.", rematch=word("rematch")
                    )
                    self._screen.say(sentences(has_begun and msg("A rematch has begun."), offer))
                line = self._answer()
                if line == "":
                    return None
                if line and command_in(line) == "rematch":
                    return self._seat.rematch()
        return None


def _in_background(work: Callable[[], None]) -> None:
    """The thread keeps the reader's language."""
    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()


def _shown_of(state: RemoteState) -> object:
    """A state less who is connected and the clock's time, which are no news."""
    seats = [seat | {"connected": None} for seat in state.data["seats"]]
    return seats, [state.data[part] for part in ("version", "seat", "you", "chat", "rematch")]
