"""Playing one seat of a server's table, as a person or with a bot."""

from __future__ import annotations

import queue
import secrets
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import typer

from bonepile.bots import bot, bot_name
from bonepile.cli import output
from bonepile.cli.status import INTERRUPTED
from bonepile.cli.terminal import coaching, keyboard, rulebook, saves, seating
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.pace import Pace
from bonepile.cli.terminal.remote.answers import hint_from, tracker_from
from bonepile.cli.terminal.remote.link import Link, OfflineError, wait_before_attempt
from bonepile.cli.terminal.remote.narrator import Narrator
from bonepile.cli.terminal.remote.state import State, read_state
from bonepile.cli.terminal.remote.ticket import Ticket
from bonepile.cli.terminal.screen import Screen
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.view import View
from bonepile.present.words.catalogue import hand_word

_HELP = {
    **coaching.HELP,
    "say TEXT": "chat with the table",
    "quit": "leave, as Ctrl-C does; your seat is kept",
}
# The table moved on while a request was on its way. The socket brings the news.
_OVERTAKEN = ("stale", "not-your-turn", "wrong-hand", "not-now")

News = dict[str, Any] | BonepileError | str | None
"""A state, the socket's failure, a typed line, or the end of input."""


class RemoteGame:
    """The socket and the keyboard each feed one queue from a thread; all else happens here."""

    _state: State

    def __init__(
        self, folder: Path, url: str, name: str | None, bot_given: str | None, pace: float
    ) -> None:
        name = None if name is None else seating.checked_name(name)
        level = None if bot_given is None else bot_name(bot_given)
        self._folder = folder
        self._ticket = Ticket(folder, Link.parse(url), name, level)
        self._bot = bot(level) if level else None
        self._pace = Pace(pace if keyboard.is_watched() else 0)
        self._screen = Screen(output.console(), ())
        self._is_attended = self._bot is None and keyboard.is_typed()
        self._news: queue.Queue[News] = queue.Queue()
        self._lines: deque[str | None] = deque()
        self._is_offline = False
        # What the person was last asked, so that chat and presence do not ask it again.
        self._question: object = None
        self._prompt_is_open = False

    def run(self, record: Path | None) -> None:
        self._ticket.sit()
        if self._bot is None:
            threading.Thread(target=self._listen_to_keyboard, daemon=True).start()
            self._screen.say("Type a move or its number; help explains more.", "dim")
        try:
            while rematch := self._play_match(record):
                self._ticket.move_to(rematch)
                record = None
        except (KeyboardInterrupt, EOFError) as error:
            print(f"\nYour seat is kept. The same command returns to {self._ticket.link.page}")
            raise typer.Exit(INTERRUPTED if isinstance(error, KeyboardInterrupt) else 0) from None

    def _listen_to_keyboard(self) -> None:
        for line in keyboard.lines_as_they_come():
            self._news.put(line)
        self._news.put(None)

    def _play_match(self, record: Path | None) -> str | None:
        """Returns the table of a rematch, if one is wanted."""
        link, token, stop = self._ticket.link, self._ticket.token, threading.Event()
        self._narrator = Narrator(self._screen)
        self._state = read_state(self._request(""))
        self._show(self._state)
        threading.Thread(
            target=link.follow, args=(token, self._news.put, stop), daemon=True
        ).start()
        try:
            while self._state.phase != "over":
                self._step()
            self._keep_record(record)
            return self._rematch() if self._is_attended else None
        finally:
            stop.set()

    def _step(self) -> None:
        state = self._state
        if state.phase == "playing":
            if state.view is not None and state.view.turn == state.seat:
                self._move(state.view)
            else:
                self._wait()
        elif state.seats[state.seat].is_ready:
            self._wait()
        elif state.phase == "waiting" or not self._is_attended:
            self._get_ready()
        else:
            if self._is_new_question("ready"):
                self._screen.say(f"Press Enter for the next {hand_word(state.rules)}.")
            if self._answer() is not None:
                self._get_ready()

    def _move(self, view: View) -> None:
        if self._bot is not None:
            move = self._pace.move_of(self._bot, view)
        else:
            menu = Menu(view)
            if self._is_new_question((view.seat, view.hand_number, len(view.history))):
                self._offer(view, menu)
            if (line := self._answer()) is None:
                return
            try:
                move = menu.read(line)
            except BonepileError as error:
                self._screen.say(error.message, "red")
                return
        self._send("/moves", {"version": self._state.version, "move": str(move)})

    def _offer(self, view: View, menu: Menu) -> None:
        if not (view.history and view.history[-1].drawn):
            self._screen.table(view)
        self._screen.hand(view)
        self._screen.offer(view, menu)
        if self._state.seconds_left is not None:
            self._screen.say(f" The clock gives you {self._state.seconds_left:.0f} seconds.", "dim")

    def _get_ready(self) -> None:
        """Our randomness is chosen after the commitment is seen, and kept to check the deal by."""
        hand, commitment = self._state.next_hand, self._state.commitment
        earlier_commitment, entropy = self._ticket.sent_for(hand)
        if entropy is None or earlier_commitment != commitment:
            entropy = secrets.token_hex(16)
            self._ticket.keep(hand=hand, commitment=commitment, entropy=entropy)
        self._send("/ready", {"hand": hand, "entropy": entropy})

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
        line = self._lines.popleft()
        if line is not None and not self._is_attended:
            print(keyboard.PROMPT + output.inert(line))
        return None if self._obey(line) else line

    def _wait(self) -> None:
        """A script's lines wait for their turn. A person's are dealt with as they come."""
        if not (self._is_attended and self._lines):
            self._receive()
        elif not self._obey(line := self._lines.popleft()) and line:
            self._screen.say("It is not your turn. To chat, begin with say.", "red")

    def _obey(self, line: str | None) -> bool:
        if line is None or line.lower() in keyboard.QUIT_WORDS:
            raise EOFError
        try:
            return self._carry_out(line)
        except BonepileError as error:
            self._screen.say(output.inert(error.message), "red")
            return True

    def _carry_out(self, line: str) -> bool:
        """False if the line is no command."""
        command, view = line.lower(), self._state.view
        word, _, text = line.partition(" ")
        if word.lower() == "say":
            self._take(self._ticket.request("/actions", {"action": "chat", "text": text}))
        elif command in coaching.HELP:
            self._ask_coach(command)
        elif view is not None:
            return self._screen.answer(command, view, _HELP)
        elif command == "rules":
            rulebook.show_rules(self._screen.console, self._state.rules)
        else:
            self._screen.help(None, _HELP)
        return True

    def _ask_coach(self, question: str) -> None:
        """The server answers, since it knows whether the table allows it, and tells the others."""
        view = self._state.view
        if view is None:
            raise BonepileError("Nothing is dealt yet.")
        answer = self._ticket.request("/coach", {"ask": question})
        if question == "tracker":
            coaching.show_tracker(self._screen, tracker_from(answer, view))
            return
        hint, train = hint_from(answer, view)
        coaching.show_hint(self._screen, hint)
        if train:
            coaching.show_train(self._screen, train)

    def _receive(self) -> None:
        # A wait without a timeout does not heed Ctrl-C on Windows.
        with suppress(queue.Empty):
            news = self._news.get(timeout=0.5)
            if isinstance(news, OfflineError):
                self._set_offline(news)
            elif isinstance(news, BonepileError):
                raise news
            elif isinstance(news, dict):
                self._set_offline(None)
                self._take(news)
            else:
                self._prompt_is_open = False
                self._lines.append(news)

    def _take(self, sent: dict[str, Any]) -> None:
        if sent.get("id") != self._ticket.link.table:
            return
        state = read_state(sent)
        if state.version >= self._state.version and not _tell_the_same(state, self._state):
            self._state = state
            self._show(state)

    def _show(self, state: State) -> None:
        self._close_prompt()
        if not self._narrator.tell(state) or state.revealed is None or state.view is None:
            return
        if fault := state.fault_in_deal(*self._ticket.sent_for(state.view.hand_number)):
            self._screen.say(f"Warning: this deal does not check out: {fault}.", "bold red")
        else:
            self._screen.say("The deal checks out against the server's commitment.", "dim")

    def _close_prompt(self) -> None:
        if self._prompt_is_open:
            print()
            self._prompt_is_open = False

    def _set_offline(self, error: OfflineError | None) -> None:
        if self._is_offline != (error is not None):
            self._is_offline = error is not None
            self._close_prompt()
            news = f"Offline. {error} Trying again." if error else "Back online."
            self._screen.say(output.inert(news), "yellow")

    def _request(self, route: str, body: object = None) -> dict[str, Any]:
        """Sent until it is answered. The version in a move makes sending it twice harmless."""
        failures = 0
        while True:
            try:
                return self._ticket.request(route, body)
            except OfflineError as error:
                self._set_offline(error)
                time.sleep(wait_before_attempt(failures))
                failures += 1

    def _send(self, route: str, body: object) -> None:
        try:
            self._take(self._request(route, body))
        except BonepileError as error:
            if error.code not in _OVERTAKEN:
                raise
            self._question = None
            self._take(self._request(""))

    def _keep_record(self, path: Path | None) -> None:
        view = self._state.view
        if view is None or not view.results or (path is None and self._bot is not None):
            return
        match = Match.from_record(self._request("/record"))
        if path is None:
            path = saves.keep_record(self._folder, match)
        else:
            match.save(path)
        print(output.inert(f"The record is in {path}"))

    def _rematch(self) -> str | None:
        with suppress(KeyboardInterrupt, EOFError):
            while True:
                if self._is_new_question(("over", self._state.rematch)):
                    offer = "A rematch has begun. " * bool(self._state.rematch)
                    self._screen.say(f"{offer}Type rematch to play again, or Enter to leave.")
                line = self._answer()
                if line == "":
                    return None
                if line is not None and line.lower() == "rematch":
                    return str(self._request("/rematch", {}).get("id"))
        return None


def _tell_the_same(one: State, other: State) -> bool:
    """Whether two states differ at most in who is connected, which the terminal does not show."""
    parts = ("version", "seats", "seat", "chat", "rematch")
    return all(getattr(one, part) == getattr(other, part) for part in parts)
