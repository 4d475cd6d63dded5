"""What a seat is shown: the moves as they are made, the table, its hand and the scores."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from bonepile.cli.output import inert
from bonepile.cli.terminal import colours, lines
from bonepile.cli.terminal.board import BoardDrawing
from bonepile.cli.terminal.lines import sentences, shortened, styled
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.rules import show_rules
from bonepile.cli.terminal.typed_commands import SHOWING, help_rows
from bonepile.errors import BonepileError
from bonepile.game.phrases import half_name
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import Message, msg, msg_in, one_of, plural
from bonepile.present.words import Commentary, game_title

_LABEL_WIDTH = 8
_LONGEST_NAME = 20
_MOST_MOVES_EXPLAINED = 9

_READINGS = {
    "ends": Commentary.read_ends,
    "hand": Commentary.read_hand,
    "counts": Commentary.read_counts,
    "last": Commentary.read_last,
}
_MOVE_HELP = {
    "2": msg("the move with that number; Enter alone makes the only move"),
    "6-4": msg("that tile, if it fits in one way (64 works up to double-nine)"),
    "6-4@4": msg("that tile, on the end that shows 4"),
}
_MATADOR_HELP = {"5-2@4": msg("a matador lies as typed: here the 2 faces out")}
_TRAIN_HELP = {"6-4@t0": msg("that tile, on the train t0; the Mexican train is mex")}


class Screen:
    def __init__(self, console: Console, names: Sequence[str]) -> None:
        self.console = console
        self.names = [inert(name) for name in names]
        self._marks = colours.marks_for(console)

    def say(self, words: object = "", style: str = "", indent: str = "") -> None:
        lines.hanging(self.console, indent, styled(words, style))

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Bad input ends the block with its message, and the game goes on."""
        try:
            yield
        except BonepileError as error:
            self.say(error.message, "red")

    def put(self, rows: Iterable[Text]) -> None:
        lines.put(self.console, rows)

    def labelled(self, label: object, pieces: Iterable[Text], gap: str = " ") -> None:
        start = Text(f" {label} ".ljust(_LABEL_WIDTH), "dim")
        self.put(lines.flowed(start, pieces, self.console.width, gap))

    def words(self, view: View, *, second_person: bool = True) -> Commentary:
        return Commentary(view, self.names, second_person=second_person)

    def events(
        self, view: View, start: int = 0, stop: int | None = None, *, numbered: bool = False
    ) -> None:
        commentary = self.words(view)
        for number, event in enumerate(view.history[start:stop], start + 1):
            label = f"{number:>4}  " if numbered else "  "
            lines.hanging(self.console, label, commentary.event(event), "dim")

    def table(self, view: View, *, whole: bool = False) -> None:
        width, commentary = self.console.width, self.words(view)
        self.heading(game_title(view.rules), commentary.stage())
        self.put(lines.flowed(Text(" "), self._seats(view), width, "  "))
        self.say()
        board = BoardDrawing(view, self._marks, width - 1, whole=whole).lines(self._labels(view))
        self.put([*lines.under(Text(" "), board), Text()])
        self.ends(view)
        if view.laid and (count := commentary.count()):
            self.labelled(msg_in("sum of the ends", "Count"), _broken_sum(count, width), "")
            if view.hand_over:
                self.say()

    def ends(self, view: View, indent: str = "") -> None:
        if not view.hand_over and (needs := self._needs(view)):
            self.labelled(indent + str(msg_in("of the line", "Ends")), map(styled, needs), "   ")

    def hand(self, view: View, label: object = None, indent: str = "") -> None:
        playable = {move.tile for move in view.legal_moves()}
        tiles = [
            self._tile(view, tile, "ivory" if tile in playable else "bare") for tile in view.hand
        ]
        self.labelled(indent + str(label or msg_in("tiles held", "Hand")), tiles)

    def every_hand(self, views: Sequence[View]) -> None:
        for view, label in zip(views, _aligned(self.names), strict=True):
            self.hand(view, label.plain)

    def offer(self, view: View, menu: Menu) -> None:
        commentary = self.words(view)
        turn = styled(commentary.turn(), "bold")
        self.say()
        lines.hanging(self.console, " ", Text.assemble(turn, " ", styled(commentary.duty() or "")))
        text_width = max(map(len, menu.texts))
        entries = [
            Text.assemble((f"{menu.label(number):>3} ", "bold cyan"), " ", text.ljust(text_width))
            for number, text in enumerate(menu.texts, 1)
        ]
        if len(entries) > _MOST_MOVES_EXPLAINED:
            self.put(lines.flowed(Text(), entries, self.console.width))
            return
        for entry, move in zip(entries, menu.moves, strict=True):
            meaning: object = commentary.move(move)
            if view.rules.join_sum and (call := commentary.calls_for(move)):
                meaning = msg("{move}; then it needs {tile}", move=meaning, tile=call)
            if len(entries) == 1:
                meaning = msg("{move} (Enter)", move=meaning)
            room = max(self.console.width - entry.cell_len - 2, 20)
            self.put(
                lines.under(entry + "  ", list(styled(meaning, "dim").wrap(self.console, room)))
            )

    def result(self, view: View) -> None:
        """The hand's own row of the score sheet, and the whole sheet when the match is over."""
        assert view.result is not None
        told, width = self.words(view).result(view.result), self.console.width
        self.say(told.headline, "bold", " ")
        labels = _aligned(self._labels(view))
        for label, tiles, pips in zip(labels, view.result.tiles_left, told.pips, strict=True):
            pieces = [*(colours.tile(*tile) for tile in tiles), *_broken_sum(pips, width)]
            start = Text.assemble("   ", label, " ")
            self.put(lines.flowed(start, pieces if tiles else [styled(msg("no tiles"))], width))
        for sentence in told.scoring:
            self.say(sentence, "", " ")
        if view.rules.target or view.rules.rounds > 1:
            self.score_sheet(view, None if view.is_over else 1)
        if verdict := self.words(view).match_result():
            self.say()
            self.say(verdict, "bold green", " ")
        self.say()

    def score_sheet(self, view: View, latest: int | None = None) -> None:
        sheet = self.words(view).score_sheet(latest)
        self.scores(sheet.columns, [(row.label, row.points) for row in sheet.rows], sheet.totals)

    def scores(
        self,
        columns: Sequence[object],
        rows: Sequence[tuple[object, Sequence[int]]],
        totals: Sequence[int],
    ) -> None:
        longest = self.console.width // 3
        cells = [
            [Text(), *(styled(shortened(str(name), longest), "bold") for name in columns)],
            *([styled(label, "dim"), *map(styled, points)] for label, points in rows),
            [styled(msg("Total"), "dim"), *(styled(total, "bold") for total in totals)],
        ]
        self.put([Text(), *lines.grid(cells, self.console.width)])

    def help(self, *groups: dict[str, Message]) -> None:
        typed, meanings = zip(*help_rows(*groups), strict=True)
        for label, meaning in zip(lines.aligned(typed), meanings, strict=True):
            lines.hanging(self.console, f"  {label}  ", meaning, "bold")

    def answer(self, command: str | None, view: View, more_help: dict[str, Message]) -> bool:
        """Carry out a command that only shows something. False if it is none of those."""
        if command == "help":
            self._help_with_moves(view, more_help)
        elif command in _READINGS:
            self.say(_READINGS[command](self.words(view)))
        elif command == "table":
            self.table(view, whole=True)
            if view.hand:
                self.hand(view)
        elif command == "moves":
            self.events(view, numbered=True)
            if not view.history:
                self.say(msg("No moves yet."))
        elif command == "scores":
            self.score_sheet(view)
        elif command == "rules":
            show_rules(self.console, view.rules)
        else:
            return False
        return True

    def heading(self, *parts: object) -> None:
        rule, title = self._marks.rule, styled(f" {self._marks.dot} ".join(map(str, parts)), "bold")
        rest = rule * (self.console.width - title.cell_len - 4)
        self.put([Text(), Text.assemble((rule * 2, "dim"), " ", title, " ", (rest, "dim"))])

    def _help_with_moves(self, view: View, more: dict[str, Message]) -> None:
        special = _MATADOR_HELP if view.rules.join_sum else _TRAIN_HELP if view.trains else {}
        self.help(_MOVE_HELP, special, SHOWING, more)
        open_end = msg("{mark} is an open end.", mark=self._marks.open_end)
        self.say(
            sentences(open_end, view.rules.join_sum and msg("* marks a matador.")), "dim", "  "
        )

    def _labels(self, view: View) -> list[str]:
        you = str(msg_in("label of a seat", "You"))
        return [you if seat == view.seat else name for seat, name in enumerate(self.names)]

    def _tile(self, view: View, tile: Tile, finish: colours.Finish) -> Text:
        star = Text("*" * self.words(view).is_matador(tile), "bold red")
        return colours.tile(*tile, finish) + star

    def _seats(self, view: View) -> list[Text]:
        labels = self._labels(view)
        shows_points = view.rules.target or view.rules.rounds > 1 or view.count is not None
        cells: list[Text] = []
        for side in view.rules.sides:
            cell = lines.spaced((self._seat(view, seat, labels[seat]) for seat in side), " & ")
            if shows_points:
                points = plural("{count} point", "{count} points", count=view.scores[side[0]])
                cell.append(f", {points}")
            cells.append(cell if side[0] == view.turn else Text("  ") + cell)
        if view.rules.drawing != "none":
            boneyard = msg("Boneyard: {count}", count=view.boneyard_count)
            cells.append(Text(f"  {boneyard}", "dim"))
        if sum(cell.cell_len + 2 for cell in cells) <= self.console.width:
            return cells
        widest = max(cell.cell_len for cell in cells)
        return [lines.fitted(cell, widest) for cell in cells]

    def _seat(self, view: View, seat: int, label: str) -> Text:
        mark = f"{self._marks.turn} " * (seat == view.turn)
        tiles = plural("{count} tile", "{count} tiles", count=view.tile_counts[seat])
        name = shortened(label, _LONGEST_NAME)
        return Text.assemble((mark, "green"), (name, "bold"), f": {tiles}")

    def _needs(self, view: View) -> list[Message]:
        needs = self.words(view).needs
        ends = [end for end in view.ends if end.is_available]
        if view.trains:
            return [msg("{end} needs {tile}", end=end.name, tile=needs(end)) for end in ends]
        by_number = {end.number: end for end in sorted(ends, key=lambda end: -end.number)}
        if ends and not view.rules.join_sum:
            return [msg("need {numbers}", numbers=one_of(map(half_name, by_number)))]
        return [
            msg("{end} needs {tile}", end=half_name(number), tile=needs(end))
            for number, end in by_number.items()
        ]


def start_of_recap(view: View, seat: int | None) -> int:
    """Where in the history the moves begin that were made since this seat's last."""
    history = view.history
    return next((at for at in range(len(history), 0, -1) if history[at - 1].seat == seat), 0)


def _aligned(names: Sequence[str]) -> list[Text]:
    return lines.aligned(shortened(name, _LONGEST_NAME) for name in names)


def _broken_sum(spelled: object, width: int) -> list[Text]:
    """A very long sum breaks after a plus."""
    terms = map(Text, re.split(r"(?<=\+)", str(spelled)))
    return [Text().join(row) for row in lines.in_rows(terms, width // 2, 0)]
