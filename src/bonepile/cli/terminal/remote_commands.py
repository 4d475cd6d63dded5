"""What can be typed at a server's table, other than a move."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from bonepile.bots import DEFAULT_OPPONENT
from bonepile.cli.terminal import hints
from bonepile.cli.terminal.announcer import seats_for_stand_ins
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.rules import show_rules
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import COACHING, SHOWING, command_in, word
from bonepile.client import RemoteSeat, RemoteState
from bonepile.client.connection import reading_an_answer
from bonepile.errors import BonepileError
from bonepile.game.view import View
from bonepile.i18n import Message, msg

_HELP = COACHING | {
    "say": msg("chat: type your message after this word"),
    "undo": msg("take back your last choice, against bots"),
    "bot": msg("let a bot play for somebody who is away, or fill the open seats"),
    "return": msg("take your seat back from a bot"),
    "resign": msg("give up the match"),
    "leave": msg("give up your seat, and let the others play on"),
    "quit": msg("disconnect, as Ctrl-C does; your seat is kept"),
}


class LeftTableError(Exception):
    pass


class RemoteCommands:
    """`take` is given each state that the server answers with. A script is not asked to confirm."""

    def __init__(
        self, screen: Screen, seat: RemoteSeat, take: Callable[[RemoteState], None], confirms: bool
    ) -> None:
        self._screen, self._seat, self._take, self._confirms = screen, seat, take, confirms
        self._awaiting_yes: Callable[[], None] | None = None

    def obey(self, line: str, state: RemoteState) -> bool:
        """False if the line is no command."""
        action, self._awaiting_yes = self._awaiting_yes, None
        first, _, text = line.partition(" ")
        command = "say" if command_in(first) == "say" else command_in(line)
        if command == "quit":
            raise EOFError
        with self._screen.showing_refusals():
            if action and command == "yes":
                action()
            elif action and command is None:
                self._screen.say(msg("Nothing is changed."))
            else:
                return self._act(command, text, state) or self._show(command, state)
        return True

    def _act(self, command: str | None, text: str, state: RemoteState) -> bool:
        if command == "say":
            self._send("chat", text=text)
        elif command == "undo":
            self._send("take-back", version=state.version)
        elif command == "return":
            self._send("return")
        elif command == "bot":
            self._call_bots(state)
        elif command == "resign":
            self._confirm(msg("Resigning loses the match."), partial(self._send, "resign"))
        elif command == "leave":
            self._confirm(msg("Leaving gives up your seat for good."), self._leave)
        elif command in COACHING:
            ask = partial(self._ask_coach, command, _dealt(state))
            if command == "hint" and state.data["you"]["hint_makes_practice"]:
                self._confirm(msg("Asking the coach makes this a practice game."), ask)
            else:
                ask()
        else:
            return False
        return True

    def _show(self, command: str | None, state: RemoteState) -> bool:
        if state.view is None and command == "help":
            self._screen.help(SHOWING, _HELP)
        elif command == "rules":
            show_rules(self._screen.console, state.rules)
        elif command == "help" or command in SHOWING:
            self._screen.answer(command, _dealt(state), _HELP)
        else:
            return False
        return True

    def _confirm(self, warning: Message, action: Callable[[], None]) -> None:
        if not self._confirms:
            action()
            return
        self._screen.say(sentences(warning, msg("Type {yes} to go on.", yes=word("yes"))), "yellow")
        self._awaiting_yes = action

    def _send(self, action: str, **fields: object) -> None:
        self._take(self._seat.act(action, **fields))

    def _call_bots(self, state: RemoteState) -> None:
        away = seats_for_stand_ins(state)
        for seat in away:
            self._send("seat", seat=seat, to=DEFAULT_OPPONENT)
        if "fill" in state.data["you"]["may"]:
            self._send("fill")
        elif not away:
            raise BonepileError(msg("There is no seat that you can give to a bot now."))

    def _leave(self) -> None:
        self._seat.request("/actions", {"action": "leave"})
        raise LeftTableError

    @reading_an_answer()
    def _ask_coach(self, question: str, view: View) -> None:
        """The server answers, since it knows whether the table allows it, and tells the others."""
        hints.show_answer(self._screen, view, self._seat.request("/coach", {"ask": question}))


def _dealt(state: RemoteState) -> View:
    if state.view is None:
        raise BonepileError(msg("Nothing is dealt yet."))
    return state.view
