"""The pattern of pips for each number, written once for the SVG export and the site."""

from __future__ import annotations

from typing import Any, NamedTuple

from bonepile.present.layout.model import Point


class Pips(NamedTuple):
    """Pips on a half of side 1, from its centre. x runs along the tile and y across it."""

    radius: float
    centres: tuple[Point, ...]


_THREE = (-0.27, 0.0, 0.27)
_FOUR = (-0.315, -0.105, 0.105, 0.315)


def _pattern(radius: float, *lines: str) -> Pips:
    across = _THREE if len(lines) == 3 else _FOUR
    centres = [
        (x, y)
        for y, line in zip(across, lines, strict=True)
        for x, mark in zip(_THREE if len(line) == 3 else _FOUR, line, strict=True)
        if mark == "o"
    ]
    return Pips(radius, tuple(centres))


_RING = _pattern(0.072, "oooo", "o..o", "o..o", "oooo")

PIPS: tuple[Pips, ...] = (
    _pattern(0.095, "...", "...", "..."),
    _pattern(0.095, "...", ".o.", "..."),
    _pattern(0.095, "..o", "...", "o.."),
    _pattern(0.095, "..o", ".o.", "o.."),
    _pattern(0.095, "o.o", "...", "o.o"),
    _pattern(0.095, "o.o", ".o.", "o.o"),
    _pattern(0.095, "ooo", "...", "ooo"),
    _pattern(0.095, "ooo", ".o.", "ooo"),
    _pattern(0.095, "ooo", "o.o", "ooo"),
    _pattern(0.095, "ooo", "ooo", "ooo"),
    _pattern(0.078, "oooo", "o..o", "oooo"),
    _pattern(0.078, "oooo", "ooo", "oooo"),
    _pattern(0.078, "oooo", "oooo", "oooo"),
    Pips(_RING.radius, (*_RING.centres, (0.0, 0.0))),
    _pattern(0.072, "oooo", "o.oo", "oo.o", "oooo"),
    Pips(_RING.radius, (*_RING.centres, (-0.105, -0.1), (-0.105, 0.1), (0.105, 0.0))),
)
"""By number, from 0 to 15."""


def pip_patterns() -> list[dict[str, Any]]:
    """`PIPS` as JSON-ready data."""
    return [{"radius": pips.radius, "centres": [[*at] for at in pips.centres]} for pips in PIPS]
