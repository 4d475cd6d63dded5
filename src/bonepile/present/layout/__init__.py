"""Where each tile lies on the table, and pictures of it. Pure geometry, from public facts.

Most of the geometry is compiled: setup.py has the list.
"""

from bonepile.present.layout.arranger import Arranger, lay_out
from bonepile.present.layout.model import SHAPES, Layout, Shape
from bonepile.present.layout.pips import pip_patterns
from bonepile.present.layout.svg import match_svg, view_svg

__all__ = [
    "SHAPES",
    "Arranger",
    "Layout",
    "Shape",
    "lay_out",
    "match_svg",
    "pip_patterns",
    "view_svg",
]
