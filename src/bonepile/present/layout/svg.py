"""A position as an SVG picture."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from bonepile.errors import RulesError
from bonepile.game.match import Match
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import all_of, msg, msg_in, plural
from bonepile.present.layout import drawing
from bonepile.present.layout.arranger import lay_out
from bonepile.present.layout.drawing import element, plain
from bonepile.present.layout.model import Box, Layout, Shape, Spot, TrainRow, tidy
from bonepile.present.words import game_title

_PIXELS_A_UNIT = 32
_MOST_PIXELS = 960
_MARGIN = 0.6
_TILE_REACH = 1.12
"""From the centre of a tile to its corner."""
_MOST_PIPS = 9
"""Larger sets are drawn with numerals."""

_NAME_SIZE = 0.46
_NAME_HEIGHT = 0.8
_HELD_WIDTH = 1.15
_HELD_HEIGHT = 2.2
_LEAST_HAND_WIDTH = 4.0
_MOST_HANDS_WIDTH = 17.3
"""A narrow table is widened up to this, to hold two hands side by side."""

Hands = Mapping[int, Sequence[Tile]]


def view_svg(
    view: View,
    shape: Shape = "wide",
    *,
    hands: bool | Sequence[Sequence[Tile]] = True,
    labels: bool = True,
    background: bool = True,
    names: Sequence[str] | None = None,
    title: str | None = None,
) -> str:
    """The table as an `<svg>` element, fit to be a file or to stand inline.

    `hands` is True for those that the view knows, False for none, or every seat's tiles. `labels`
    says what each open end needs and whose each train is; without them the picture is cropped to
    its tiles. With no `background`, words and lines take the page's colour.
    """
    seats = view.rules.players
    if names is None:
        names = [str(msg("Player {number}", number=seat + 1)) for seat in range(seats)]
    for what, given in (("names", names), ("hands", hands)):
        if not isinstance(given, bool) and len(given) != seats:
            why = msg(
                "{what} must have one item for each of {seats} seats.", what=what, seats=seats
            )
            raise RulesError(why, "bad-players")
    layout = lay_out(view, shape)
    shown = _hands_to_show(view, hands)
    numerals = view.rules.max_pip > _MOST_PIPS
    box = layout.bounds if labels or not layout.tiles else _box_of_tiles(layout)
    parts = [*_table(view, layout, names, labels=labels, numerals=numerals)]
    if shown:
        box, held = _hands(shown, names, box, numerals=numerals)
        parts += held
    box = Box(box.x - _MARGIN, box.y - _MARGIN, box.width + 2 * _MARGIN, box.height + 2 * _MARGIN)
    if background:
        felt = drawing.rectangle(box, 0.5, fill=drawing.FELT, class_="felt")
        parts = [felt, element("g", "".join(parts), color=drawing.IVORY)]
    heading = element("title", plain(title or _title(view, layout)))
    description = element("desc", plain(_description(view, shown, names)))
    scale = min(_PIXELS_A_UNIT, _MOST_PIXELS / box.width)
    return element(
        "svg",
        "".join([heading, description, *parts]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(str(tidy(number)) for number in box),
        width=round(box.width * scale),
        height=round(box.height * scale),
        role="img",
        font_family="system-ui, sans-serif",
        font_weight="600",
        class_="bonepile",
    )


def match_svg(
    match: Match,
    shape: Shape = "wide",
    *,
    labels: bool = True,
    background: bool = True,
    title: str | None = None,
) -> str:
    """`view_svg` with every hand face up."""
    return view_svg(
        match.view(None),
        shape,
        hands=[match.view(seat).hand for seat in range(match.rules.players)],
        labels=labels,
        background=background,
        names=match.players,
        title=title,
    )


def _hands_to_show(view: View, hands: bool | Sequence[Sequence[Tile]]) -> Hands:
    if not isinstance(hands, bool):
        return dict(enumerate(hands))
    if hands and view.result:
        return dict(enumerate(view.result.tiles_left))
    return {view.seat: view.hand} if hands and view.seat is not None else {}


def _box_of_tiles(layout: Layout) -> Box:
    xs: list[float] = []
    ys: list[float] = []
    for tile in layout.tiles:
        wide, high = {0.0: (1, 0.5), 90.0: (0.5, 1)}.get(
            tile.angle % 180, (_TILE_REACH, _TILE_REACH)
        )
        xs += (tile.x - wide, tile.x + wide)
        ys += (tile.y - high, tile.y + high)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _table(
    view: View, layout: Layout, names: Sequence[str], *, labels: bool, numerals: bool
) -> Iterator[str]:
    for row in layout.rows if labels else ():
        name = msg_in("train", "Mexican") if row.owner is None else names[row.owner]
        yield from _band(row, str(name))
    if lines := "".join(_lines(layout, labels=labels)):
        yield element("g", lines, stroke_width=0.1, opacity=0.7)
    for tile in layout.tiles:
        spot = Spot(tile.x, tile.y, tile.angle)
        yield drawing.tile(spot, tile.first, tile.second, numerals=numerals)
    for row in layout.rows:
        yield from _signs(row, labels=labels)
    if layout.lead:
        yield _room(layout.lead.tile)
    for end in view.ends if labels else ():
        place = layout.ends[end.name]
        yield from map(_room, place.spare)
        yield drawing.end_label(place.label, end.needs, is_available=end.is_available)


def _room(spot: Spot) -> str:
    return drawing.outline(
        spot,
        stroke="currentColor",
        stroke_width=0.04,
        stroke_dasharray=".15",
        opacity=0.55,
        class_="room",
    )


def _band(row: TrainRow, name: str) -> Iterator[str]:
    x, y, width, height = row.box
    band = Box(x, y + 0.06, width, height - 0.12)
    yield drawing.rectangle(band, 0.25, fill="currentColor", opacity=0.07, class_="row")
    yield _name(name, row.caption)


def _lines(layout: Layout, *, labels: bool) -> Iterator[str]:
    for path in layout.connectors:
        # Without labels, nothing stands at the end of a line to an empty place.
        if labels or any(math.dist(path[-1], tile[:2]) < _TILE_REACH for tile in layout.tiles):
            yield drawing.line(path, class_="connector")
    for row in layout.rows:
        if row.gap:
            yield drawing.line(row.gap.path, stroke_dasharray=".2", class_="connector")


def _signs(row: TrainRow, *, labels: bool) -> Iterator[str]:
    if row.gap:
        yield drawing.gap_label(row.gap.label, row.gap.tiles)
    if row.marker and labels:
        yield drawing.marker(row.marker)
    if row.open_double:
        yield drawing.outline(
            row.open_double, stroke=drawing.RED, stroke_width=0.14, class_="open-double"
        )


def _name(name: str, room: Box) -> str:
    """A name, cut short if it would not fit. With no font to measure, widths are guesses."""
    width = 0.0
    for index, letter in enumerate(name):
        is_wide = letter in "MW" or unicodedata.east_asian_width(letter) in "WF"
        width += 0 if unicodedata.combining(letter) else _NAME_SIZE * (1 if is_wide else 0.6)
        if width > room.width:
            name = name[: max(1, index - 1)] + "\u2026"
            break
    at = (room.x, room.y + room.height / 2)
    return drawing.text(name, at, _NAME_SIZE, fill="currentColor", class_="name")


def _hands(
    hands: Hands, names: Sequence[str], table: Box, *, numerals: bool
) -> tuple[Box, list[str]]:
    """The hands, set like words in a paragraph under the table, and the box that holds it all."""
    widths = [max(_LEAST_HAND_WIDTH, len(hand) * _HELD_WIDTH) for hand in hands.values()]
    width = max(table.width, min(sum(sorted(widths)[-2:]) + len(widths[:2]) - 1, _MOST_HANDS_WIDTH))
    left = table.x + (table.width - width) / 2
    a_line = int(width / _HELD_WIDTH + 0.01)
    x, top = left, table.y + table.height + _MARGIN
    bottom = top
    parts = []
    for (seat, hand), own_width in zip(hands.items(), widths, strict=True):
        if x > left and x + own_width > left + width + 0.01:
            x, top = left, bottom + 0.2
        drawn = [_name(names[seat], Box(x, top, min(width, own_width), _NAME_HEIGHT))]
        for index, tile in enumerate(hand):
            line, place = divmod(index, a_line)
            spot = Spot(
                x + 0.5 + place * _HELD_WIDTH, top + _NAME_HEIGHT + 1 + line * _HELD_HEIGHT, 90
            )
            drawn.append(drawing.tile(spot, tile.high, tile.low, numerals=numerals))
        parts.append(element("g", "".join(drawn), class_="hand"))
        bottom = max(bottom, top + _NAME_HEIGHT + -(-len(hand) // a_line) * _HELD_HEIGHT)
        x += own_width + 1
    return Box(left, table.y, width, bottom - table.y), parts


def _title(view: View, layout: Layout) -> str:
    count = len(layout.tiles) + sum(row.gap.tiles for row in layout.rows if row.gap)
    title = plural(
        "{game}, with {count} tile on the table", "{game}, with {count} tiles on the table"
    )
    return str(title.filled(game=game_title(view.rules), count=count))


def _description(view: View, hands: Hands, names: Sequence[str]) -> str:
    needs = [msg("a matador") if end.needs is None else end.needs for end in view.ends]
    sentences = [
        msg("The open ends need {halves}.", halves=all_of(needs))
        if needs
        else msg("No end is open.")
    ]
    for seat, hand in hands.items():
        if hand:
            sentences.append(msg("{name} holds {tiles}.", name=names[seat], tiles=all_of(hand)))
        else:
            sentences.append(msg("{name} holds no tiles.", name=names[seat]))
    return " ".join(map(str, sentences))
