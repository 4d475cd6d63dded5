"""A table as an SVG picture."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.layout.arranger import lay_out
from bonepile.layout.model import Shape


def view_svg(
    view: View,
    shape: Shape = "wide",
    *,
    hands: bool | Sequence[Sequence[Tile]] = True,
    labels: bool = True,
    names: Sequence[str] | None = None,
    title: str | None = None,
) -> str:
    layout = lay_out(view, shape)
    tiles = "".join(
        f'<g transform="translate({t.x} {t.y}) rotate({t.angle})">'
        '<rect x="-1" y="-.5" width="2" height="1" fill="#fff" stroke="#000" stroke-width=".05"/></g>'
        for t in layout.tiles
    )
    box = " ".join(map(str, layout.bounds))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img">'
        f"<title>{escape(title or view.rules.game)}</title>{tiles}</svg>"
    )
