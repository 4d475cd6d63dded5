"""The score pad: it asks how each hand ended, and saves the answers as they are scored."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bonepile.cli import output
from bonepile.cli.terminal import keyboard
from bonepile.cli.terminal.data_folder import KeptFile
from bonepile.cli.terminal.lines import sentences
from bonepile.cli.terminal.rules import introduction, show_rules
from bonepile.cli.terminal.screen import Screen
from bonepile.cli.terminal.typed_commands import SHOWING, command_in, word
from bonepile.coach.score_pad import Entry, Pad, score_pad
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError
from bonepile.game.options import rules_from
from bonepile.i18n import msg, msg_in
from bonepile.present.words import hand_label

_HELP = {
    "undo": msg("begin this hand's answers again; at its first question, remove the last row"),
    "correct": msg("enter a row again: type its number after this word"),
    "scores": SHOWING["scores"],
    "rules": SHOWING["rules"],
    "quit": msg("stop for now"),
}


class _GoToRowError(Exception):
    def __init__(self, row: int) -> None:
        self.row = row


class ScoreKeeper:
    _rules: Rules
    _names: list[str]
    _entries: list[Entry]

    def __init__(self, folder: Path) -> None:
        self._file = KeptFile(folder, "score-pad", {"pad": None})
        self._screen = Screen(output.console(), ())
        # What was typed for the row in hand, so that a refusal costs only the wrong answer.
        self._answers: dict[str, str] = {}

    def resume(self) -> bool:
        if kept := self._file.read()["pad"]:
            self._rules, self._names = rules_from(kept["game"], kept["rules"]), kept["names"]
            self._entries = [Entry(**entry) for entry in kept["entries"]]
        return bool(kept)

    def begin(self, rules: Rules, names: list[str]) -> None:
        self._rules, self._names = rules, names
        self._keep([])

    @property
    def is_under_way(self) -> bool:
        return bool(self._entries) and self._pad().verdict is None

    def run(self) -> None:
        keyboard.enable_editing()
        self._screen.say(introduction(self._rules), "bold")
        advice = msg(
            "Give pips as a number, a sum or tiles; {help} explains more.", help=word("help")
        )
        self._screen.say(sentences(advice, self._pad().form.note), "dim")
        self._show_sheet()
        row = len(self._pad().rows)
        with suppress(EOFError):
            while True:
                try:
                    self._enter(row)
                    self._answers, row = {}, len(self._pad().rows)
                    self._show_sheet()
                except _GoToRowError as jump:
                    self._answers, row = {}, jump.row
                except BonepileError as error:
                    self._screen.say(error.message, "red")
        print()
        output.say(msg("The pad is saved. 'bonepile score' opens it again."))

    def _pad(self, entries: Sequence[Entry] | None = None) -> Pad:
        return score_pad(self._rules, self._names, self._entries if entries is None else entries)

    def _keep(self, entries: list[Entry]) -> None:
        self._pad(entries)
        rules = {"game": self._rules.game, "rules": self._rules.options}
        with self._file.changing() as kept:
            kept["pad"] = rules | {"names": self._names, "entries": [e._asdict() for e in entries]}
        self._entries = entries

    def _show_sheet(self) -> None:
        pad = self._pad()
        if pad.rows:
            self._screen.say(pad.rows[-1].note, "", " ")
            rows = [(row.label, row.points) for row in pad.rows]
            self._screen.scores(pad.columns, rows, pad.rows[-1].totals)
        if pad.verdict:
            self._screen.say(pad.verdict, "bold green", " ")

    def _enter(self, row: int) -> None:
        self._row, pad = row, self._pad()
        if row == len(pad.rows) and pad.verdict:
            prompt = msg(
                "Press Enter to leave, or type {correct} and a row", correct=word("correct")
            )
            if not self._ask(prompt):
                raise EOFError
            raise _GoToRowError(row)
        self._screen.heading(pad.rows[row].label if row < len(pad.rows) else pad.next_label)
        self._keep([*self._entries[:row], self._read_entry(pad), *self._entries[row + 1 :]])

    def _read_entry(self, pad: Pad) -> Entry:
        form, names = pad.form, self._names
        fives = []
        if form.play_points:
            self._screen.say(form.play_points)
            fives = [self._number(column) for column in pad.columns]
            with suppress(BonepileError):  # It is refused unless those points end the match.
                self._pad([*self._entries[: self._row], entry := Entry((), fives=fives)])
                return entry
        out = self._choose(msg("Who went out"), names, msg("nobody, a block"))
        asks_pips = form.asks_block_pips if out is None else form.asks_pips
        left = [
            self._ask(msg("Left with {name}", name=name)) if asks_pips and seat != out else ""
            for seat, name in enumerate(names)
        ]
        blocker, leader = (
            self._choose(question, names) if question and out is None else None
            for question in (form.blocker, form.leader)
        )
        ending = None
        if form.endings and out is not None:
            question, no_bonus = msg("Bonus for the last tile"), msg_in("bonus", "none")
            at = self._choose(question, list(form.endings.values()), no_bonus)
            ending = None if at is None else list(form.endings)[at]
        return Entry(left, out, fives, blocker, leader, ending, self._bonuses(pad))

    def _bonuses(self, pad: Pad) -> list[tuple[int, str]]:
        codes, labels = list(pad.form.bonuses), list(pad.form.bonuses.values())
        claimed: list[tuple[int, str]] = []
        while codes:
            number = len(claimed) + 1
            question = msg("Bonus {number} during the hand", number=number)
            if (at := self._choose(question, labels, msg_in("bonus", "none"))) is None:
                break
            side = self._choose(msg("Who scored bonus {number}", number=number), pad.columns)
            claimed.append((side or 0, codes[at]))
        return claimed

    def _choose(self, question: object, options: Sequence[str], none: object = None) -> int | None:
        """By number or by name. If `none` is offered it is number 0, and Enter chooses it."""
        listed = [*[(0, none)] * bool(none), *enumerate(options, 1)]
        self._screen.say("   ".join(f"{number} {option}" for number, option in listed), "dim", " ")
        while True:
            typed = self._ask(question).casefold() or "0"
            for number, option in listed:
                if typed in (str(number), str(option).casefold()):
                    return number - 1 if number else None
            self._screen.say(msg("Type one of those numbers."), "red")

    def _number(self, question: object) -> int:
        while not re.fullmatch(r"([0-9]{1,5}([+ ]+[0-9]{1,5})*)?", typed := self._ask(question)):
            self._screen.say(msg("Type a number, or a sum such as 5+10."), "red")
        return sum(map(int, re.findall("[0-9]+", typed)))

    def _ask(self, question: object) -> str:
        """Enter repeats the answer given before a refusal."""
        earlier = self._answers.get(str(question), "")
        prompt = f"{question} [{earlier}]: " if earlier else f"{question}: "
        while self._obey(line := keyboard.ask(prompt).strip()):
            pass
        self._answers[str(question)] = line or earlier
        return line or earlier

    def _obey(self, line: str) -> bool:
        first, _, number = line.partition(" ")
        command, rows = command_in(line), len(self._pad().rows)
        if command == "quit":
            raise EOFError
        if command == "undo":
            if not self._answers and self._row == rows > 0:
                self._keep(self._entries[: (rows := rows - 1)])
                self._screen.say(msg("{hand} is removed.", hand=hand_label(self._rules, rows)))
            raise _GoToRowError(rows)
        if command_in(first) == "correct":
            if number.strip() in map(str, range(1, rows + 1)):
                raise _GoToRowError(int(number) - 1)
            self._screen.say(msg("The pad has no row with that number."), "red")
        elif command == "help":
            self._screen.help(_HELP)
        elif command == "scores":
            self._show_sheet()
        elif command == "rules":
            show_rules(self._screen.console, self._rules)
        else:
            return False
        return True
