"""What a seat is shown: the moves as they are made, the table, its hand and the scores."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from bonepile.cli.output import inert
from bonepile.cli.terminal import colours as ink
from bonepile.cli.terminal import rulebook
from bonepile.cli.terminal.board import Board
from bonepile.cli.terminal.menu import Menu
from bonepile.game.phrases import counted, half_name, listed
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.present.words import Commentary, game_title

_LABEL_WIDTH = 8
_LONGEST_NAME = 20
_MOST_MOVES_EXPLAINED = 9

_MOVE_HELP = {
    "2": "the move with that number; Enter alone makes the only move",
    "6-4": "that tile, if it fits in one way (64 works up to double-nine)",
    "6-4@4": "that tile, on the end that shows 4",
}
_MATADOR_HELP = {"5-2@4": "a matador lies as typed: here the 2 faces out"}
_TRAIN_HELP = {"6-4@t0": "that tile, on the train t0; the Mexican train is mex"}
_COMMAND_HELP = {
    "table": "show every tile on the table",
    "moves": "list the moves of this hand",
    "scores": "show the score sheet",
    "rules": "explain the rules in force",
}


class Screen:
    def __init__(self, console: Console, names: Sequence[str]) -> None:
        self.console = console
        self.names = [inert(name) for name in names]
        self._marks = ink.marks_for(console)

    def say(self, text: str = "", style: str = "") -> None:
        ink.hanging(self.console, "", Text(text, style))

    def words(self, view: View, *, second_person: bool = True) -> Commentary:
        return Commentary(view, self.names, second_person=second_person)

    def events(self, view: View, start: int = 0, *, numbered: bool = False) -> None:
        commentary = self.words(view)
        for number, event in enumerate(view.history[start:], start + 1):
            label = f"{number:>4}  " if numbered else "  "
            ink.hanging(self.console, label, commentary.event(event), "dim")

    def table(self, view: View, *, whole: bool = False) -> None:
        width, commentary = self.console.width, self.words(view)
        title = f"{game_title(view.rules)} {self._marks.dot} {commentary.stage()}"
        self._heading(title)
        self._put(ink.flowed(Text(" "), self._seats(view), width, "  "))
        self.say()
        board = Board(view, self._marks, width - 1, whole=whole).lines(self._labels(view))
        self._put([*ink.under(Text(" "), board), Text()])
        if not view.hand_over and (needs := self._needs(view)):
            self._put(ink.flowed(_label("Ends"), needs, width, "   "))
        if view.history and (count := commentary.count()):
            ink.hanging(self.console, _label("Count").plain, count, "dim")
            if view.hand_over:
                self.say()

    def hand(self, view: View, label: str = "Hand") -> None:
        playable = {move.tile for move in view.legal_moves()}
        tiles = [
            self._tile(view, tile, "ivory" if tile in playable else "bare") for tile in view.hand
        ]
        self._put(ink.flowed(_label(label), tiles, self.console.width))

    def every_hand(self, views: Sequence[View]) -> None:
        for view, label in zip(views, self._aligned(self.names), strict=True):
            self.hand(view, label.plain)

    def offer(self, view: View, menu: Menu) -> None:
        commentary = self.words(view)
        turn = Text(commentary.turn(), "bold")
        self.say()
        ink.hanging(self.console, " ", Text.assemble(turn, " ", commentary.duty() or ""))
        text_width = max(map(len, menu.texts))
        entries = [
            Text.assemble((f"{menu.label(number):>3} ", "bold cyan"), " ", text.ljust(text_width))
            for number, text in enumerate(menu.texts, 1)
        ]
        if len(entries) > _MOST_MOVES_EXPLAINED:
            self._put(ink.flowed(Text(), entries, self.console.width))
            return
        for entry, move in zip(entries, menu.moves, strict=True):
            meaning = commentary.move(move).removeprefix(f"{move.tile} ")
            if view.rules.join_sum and (call := commentary.calls_for(move)):
                meaning += f"; then it needs {call}"
            entry.append(f"  {meaning}{' (Enter)' * (len(entries) == 1)}", "dim")
            self._put([entry])

    def result(self, view: View) -> None:
        assert view.result is not None
        told = self.words(view).result(view.result)
        ink.hanging(self.console, " ", Text(told.headline, "bold"))
        labels = self._aligned(self._labels(view))
        for label, tiles, pips in zip(labels, view.result.tiles_left, told.pips, strict=True):
            # The sum of a very long hand breaks after a plus.
            terms = ink.in_rows(map(Text, re.split(r"(?<=\+)", pips)), self.console.width // 2, 0)
            sums = [Text().join(row) for row in terms]
            pieces = [*(ink.tile(*tile) for tile in tiles), *sums] if tiles else [Text("no tiles")]
            self._put(ink.flowed(Text.assemble("   ", label, " "), pieces, self.console.width))
        for sentence in told.scoring:
            ink.hanging(self.console, " ", sentence)
        if view.rules.target or view.rules.rounds > 1:
            self.score_sheet(view)
        if verdict := self.words(view).match_result():
            self.say()
            ink.hanging(self.console, " ", Text(verdict, "bold green"))
        self.say()

    def score_sheet(self, view: View) -> None:
        sheet = self.words(view).score_sheet()
        rows: list[tuple[str, Sequence[object], str]] = [
            ("", sheet.columns, "bold"),
            *((row.label, row.points, "") for row in sheet.rows),
            ("Total", sheet.totals, "bold"),
        ]
        label_width = max(len(label) for label, _, _ in rows)
        widest = 1 + max(4, *(Text(column).cell_len for column in sheet.columns))
        width = min(widest, (self.console.width - label_width - 1) // len(sheet.columns) - 1)
        self.say()
        for label, cells, style in rows:
            texts = [Text(_shortened(str(cell), width), style) for cell in cells]
            for text in texts:
                text.align("right", width)
            self._put([ink.spaced([Text(f" {label:<{label_width}}", "dim"), *texts])])

    def help(self, view: View | None, more: dict[str, str]) -> None:
        if view is None:
            entries = more
        else:
            entries = _MOVE_HELP | (_MATADOR_HELP if view.rules.join_sum else {})
            entries |= (_TRAIN_HELP if view.trains else {}) | _COMMAND_HELP | more
        for typed, meaning in entries.items():
            ink.hanging(self.console, f"  {typed:<10}", meaning, "bold")
        if view is not None:
            matador = "; * marks a matador" * bool(view.rules.join_sum)
            self.say(f"  {self._marks.open_end} is an open end{matador}.", "dim")

    def answer(self, command: str, view: View, more_help: dict[str, str]) -> bool:
        """Carry out a command that only shows something. False if it is none of those."""
        if command in ("help", "h", "?"):
            self.help(view, more_help)
        elif command == "table":
            self.table(view, whole=True)
            if view.hand:
                self.hand(view)
        elif command == "moves":
            self.events(view, numbered=True)
            if not view.history:
                self.say("No move has been made yet.")
        elif command in ("scores", "score"):
            self.score_sheet(view)
        elif command == "rules":
            rulebook.show_rules(self.console, view.rules)
        else:
            return False
        return True

    def _heading(self, title: str) -> None:
        rule = self._marks.rule
        rest = rule * (self.console.width - len(title) - 4)
        self._put([Text(), Text.assemble((rule * 2, "dim"), (f" {title} ", "bold"), (rest, "dim"))])

    def _put(self, lines: Sequence[Text]) -> None:
        ink.put(self.console, lines)

    def _labels(self, view: View) -> list[str]:
        return ["You" if seat == view.seat else name for seat, name in enumerate(self.names)]

    def _aligned(self, names: Sequence[str]) -> list[Text]:
        texts = [Text(_shortened(name, _LONGEST_NAME)) for name in names]
        return [ink.fitted(text, max(each.cell_len for each in texts)) for text in texts]

    def _tile(self, view: View, tile: Tile, finish: ink.Finish) -> Text:
        return ink.tile(*tile, finish) + Text("*" * self.words(view).is_matador(tile), "bold red")

    def _seats(self, view: View) -> list[Text]:
        labels = self._labels(view)
        shows_points = view.rules.target or view.rules.rounds > 1 or view.count is not None
        cells: list[Text] = []
        for seat in (seat for side in view.rules.sides for seat in side):
            is_partner = view.rules.teams and seat > 1
            name = _shortened(labels[seat], _LONGEST_NAME)
            mark = f"{self._marks.turn} " if seat == view.turn else "  "
            cell = Text.assemble(
                (mark, "green"), (name, "bold"), f": {counted(view.tile_counts[seat], 'tile')}"
            )
            if is_partner:
                cell = Text.assemble(cells.pop(), " & ", cell if seat == view.turn else cell[2:])
            if shows_points and (is_partner or not view.rules.teams):
                cell.append(f", {counted(view.scores[seat], 'point')}")
            cells.append(cell)
        if view.rules.drawing != "none":
            cells.append(Text(f"  Boneyard: {view.boneyard_count}", "dim"))
        if sum(cell.cell_len + 2 for cell in cells) <= self.console.width:
            return cells
        widest = max(cell.cell_len for cell in cells)
        return [ink.fitted(cell, widest) for cell in cells]

    def _needs(self, view: View) -> list[Text]:
        commentary = self.words(view)
        ends = [end for end in view.ends if end.is_available]
        if view.trains:
            return [Text(f"{end.name} needs {commentary.needs(end)}") for end in ends]
        by_number = {end.number: end for end in sorted(ends, key=lambda end: -end.number)}
        if ends and not view.rules.join_sum:
            return [Text.assemble("need ", (listed(map(half_name, by_number)), "bold"))]
        return [
            Text.assemble((str(half_name(number)), "bold"), f" needs {commentary.needs(end)}")
            for number, end in by_number.items()
        ]


def start_of_recap(view: View, seat: int | None) -> int:
    """Where in the history the moves begin that were made since this seat's last."""
    history = view.history
    return next((at for at in range(len(history), 0, -1) if history[at - 1].seat == seat), 0)


def _label(text: str) -> Text:
    return Text(f" {text} ".ljust(_LABEL_WIDTH), "dim")


def _shortened(name: str, width: int) -> str:
    """Cut in the middle, because names often differ only by a final number."""
    if Text(name).cell_len <= width:
        return name
    last = name[-1]
    return f"{ink.fitted(Text(name), width - 1 - Text(last).cell_len).plain}~{last}"
