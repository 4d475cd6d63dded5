"""A record, position by position, with every hand face up."""

from __future__ import annotations

import re
from contextlib import suppress

from bonepile.cli import output
from bonepile.cli.terminal import keyboard
from bonepile.cli.terminal.screen import Screen
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.phrases import span
from bonepile.present.words.catalogue import hand_word

_KEYS = "Enter: next move, b: back, a number: that move, e: end, n/p: next/previous {}, q: quit"


class Replay:
    """Hands count from 1 here, and a position is the number of its hand's moves made so far."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._record = match.to_record()
        self._hands = self._record["hands"]
        self._word = hand_word(match.rules)
        self._screen = Screen(output.console(), match.players)

    def position(self, hand: int | None, move: int | None) -> Match:
        """With no hand, the last; with no move, that hand's end."""
        hand, move = self._checked(len(self._hands) if hand is None else hand, move)
        *earlier, last = self._hands[:hand]
        cut = last | {"moves": last["moves"][:move]}
        return Match.from_record(self._record | {"hands": [*earlier, cut]})

    def show(self, hand: int | None, move: int | None) -> None:
        if hand is None and move is not None:
            hand = len(self._hands)
        if keyboard.is_typed() and keyboard.is_watched():
            self._step_from(*self._checked(1 if hand is None else hand, move or 0))
        elif move is not None:
            self._show_position(self.position(hand, move))
        else:
            self._list(None if hand is None else self._checked(hand, None)[0])

    def _checked(self, hand: int, move: int | None) -> tuple[int, int]:
        if not 1 <= hand <= len(self._hands):
            raise BonepileError(f"--hand must be {span(1, len(self._hands))} here, not {hand}.")
        last = self._length(hand)
        if move is not None and not 0 <= move <= last:
            raise BonepileError(f"--move must be 0 to {last} in {self._word} {hand}, not {move}.")
        return hand, last if move is None else move

    def _length(self, hand: int) -> int:
        return len(self._hands[hand - 1]["moves"])

    def _list(self, only: int | None) -> None:
        match = Match(self._match.rules, deal=self._hands[0]["deal"])
        for number, hand in enumerate(self._hands[:only], 1):
            if number > 1:
                match.next_hand(hand["deal"])
            is_shown = only in (None, number)
            if is_shown:
                self._screen.say(f"{self._word.capitalize()} {number}, as dealt", "bold")
                self._show_hands(match)
            for move in hand["moves"]:
                match.play(move)
            if is_shown:
                self._screen.events(match.view(None), numbered=True)
                self._show_table(match)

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

    def _show_position(self, match: Match) -> None:
        self._show_table(match)
        history = match.view(None).history
        told = "The deal."
        if history:
            view = match.view(history[-1].seat)
            told = self._screen.words(view, second_person=False).event(view.history[-1])
        self._screen.say(f" Move {len(history)} of {self._length(match.hand_number + 1)}. {told}")

    def _step_from(self, hand: int, move: int) -> None:
        keyboard.enable_editing()
        shown = None
        with suppress(EOFError):
            while True:
                if shown != (hand, move):
                    shown = hand, move
                    self._show_position(self.position(hand, move))
                    self._screen.say(_KEYS.format(self._word), "dim")
                key = keyboard.ask().strip().lower()
                if key in keyboard.QUIT_WORDS:
                    return
                try:
                    hand, move = self._after(key, hand, move)
                except BonepileError as error:
                    self._screen.say(error.message, "red")
        self._screen.say()

    def _after(self, key: str, hand: int, move: int) -> tuple[int, int]:
        last = self._length(hand)
        if key == "e":
            return hand, last
        if re.fullmatch("[0-9]{1,9}", key):
            if int(key) > last:
                raise BonepileError(f"This {self._word} has moves 0 to {last}.")
            return hand, int(key)
        if key in ("", "n"):
            if not key and move < last:
                return hand, move + 1
            if hand == len(self._hands):
                raise BonepileError(f"The record has no later {self._word if key else 'move'}.")
            return hand + 1, 0
        if key in ("b", "p"):
            if key == "b" and move:
                return hand, move - 1
            if hand == 1:
                raise BonepileError(f"The record has nothing before this {self._word}'s deal.")
            return hand - 1, self._length(hand - 1) if key == "b" else 0
        raise BonepileError(_KEYS.format(self._word))
