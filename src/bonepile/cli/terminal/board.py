"""The tiles on the table, as lines of text.

The line snakes from row to row. Whatever branches from a double, and each train, has a row of its
own, so that no table is ever wider than the screen.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.text import Text

from bonepile.cli.terminal import colours
from bonepile.cli.terminal.lines import fitted, flowed, in_rows, shortened, spaced, styled
from bonepile.game.tabletop import End
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import msg, msg_in

_MOST_ROWS_IN_ONE_COLUMN = 10
_NARROWEST_COLUMN = 38
_LONGEST_OWNER = 12


@dataclass(eq=False)
class _Laid:
    """A tile on the table. Each half of an ordinary lead is one too, as each has its own end."""

    touching: int
    outer: int
    is_latest: bool = False
    children: list[_Laid] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.touching}-{self.outer}"

    def drawn(self, finish: colours.Finish = "bare", *, backwards: bool = False) -> Text:
        halves = (self.outer, self.touching) if backwards else (self.touching, self.outer)
        return colours.tile(*halves, "latest" if self.is_latest else finish)


class BoardDrawing:
    """With `whole`, long rows wrap. Otherwise they fold, and say how many tiles they hide."""

    def __init__(self, view: View, marks: colours.Marks, width: int, *, whole: bool) -> None:
        self._view, self._marks, self._width, self._whole = view, marks, width, whole
        self._ends = {} if view.hand_over else {end.name: end for end in view.ends}
        self._plays = view.laid

    def lines(self, names: Sequence[str]) -> list[Text]:
        if self._view.trains:
            return self._trains(names)
        if engine := self._view.engine:
            laid = self._grown([_Laid(*engine)])
            return self._branches([(tile, tile.children) for tile in laid if _is_double(tile)])
        return self._line() if self._plays else [styled(msg("The table is empty."), "dim")]

    def _grown(self, roots: list[_Laid]) -> list[_Laid]:
        laid = {root.name: root for root in roots}
        for move in self._plays:
            if move.end is not None and move.halves is not None:
                tile = _Laid(*move.halves, is_latest=move is self._plays[-1])
                laid[move.end].children.append(tile)
                laid[tile.name] = tile
        return list(laid.values())

    def _open_mark(self, end: End | None) -> list[Text]:
        if end is None:
            return []
        return [Text(self._marks.open_end, "bold green" if end.is_available else "dim")]

    def _chain(self, first: _Laid) -> list[_Laid]:
        """From a tile straight on, to an open end or a foot."""
        chain = [first]
        while chain[-1].children and not (self._view.engine and _is_double(chain[-1])):
            chain.append(chain[-1].children[0])
        return chain

    def _line(self) -> list[Text]:
        assert self._plays[0].tile is not None
        high, low = self._plays[0].tile
        lead = _Laid(high, low, is_latest=len(self._plays) == 1)
        other_half = lead if high == low else _Laid(low, high)
        laid = self._grown([lead, other_half])
        to_left = lead.children[1:2] if high == low else other_half.children
        left = self._chain(to_left[0]) if to_left else []
        right = self._chain(lead)
        line = [*((tile, True) for tile in reversed(left)), *((tile, False) for tile in right)]
        tips = [self._ends.get(tip.name) for tip in ((left or [other_half])[-1], right[-1])]
        spinners = [
            (tile, tile.children[sides:])
            for tile in laid
            if len(tile.children) >= (sides := 2 if tile is lead and high == low else 1)
            and (len(tile.children) > sides or tile.name in self._ends)
        ]
        arms = self._branches(spinners)
        return [*self._snake(line, *tips), *([Text(), *arms] if arms else [])]

    def _snake(
        self, line: list[tuple[_Laid, bool]], start: End | None, finish: End | None
    ) -> list[Text]:
        inner = self._width - 6
        drawn = [tile.drawn("ivory", backwards=backwards) for tile, backwards in line]
        turned = [tile.drawn("ivory", backwards=not backwards) for tile, backwards in line]
        rows = in_rows(drawn, inner)
        first, last = (fitted(spaced(self._open_mark(end)), 1) for end in (start, finish))
        lines, done = [], 0
        for number, row in enumerate(rows):
            is_last, runs_back = number == len(rows) - 1, number % 2
            body = spaced(reversed(turned[done : done + len(row)]) if runs_back else row)
            done += len(row)
            slack = inner - body.cell_len
            lead_out = self._marks.rule * slack
            if runs_back:
                left = Text.assemble(" " * (slack + 1), last)
                left = left if is_last else Text(self._marks.turns_left[0] + lead_out, "dim")
                right = Text(self._marks.turns_right[1], "dim")
            else:
                left = Text(self._marks.turns_left[1], "dim") if number else Text(" ") + first
                right = last if is_last else Text(lead_out + self._marks.turns_right[0], "dim")
            lines.append(Text.assemble(left, " ", body, " ", right))
            if not is_last:
                lines.append(
                    Text(self._marks.upright.rjust(1 if runs_back else self._width), "dim")
                )
        return lines

    def _branches(self, doubles: list[tuple[_Laid, list[_Laid]]]) -> list[Text]:
        groups = [self._rows_of(*double, self._width) for double in doubles]
        half = self._width // 2
        total = sum(map(len, groups))
        if self._whole or total <= _MOST_ROWS_IN_ONE_COLUMN or half < _NARROWEST_COLUMN:
            return [line for group in groups for line in group]
        left: list[Text] = []
        right: list[Text] = []
        for double in doubles:
            (left if 2 * len(left) < total else right).extend(self._rows_of(*double, half - 1))
        right += [Text()] * (len(left) - len(right))
        return [fitted(one, half) + other for one, other in zip(left, right, strict=True)]

    def _rows_of(self, double: _Laid, firsts: list[_Laid], width: int) -> list[Text]:
        rows = []
        for first in firsts:
            chain = self._chain(first)
            tip = None if self._view.engine and _is_double(chain[-1]) else chain[-1].name
            rows.append((chain, self._ends.get(tip or "")))
        if end := self._ends.get(double.name):
            rows.append(([], end))
        lines = []
        for at, (chain, end) in enumerate(rows):
            fork = 0 if len(rows) == 1 else 1 if at == 0 else 3 if at == len(rows) - 1 else 2
            label = fitted(Text() if at else double.drawn(), self._tile_width())
            label.append(f" {self._marks.forks[fork]} ", "dim")
            tail = self._open_mark(end) * (end.openings if end else 0)
            lines += self._row(label, chain, end, tail, width)
        return lines

    def _tile_width(self) -> int:
        return 3 + 2 * len(str(self._view.rules.max_pip))

    def _row(
        self, label: Text, chain: list[_Laid], end: End | None, tail: list[Text], width: int
    ) -> list[Text]:
        tip = chain[-1:] if end and end.is_available else []
        tiles = [tile.drawn("ivory" if tile in tip else "bare") for tile in chain]
        pieces, hidden = tiles + tail, 0
        room = width - label.cell_len
        while not self._whole and hidden < len(tiles) - 1 and spaced(pieces).cell_len > room:
            hidden += 1
            pieces = [Text(f"+{hidden}{self._marks.gap}", "dim"), *tiles[hidden:], *tail]
        return flowed(label, pieces, width)

    def _trains(self, names: Sequence[str]) -> list[Text]:
        engine = self._view.engine or Tile(0, 0)
        owners = [*names, str(msg_in("train", "Mexican"))]
        owner_width = min(max(Text(owner).cell_len for owner in owners), _LONGEST_OWNER)
        label = fitted(styled(msg_in("first double", "Engine"), "dim"), owner_width + 5)
        lines = [Text.assemble(label, colours.tile(*engine))]
        for train, owner in zip(self._view.trains, owners, strict=True):
            chain = [
                _Laid(*move.halves, is_latest=move is self._plays[-1])
                for move in self._plays
                if move.end == train.name and move.halves
            ]
            end = self._ends.get(train.name)
            tail = self._open_mark(end) if end and end.is_available else []
            tail += [styled(msg_in("on a train", "marker"), "yellow")] * train.has_marker
            tail += [styled(msg("open double"), "bold red")] * train.has_open_double
            label = Text.assemble(
                (train.name.ljust(4), "dim"),
                fitted(Text(shortened(owner, owner_width)), owner_width),
                " ",
            )
            lines += self._row(label, chain, end, tail, self._width)
        return lines


def _is_double(tile: _Laid) -> bool:
    return tile.touching == tile.outer
