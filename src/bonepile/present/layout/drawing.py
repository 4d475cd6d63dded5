"""The SVG elements of a picture.

They use presentation attributes and no ids, so that any number of pictures can stand inline on a
page with a strict Content-Security-Policy. Their classes let that page restyle them.
"""

from __future__ import annotations

import math
import re
from functools import cache
from html import escape

from bonepile.present.layout.model import Box, Path, Point, Spot, tidy
from bonepile.present.layout.pips import PIPS

FELT = "#1f5c48"
IVORY = "#fbf7ec"
INK = "#22201c"
GOLD = "#f5c453"
RED = "#e5533d"

_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TEXT_SCALE = 20
"""Browsers round tiny font sizes up, so text is set large and scaled down."""


def plain(text: str) -> str:
    """Anybody's text as XML character data."""
    return escape(_NOT_XML.sub("\ufffd", text))


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """`content` is markup. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{plain(value) if isinstance(value, str) else tidy(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def rectangle(box: Box, radius: float, **attributes: str | float) -> str:
    return element("rect", "", **box._asdict(), rx=radius, **attributes)


def text(words: str, at: Point, size: float, **attributes: str | float) -> str:
    """Words whose middle line runs through a point."""
    return element(
        "text",
        plain(words),
        transform=f"translate({tidy(at[0])} {tidy(at[1] + 0.35 * size)}) scale({1 / _TEXT_SCALE})",
        font_size=size * _TEXT_SCALE,
        **attributes,
    )


def line(path: Path, **attributes: str | float) -> str:
    points = " ".join(f"{tidy(x)},{tidy(y)}" for x, y in path)
    return element(
        "polyline",
        points=points,
        fill="none",
        stroke="currentColor",
        stroke_linejoin="round",
        **attributes,
    )


def tile(spot: Spot, first: int, second: int, *, numerals: bool) -> str:
    face = _blank_tile() if numerals else _blank_tile() + _pips(first, -0.5) + _pips(second, 0.5)
    drawn = element("g", face, transform=_placed(spot))
    if numerals:
        dx, dy = math.cos(math.radians(spot.angle)) / 2, math.sin(math.radians(spot.angle)) / 2
        for number, way in ((first, -1), (second, 1)):
            if number:
                at = (spot.x + way * dx, spot.y + way * dy)
                drawn += text(
                    str(number), at, 0.54, fill=INK, text_anchor="middle", class_="numeral"
                )
    return element("g", drawn, class_="tile")


def outline(spot: Spot, **attributes: str | float) -> str:
    """A line round a tile, or round the room for one."""
    box = Box(-0.96, -0.46, 1.92, 0.92)
    return rectangle(box, 0.13, transform=_placed(spot), fill="none", **attributes)


def end_label(at: Point, needs: int | None, *, is_available: bool) -> str:
    """The number that an end needs, or a padlock where only a matador will do."""
    ink = INK if is_available else "currentColor"
    disc = element(
        "circle",
        r=0.37,
        fill=GOLD if is_available else "none",
        stroke=ink,
        stroke_width=0.03,
    )
    if needs is None:
        sign = rectangle(Box(-0.17, -0.05, 0.34, 0.25), 0.04, fill=ink) + element(
            "path", d="M-.1 0v-.12a.1 .1 0 0 1 .2 0v.12", fill="none", stroke=ink, stroke_width=0.06
        )
    else:
        sign = text(
            str(needs), (0, 0), 0.46 if needs < 10 else 0.38, fill=ink, text_anchor="middle"
        )
    return element("g", disc + sign, transform=f"translate({at[0]} {at[1]})", class_="end")


def gap_label(at: Point, tiles: int) -> str:
    pill = rectangle(Box(at[0] - 0.6, at[1] - 0.33, 1.2, 0.66), 0.33, fill=INK)
    words = text(f"+{tiles}", at, 0.44, fill=IVORY, text_anchor="middle")
    return element("g", pill + words, class_="gap")


def marker(at: Point) -> str:
    return element(
        "circle",
        cx=at[0],
        cy=at[1],
        r=0.26,
        fill=RED,
        stroke=IVORY,
        stroke_width=0.07,
        class_="marker",
    )


def _placed(spot: Spot) -> str:
    return f"translate({tidy(spot.x)} {tidy(spot.y)}) rotate({spot.angle})"


@cache
def _blank_tile() -> str:
    face = rectangle(Box(-0.97, -0.47, 1.94, 0.94), 0.12, fill=IVORY, stroke=INK, stroke_width=0.03)
    return face + element("path", d="M0-.35v.7", stroke="#8d8676", stroke_width=0.04)


@cache
def _pips(number: int, middle: float) -> str:
    radius, centres = PIPS[number]
    if not centres:
        return ""
    dots = "".join(f"M{tidy(middle + x)} {tidy(y)}h.001" for x, y in centres)
    return element(
        "path", d=dots, stroke=INK, stroke_width=2 * radius, stroke_linecap="round", class_="pip"
    )
