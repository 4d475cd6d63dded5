"""Tells what is new in each state of a server's table, once."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from babel.dates import format_timedelta
from rich.text import Text

from bonepile.cli.output import inert
from bonepile.cli.terminal import lines
from bonepile.cli.terminal.rules import introduction
from bonepile.cli.terminal.screen import Screen, start_of_recap
from bonepile.cli.terminal.seating import title_of
from bonepile.cli.terminal.typed_commands import word
from bonepile.client import RemoteState
from bonepile.client.connection import reading_an_answer
from bonepile.game.view import View
from bonepile.i18n import Message, all_of, language, msg, plural


class Announcer:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._last: RemoteState | None = None
        self._chat_told = 0
        self._notices: list[str] = []

    @reading_an_answer()
    def tell(self, state: RemoteState) -> bool:
        """Returns whether a hand's end was among the news."""
        screen, last, self._last = self._screen, self._last, state
        screen.names = [inert(_name(seat)) for seat in state.data["seats"]]
        if last is None:
            screen.say(introduction(state.rules), "bold")
        if last is None or _seating(last) != _seating(state):
            seats = lines.styled(", ".join(_seating(state)))
            lines.hanging(screen.console, f"{msg('Seats')}  ", seats, "dim")
        for line in state.data["chat"]:
            if line["number"] > self._chat_told:
                self._chat_told = line["number"]
                lines.hanging(screen.console, "  | ", Text(_chat_line(line)), "magenta")
        has_ended = state.view is not None and self._tell_moves(state, state.view, last)
        told, self._notices = self._notices, list(map(str, _notices(state)))
        for notice in self._notices:
            if notice not in told:
                screen.say(notice, "dim")
        return has_ended

    def _tell_moves(self, state: RemoteState, view: View, last: RemoteState | None) -> bool:
        screen, before = self._screen, last.view if last else None
        if before is not None and before.hand_number != view.hand_number:
            before = None
        told = len(before.history) if before else 0 if last else start_of_recap(view, view.seat)
        if told > len(view.history):
            screen.say(msg("A move was taken back."), "", "  ")
        for at in range(told, len(view.history)):
            screen.events(view, at, at + 1)
            if mover := state.data["made_by"].get(str(at)):
                screen.say(_made_by(state, view.history[at].seat, mover), "yellow", "    ")
        has_ended = view.result is not None and not (before and before.result)
        is_cut_short = state.phase == "over" and state.data["ended_early"]
        if has_ended and not is_cut_short:
            screen.table(view)
            screen.result(view)
        elif is_cut_short and not (last and last.phase == "over"):
            self._tell_early_end(state, view)
        elif before is None and not state.must_move:
            screen.table(view)
            screen.hand(view)
            screen.say()
        return has_ended

    def _tell_early_end(self, state: RemoteState, view: View) -> None:
        screen = self._screen
        screen.score_sheet(view)
        screen.say()
        screen.say(screen.words(view).match_result(), "bold green", " ")
        if not state.data["ending"]["counted"]:
            screen.say(msg("The match does not count."), "", " ")


def seconds_left(state: RemoteState) -> float | None:
    """On a clock that is running."""
    clock = state.data["clock"] or {}
    return None if clock.get("paused") else clock.get("remaining")


def clock_notice(seconds: float) -> Message:
    time = format_timedelta(timedelta(seconds=round(seconds)), threshold=2, locale=language())
    return msg("Time left on the clock: {time}.", time=time)


def seats_for_stand_ins(state: RemoteState) -> list[int]:
    return [
        at
        for at, seat in enumerate(state.data["seats"])
        if seat["kind"] == "human" and seat["away"] and "bot" in seat["offers"]
    ]


def _notices(state: RemoteState) -> Iterator[Message]:
    """The notices that are true now. Each is shown once, when it becomes true."""
    if state.phase == "over":
        yield from [msg("The match was ended early.")] if state.view is None else []
        return
    seats = state.data["seats"]
    if state.can_return:
        yield msg("A bot is playing for you. Type {command} to play again.", command=word("return"))
    if waited_for := _waited_for(state):
        yield msg("Waiting for {names}.", names=all_of(waited_for))
    for at in seats_for_stand_ins(state):
        yield msg(
            "{name} is away. Type {command} to let a bot stand in.",
            name=_name(seats[at]),
            command=word("bot"),
        )
    if "fill" in state.data["you"]["may"]:
        yield msg("Type {command} to put a bot in every open seat.", command=word("bot"))


def _waited_for(state: RemoteState) -> list[object]:
    seats = state.data["seats"]
    if state.must_move or state.must_get_ready:
        return []
    if state.phase == "playing" and state.view and state.view.turn is not None:
        return [_name(seat) for seat in [seats[state.view.turn]] if seat["kind"] != "bot"]
    late: list[object] = [_name(s) for s in seats if s["kind"] == "human" and not s["ready"]]
    if missing := sum(seat["kind"] == "open" for seat in seats):
        late.append(plural("{count} more player", "{count} more players", count=missing))
    return late


def _made_by(state: RemoteState, at: int, mover: str) -> Message:
    if at == state.seat:
        return msg("{mover} made that move for you.", mover=mover)
    return msg(
        "{mover} made that move for {name}.", mover=mover, name=_name(state.data["seats"][at])
    )


def _seating(state: RemoteState) -> list[str]:
    labels = []
    for at, seat in enumerate(state.data["seats"]):
        label: object = _name(seat)
        if seat["stand_in"]:
            label = msg("{name} (played by {bot})", name=label, bot=title_of(seat["bot"]))
        elif at == state.seat:
            label = msg("{name} (you)", name=label)
        labels.append(str(label))
    return labels


def _name(seat: dict[str, Any]) -> str:
    return str(seat["name"] or msg("Open seat"))


def _chat_line(line: dict[str, Any]) -> str:
    """The brackets keep anybody's words from passing for the game's own."""
    if line["person"] is None:
        told = msg("[table] {text}", text=line["text"])
    elif line["spectator"]:
        told = msg("[spectator: {name}] {text}", name=line["name"], text=line["text"])
    else:
        told = msg("[chat: {name}] {text}", name=line["name"], text=line["text"])
    return inert(str(told))
