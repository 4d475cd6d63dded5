"""Tiles and lines of text. Colour is never the only signal, and every mark has an ASCII form."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rich.console import Console
from rich.text import Text

Finish = Literal["bare", "ivory", "latest"]

# These are from the 256 colours, which themes leave alone.
_FACES: dict[Finish, int] = {"ivory": 255, "latest": 222}
_PIPS_ON_A_FACE = (238, 25, 22, 124, 94, 18, 130, 54, 23, 90, 160, 52, 236, 58, 125, 24)
# Middle tones, for light and dark backgrounds alike.
_BARE_PIPS = (244, 33, 34, 167, 136, 69, 166, 135, 37, 164, 197, 131, 102, 100, 168, 31)


class Marks(NamedTuple):
    open_end: str
    turn: str
    gap: str
    rule: str
    upright: str
    dot: str
    turns_right: tuple[str, str]
    turns_left: tuple[str, str]
    forks: str
    """For an only branch, then the first, a middle and the last of several."""


_UNICODE = Marks("○", "►", "…", "─", "│", "·", ("─┐", "─┘"), ("┌─", "└─"), "─┬├└")
_ASCII = Marks("o", ">", "..", "-", "|", "-", ("-.", "-'"), (".-", "'-"), "-+|`")


def marks_for(console: Console) -> Marks:
    return _ASCII if console.options.ascii_only else _UNICODE


def tile(first: int, last: int, finish: Finish = "bare") -> Text:
    """`[6|4]`. Faces in neighbouring rows run together, so they are kept for tiles that matter."""
    if finish == "bare":
        edge = bar = "color(244)"
        first_ink, last_ink = (f"bold color({_BARE_PIPS[n]})" for n in (first, last))
    else:
        face = f"on color({_FACES[finish]})"
        edge, bar = f"color({_FACES[finish]}) {face}", f"color(242) {face}"
        first_ink, last_ink = (f"bold color({_PIPS_ON_A_FACE[n]}) {face}" for n in (first, last))
    return Text.assemble(
        ("[", edge), (str(first), first_ink), ("|", bar), (str(last), last_ink), ("]", edge)
    )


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


def hanging(console: Console, label: str, body: str | Text, label_style: str = "") -> None:
    """Print a paragraph that wraps clear of its label."""
    start, text = Text(label, label_style), Text(body) if isinstance(body, str) else body
    put(console, under(start, list(text.wrap(console, max(console.width - start.cell_len, 20)))))
