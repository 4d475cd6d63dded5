"""Laying out text to the width of the screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from bonepile.cli.output import inert


def spaced(pieces: Iterable[Text], gap: str = " ") -> Text:
    return Text(gap).join(pieces)


def in_rows(pieces: Iterable[Text], width: int, gap: int = 1) -> list[list[Text]]:
    """As many pieces to a row as fit."""
    rows: list[list[Text]] = []
    room = 0
    for piece in pieces:
        if not rows or piece.cell_len > room:
            rows.append([])
            room = width
        rows[-1].append(piece)
        room -= piece.cell_len + gap
    return rows


def fitted(text: Text, width: int) -> Text:
    """Padded or cut to a width in the terminal's cells."""
    copy = text.copy()
    copy.truncate(max(width, 1), overflow="crop", pad=True)
    return copy


def under(label: Text, lines: Sequence[Text]) -> list[Text]:
    """The label before the first line, and as much space before the others."""
    indent = Text(" " * label.cell_len)
    return [Text.assemble(indent if at else label, line) for at, line in enumerate(lines)]


def flowed(label: Text, pieces: Iterable[Text], width: int, gap: str = " ") -> list[Text]:
    rows = in_rows(pieces, width - label.cell_len, len(gap))
    return under(label, [spaced(row, gap) for row in rows] or [Text()])


def put(console: Console, lines: Iterable[Text]) -> None:
    for line in lines:
        line.rstrip()
        console.print(line)


def hanging(console: Console, label: str, body: object, label_style: str = "") -> None:
    """Print a paragraph that wraps clear of its label."""
    start, text = Text(label, label_style), body if isinstance(body, Text) else styled(body)
    put(console, under(start, list(text.wrap(console, max(console.width - start.cell_len, 20)))))


def styled(words: object, style: str = "") -> Text:
    """A message or somebody's text, with nothing in it that a terminal would obey."""
    return Text(inert(str(words)), style)


def sentences(*parts: object) -> str:
    """Whole sentences one after another, less those that are None."""
    return " ".join(str(part) for part in parts if part)


def aligned(labels: Iterable[object], style: str = "") -> list[Text]:
    """Each padded to the width of the widest."""
    texts = [styled(label, style) for label in labels]
    return [fitted(text, max(each.cell_len for each in texts)) for text in texts]


def shortened(name: str, width: int) -> str:
    """Cut in the middle, because names often differ only by a final number."""
    if Text(name).cell_len <= width:
        return name
    end = name[-2:].lstrip()
    return f"{fitted(Text(name), width - 1 - Text(end).cell_len).plain}~{end}"


def grid(rows: Sequence[Sequence[Text]], width: int) -> list[Text]:
    """A label and right-aligned cells in each row. Columns that do not fit go on below."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    drawn: list[Text] = []
    first = 1
    for block in in_rows([Text(" " * each) for each in widths[1:]], width - widths[0] - 3, 2):
        drawn += [Text()] * bool(drawn)
        shown, first = range(first, first + len(block)), first + len(block)
        for row in rows:
            cells = [Text(" " * (widths[at] - row[at].cell_len)) + row[at] for at in shown]
            drawn.append(Text(" ") + spaced([fitted(row[0], widths[0]), *cells], "  "))
    return drawn
