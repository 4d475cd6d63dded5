"""A review, in the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bonepile.cli.output import inert
from bonepile.cli.terminal import colours as ink
from bonepile.cli.terminal.coaching import chance_text
from bonepile.coach.verdicts import FAULTS, PARTS, Choice, HandReview, Review, Split, Step
from bonepile.game.match import Match
from bonepile.present.words.catalogue import hand_word

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.,-=+*#"
_STYLES = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}
_NAME_WIDTH = 14


class ReviewScreen:
    def __init__(self, console: Console, match: Match) -> None:
        self._console, self._rules = console, match.rules
        self._names = [inert(name) for name in match.players]
        self._bars = _ASCII_BARS if console.options.ascii_only else _BARS

    def show(self, review: Review, *, every_move: bool) -> None:
        for hand in review.hands:
            title = f"{hand_word(self._rules).capitalize()} {hand.number + 1}"
            self._say(title + " (unfinished)" * (not hand.is_finished), "bold")
            self._graph(hand)
            self._moves(hand, every_move)
        self._summary(review)

    def _say(self, text: str = "", style: str = "", indent: str = "") -> None:
        ink.hanging(self._console, indent, Text(text, style))

    def _graph(self, hand: HandReview) -> None:
        self._say("Chance of winning, move by move (hindsight: every hand face up)", "dim", " ")
        room = max(self._console.width - _NAME_WIDTH - 3, 10)
        for seat, *_ in self._rules.sides:
            chances = [hand.dealt[seat], *(step.hindsight[seat] for step in hand.steps)]
            if len(chances) > room:
                chances = [chances[at * (len(chances) - 1) // (room - 1)] for at in range(room)]
            bars = "".join(self._bars[round(chance * (len(self._bars) - 1))] for chance in chances)
            name = ink.fitted(Text(self._names[seat]), _NAME_WIDTH)
            ink.put(self._console, [Text.assemble(" ", name, " ", (bars, "cyan"))])
        self._say()

    def _moves(self, hand: HandReview, every_move: bool) -> None:
        listed = [
            (number, step, step.choice)
            for number, step in enumerate(hand.steps, 1)
            if step.choice and (every_move or step.choice.grade in FAULTS)
        ]
        for number, step, choice in listed:
            self._move(number, step, choice)
        if not listed:
            self._say("No move gave away more than a little, or more than the noise.", "", " ")
        self._say()

    def _move(self, number: int, step: Step, choice: Choice) -> None:
        grade = (choice.grade, _STYLES.get(choice.grade, "green"))
        line = Text.assemble(f"{self._names[step.seat]}: {step.move}, ", grade)
        ink.hanging(self._console, f"{number:>4}  ", line + Text(f", {chance_text(choice.played)}"))
        if choice.grade in FAULTS:
            best, points = choice.best, f"{choice.loss.points:+.1f} points"
            better = f"Better: {best.move}, {chance_text(best)} and {points}."
            self._say(f"{better} {' '.join(best.reasons)}", "dim", " " * 6)

    def _summary(self, review: Review) -> None:
        grades = Counter(
            (step.seat, step.choice.grade)
            for hand in review.hands
            for step in hand.steps
            if step.choice
        )
        self._say("Luck and skill: hands won, and in brackets points gained on the others", "bold")
        seats = range(len(self._names))
        for first in range(0, len(seats), 4):
            group = seats[first : first + 4]
            table = self._splits([review.splits[seat] for seat in group], group)
            for grade in ("best", "good", *FAULTS):
                table.add_row(grade.capitalize(), *(str(grades[seat, grade]) for seat in group))
            self._console.print(table)
        self._say(
            "Moves are judged on what the player knew. The deal and the draws are measured in "
            "hindsight. Guesses are how choices about unseen tiles happened to turn out.",
            "dim",
        )

    def _splits(self, splits: Sequence[Split], seats: range) -> Table:
        table = Table(box=None, header_style="bold")
        table.add_column()
        for seat in seats:
            table.add_column(ink.fitted(Text(self._names[seat]), 12), justify="right")
        for part, label in PARTS.items():
            sign = "" if part in ("par", "result") else "+"
            prospects = [getattr(split, part) for split in splits]
            cells = [f"{one.chance:{sign}z.2f} ({one.points:+z.0f})" for one in prospects]
            table.add_row(str(label), *cells, style="bold" if part == "result" else "")
        table.add_row()
        return table
