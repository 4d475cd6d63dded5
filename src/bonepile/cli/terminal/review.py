"""A review, in the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from bonepile.cli import output
from bonepile.cli.terminal import lines
from bonepile.cli.terminal.hints import chance_text
from bonepile.cli.terminal.lines import sentences, shortened, styled
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.screen import Screen
from bonepile.coach.progress import Progress
from bonepile.coach.review_results import FAULTS, PARTS, Choice, Grade, HandReview, Review
from bonepile.coach.reviewing import view_before
from bonepile.game.match import Match
from bonepile.game.view import View
from bonepile.i18n import Message, decimal, msg, msg_in, plural
from bonepile.present.words import game_title, hand_label

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.,-=+*#"
_STYLES = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}
_GRADES: dict[Grade, Message] = {
    "best": msg_in("grade", "Best"),
    "good": msg_in("grade", "Good"),
    "inaccuracy": msg_in("grade", "Inaccuracy"),
    "mistake": msg_in("grade", "Mistake"),
    "blunder": msg_in("grade", "Blunder"),
}
_NAME_WIDTH = 14
_INDENT = " " * 6


class ReviewScreen:
    def __init__(self, match: Match) -> None:
        self._match, self._screen = match, Screen(output.console(), match.players)

    def show(self, review: Review, *, every_move: bool) -> None:
        for hand in review.hands:
            title = hand_label(self._match.rules, hand.number)
            self._screen.heading(title, *[msg_in("hand", "unfinished")] * (not hand.is_finished))
            self._graph(hand)
            self._moves(hand, every_move)
        self._summary(review)

    def show_briefly(self, file: Path, review: Review, *, every_move: bool) -> None:
        self._screen.heading(file, game_title(self._match.rules))
        if every_move:
            self.show(review, every_move=True)
        else:
            self._put_table(self._grades(review))

    def _graph(self, hand: HandReview) -> None:
        screen = self._screen
        screen.say(
            msg("Chance of winning, move by move (hindsight: every hand face up)"), "dim", " "
        )
        for seat, *_ in self._match.rules.sides:
            chances = [hand.dealt[seat], *(step.hindsight[seat] for step in hand.steps)]
            bars = _bars(screen, chances, screen.console.width - _NAME_WIDTH - 3)
            name = lines.fitted(Text(shortened(screen.names[seat], _NAME_WIDTH)), _NAME_WIDTH)
            screen.put([Text.assemble(" ", name, " ", bars)])
        screen.say()

    def _moves(self, hand: HandReview, every_move: bool) -> None:
        listed = [
            (made, step.choice, step.made_by)
            for made, step in enumerate(hand.steps)
            if step.choice and (every_move or step.choice.grade in FAULTS)
        ]
        for made, choice, mover in listed:
            self._move(made + 1, view_before(self._match, hand.number, made), choice, mover)
        if not listed:
            nothing = msg("No move gave away more than a little, or more than the noise.")
            self._screen.say(nothing, "", " ")
            self._screen.say()

    def _move(self, number: int, view: View, choice: Choice, mover: str | None) -> None:
        assert view.seat is not None
        screen, menu = self._screen, Menu(view)
        grade = styled(_GRADES[choice.grade], _STYLES.get(choice.grade, "green"))
        played = menu.entry_for(choice.played.move)[1]
        name: object = screen.names[view.seat]
        if mover:
            name = msg("{name} (played by {bot})", name=name, bot=mover)
        line = f"{name}: {played}, {chance_text(choice.played.to_dict())}  "
        lines.hanging(screen.console, f"{number:>4}  ", styled(line, "bold") + grade)
        screen.ends(view, _INDENT[1:])
        screen.hand(view, indent=_INDENT[1:])
        if choice.grade in FAULTS:
            better = msg(
                "Better: {move}, {chance}.",
                move=menu.entry_for(choice.best.move)[1],
                chance=chance_text(choice.best.to_dict()),
            )
            screen.say(sentences(choice.cost_text, better, *choice.best.reasons), "", _INDENT)
        screen.say()

    def _summary(self, review: Review) -> None:
        screen, splits = self._screen, review.splits
        rows = []
        for part, label in PARTS.items():
            is_change = part not in ("par", "result")
            cells = [
                f"{decimal(round(one.chance, 2) + 0, 2, signed=is_change)} ({round(one.points):+})"
                for one in (getattr(split, part) for split in splits)
            ]
            rows.append([styled(cell, "bold" * (part == "result")) for cell in (label, *cells)])
        rows.append([Text()] * len(rows[0]))
        screen.say(msg("Luck and skill: hands won, and in brackets points gained"), "bold")
        self._put_table(rows + self._grades(review))
        method = msg(
            "Moves are judged on what the player knew. The deal and the draws are measured in "
            "hindsight. Guesses are how choices about unseen tiles happened to turn out."
        )
        screen.say(method, "dim")

    def _grades(self, review: Review) -> list[list[Text]]:
        steps = (step for hand in review.hands for step in hand.steps)
        counts = Counter((step.seat, step.choice.grade) for step in steps if step.choice)
        return [
            [styled(title), *(styled(counts[seat, grade]) for seat in range(len(review.players)))]
            for grade, title in _GRADES.items()
        ]

    def _put_table(self, rows: list[list[Text]]) -> None:
        names = (Text(shortened(name, _NAME_WIDTH), "bold") for name in self._screen.names)
        self._screen.put(lines.grid([[Text(), *names], *rows], self._screen.console.width))


def show_progress(name: str, progress: Progress) -> None:
    screen = Screen(output.console(), ())
    screen.heading(name)
    screen.say(sentences(*progress.sentences), "", " ")
    if len(progress.trend) > 1 and (highest := max(point.cost for point in progress.trend)):
        label = str(msg("Given away a move, game by game"))
        shares = [point.cost / highest for point in progress.trend]
        screen.labelled(label, [_bars(screen, shares, screen.console.width - len(label) - 3)])
    for habit in progress.habits:
        cost = plural(
            "{habit}: {count} time, at a cost of {cost} wins.",
            "{habit}: {count} times, at a cost of {cost} wins.",
            habit=habit.title,
            count=habit.count,
            cost=decimal(habit.cost),
        )
        screen.say(cost, "bold", " ")
        screen.say(habit.advice, "dim", "   ")
    if not progress.habits:
        screen.say(msg("No kind of mistake stands out."), "", " ")


def _bars(screen: Screen, shares: Sequence[float], room: int) -> Text:
    bars, room = _ASCII_BARS if screen.console.options.ascii_only else _BARS, max(room, 10)
    if len(shares) > room:
        shares = [shares[at * (len(shares) - 1) // (room - 1)] for at in range(room)]
    return Text("".join(bars[round(share * (len(bars) - 1))] for share in shares), "cyan")
