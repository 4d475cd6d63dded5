"""Tells what is new in each state, once."""

from __future__ import annotations

from bonepile.cli.terminal import colours as ink
from bonepile.cli.terminal.remote.state import State
from bonepile.cli.terminal.screen import Screen, start_of_recap
from bonepile.game.phrases import counted, listed
from bonepile.game.view import View
from bonepile.present import words


class Narrator:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._last: State | None = None
        self._chat_told = 0
        self._waiting_for: str | None = None

    def tell(self, state: State) -> bool:
        """Returns whether a hand's end was among the news."""
        last, self._last = self._last, state
        self._screen.names = state.names
        if last is None:
            changes = "".join(f" {change}." for change in words.house_rules(state.rules))
            self._screen.say(f"{words.game_title(state.rules)}.{changes}", "bold")
        if last is None or (last.names, last.seat) != (state.names, state.seat):
            names = [name + " (you)" * (at == state.seat) for at, name in enumerate(state.names)]
            ink.hanging(self._screen.console, "Seats  ", ", ".join(names), "dim")
        for number, line in state.chat:
            if number > self._chat_told:
                self._chat_told = number
                ink.hanging(self._screen.console, "  | ", line, "magenta")
        has_ended = state.view is not None and self._tell_moves(state.view, last)
        self._tell_wait(state)
        return has_ended

    def _tell_moves(self, view: View, last: State | None) -> bool:
        before = last.view if last else None
        if before is not None and before.hand_number != view.hand_number:
            before = None
        told = len(before.history) if before else 0 if last else start_of_recap(view, view.seat)
        if told > len(view.history):
            self._screen.say("  A move was taken back.")
        self._screen.events(view, told)
        has_ended = view.result is not None and not (before and before.result)
        if has_ended:
            self._screen.table(view)
            self._screen.result(view)
        elif view.is_over and not (before and before.is_over):
            self._screen.say("The host ended the match on the scores so far.")
            self._screen.score_sheet(view)
            self._screen.say(self._screen.words(view).match_result() or "", "bold green")
        elif before is None and view.turn != view.seat:
            self._screen.table(view)
            self._screen.hand(view)
            self._screen.say()
        return has_ended

    def _tell_wait(self, state: State) -> None:
        waiting_for = None
        if state.phase == "playing" and state.view and state.view.turn is not None:
            seat = state.seats[state.view.turn]
            if state.view.turn != state.seat and seat.kind != "bot":
                waiting_for = seat.name
        elif state.phase != "over" and state.seats[state.seat].is_ready:
            late = [seat.name for seat in state.seats if seat.kind == "human" and not seat.is_ready]
            if missing := sum(seat.kind == "open" for seat in state.seats):
                late.append(counted(missing, "more player"))
            waiting_for = listed(late, "and") if late else None
        if waiting_for not in (None, self._waiting_for):
            self._screen.say(f"Waiting for {waiting_for}.", "dim")
        self._waiting_for = waiting_for
