"""A record, position by position, with every hand face up."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache

from bonepile.cli import output
from bonepile.cli.terminal import keyboard
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.record_positions import record_at
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import command_in
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.i18n import msg
from bonepile.present.words import hand_label

# Translators: the single letters are keys, and stay as they are.
_KEYS = msg("Enter: next move, b: back, a number: that move, e: end, n/p: other deals, q: quit")


class Replay:
    """Hands count from 1 here, and a position is the number of its hand's moves made so far."""

    def __init__(self, match: Match) -> None:
        self._match, self._last = match, match.view(None)
        self._hands = match.to_record()["hands"]
        self._screen = Screen(output.console(), match.players)
        # Stepping within a hand then replays only that hand.
        self._dealt = lru_cache(maxsize=2)(lambda hand: self.position(hand, 0))

    def position(self, hand: int | None, move: int | None) -> Match:
        return Match.from_record(record_at(self._match, hand, move, ("--hand", "--move")))

    def show(self, hand: int | None, move: int | None) -> None:
        if keyboard.is_typed() and keyboard.is_watched():
            start = self.position(1 if hand is None and move is None else hand, move or 0)
            self._step_from(len(start.hands), move or 0)
        elif move is not None:
            self._show_position(self.position(hand, move))
        else:
            self._list(self.position(1 if hand is None else hand, 0), goes_on=hand is None)

    def _moves(self, hand: int) -> list[str]:
        return list(self._hands[hand - 1]["moves"])

    def _list(self, match: Match, *, goes_on: bool) -> None:
        while True:
            number = len(match.hands)
            title = msg("{hand}, as dealt", hand=hand_label(match.rules, match.hand_number))
            self._screen.say(title, "bold")
            self._show_hands(match)
            for move in self._moves(number):
                match.play(move)
            self._screen.events(match.view(None), numbered=True)
            self._show_table(match)
            if not goes_on or number == len(self._hands):
                return
            match.next_hand(self._hands[number]["deal"])

    def _show_hands(self, match: Match) -> None:
        self._screen.every_hand([match.view(seat) for seat in range(match.rules.players)])

    def _show_table(self, match: Match) -> None:
        view = match.view(None)
        self._screen.table(view, whole=True)
        if view.result:
            self._screen.result(view)
        else:
            self._show_hands(match)
            self._screen.say()
        # A resignation is no move, so only the record's own last position knows of it.
        last, outcome = self._last, self._match.outcome
        is_last = (view.hand_number, len(view.history)) == (last.hand_number, len(last.history))
        if is_last and outcome and outcome.reason != "played":
            self._screen.say(self._screen.words(last).match_result(), "bold green", " ")

    def _show_position(self, match: Match) -> None:
        self._show_table(match)
        history = match.view(None).history
        told: object = msg("The deal.")
        if history:
            view = match.view(history[-1].seat)
            told = self._screen.words(view, second_person=False).event(view.history[-1])
        last = len(self._moves(len(match.hands)))
        place = msg("Move {number} of {last}.", number=len(history), last=last)
        self._screen.say(sentences(place, told), "", " ")

    def _step_from(self, hand: int, move: int) -> None:
        keyboard.enable_editing()
        shown = None
        with suppress(EOFError):
            while True:
                if shown != (hand, move):
                    shown, match = (hand, move), self._dealt(hand).copy()
                    for made in self._moves(hand)[:move]:
                        match.play(made)
                    self._show_position(match)
                    self._screen.say(_KEYS, "dim")
                key = keyboard.ask().strip().lower()
                command = command_in(key)
                if command == "quit":
                    return
                with self._screen.showing_refusals():
                    if command in ("help", "hand") or not self._screen.answer(
                        command, match.view(None), {}
                    ):
                        hand, move = self._after(key, hand, move)
        self._screen.say()

    def _after(self, key: str, hand: int, move: int) -> tuple[int, int]:
        last = len(self._moves(hand))
        if key == "e":
            return hand, last
        if re.fullmatch("[0-9]{1,9}", key):
            if int(key) > last:
                raise BonepileError(msg("This deal has moves 0 to {last}.", last=last))
            return hand, int(key)
        if key in ("", "n"):
            if not key and move < last:
                return hand, move + 1
            if hand == len(self._hands):
                raise BonepileError(msg("The record has no later deal."))
            return hand + 1, 0
        if key in ("b", "p"):
            if key == "b" and move:
                return hand, move - 1
            if hand == 1:
                raise BonepileError(msg("The record has nothing before this deal."))
            return hand - 1, len(self._moves(hand - 1)) if key == "b" else 0
        raise BonepileError(_KEYS)
