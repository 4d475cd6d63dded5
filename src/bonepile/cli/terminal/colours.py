"""Drawing tiles and marks. Colour is never the only signal, and each mark has an ASCII form."""

from __future__ import annotations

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
    """`[6|4]`. Backgrounds in neighbouring rows run together, so most tiles are drawn bare."""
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
