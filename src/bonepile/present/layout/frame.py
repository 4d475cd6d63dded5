"""How much of the table a hand should take, and how much it has taken."""

from __future__ import annotations

import math

from bonepile.engine.rules import Rules
from bonepile.engine.tiles import set_size
from bonepile.present.layout.model import Shape
from bonepile.present.layout.occupancy import Rect

ASPECT: dict[Shape, float] = {"wide": 1.85, "tall": 0.86}
"""Width over height: a desktop's table and a phone's."""


def usual_height(rules: Rules, shape: Shape, area_of_a_tile: float) -> float:
    """The height of a table of this shape that holds a hand of the usual length."""
    tiles = rules.players * rules.hand_size
    undealt = max(0, int(set_size(rules.max_pip)) - tiles - rules.reserve)
    drawn = {"none": 0, "one": undealt // 2, "until-playable": undealt * 2 // 3}[rules.drawing]
    return math.sqrt((tiles + drawn) * area_of_a_tile / ASPECT[shape])


class Frame:
    """The cells in use, and the shape and height that they may fill at no cost."""

    def __init__(self, aspect: float, free_height: float, firmness: float, used: Rect) -> None:
        self.aspect = aspect
        self.free_height = free_height
        self.firmness = firmness
        """Multiplies what it costs to grow."""
        self.used = used

    def widen(self, x: int, y: int, box: Rect) -> None:
        left, top, right, bottom = self.used
        self.used = (
            min(left, x + box[0]),
            min(top, y + box[1]),
            max(right, x + box[2]),
            max(bottom, y + box[3]),
        )

    def limits(self, x: int, y: int) -> tuple[float, float, float, float]:
        """How far the table can reach from a point on each side before its tiles must shrink."""
        left, top, right, bottom = self.used
        height = max(self.free_height, max(float(bottom - top), (right - left) / self.aspect))
        width = height * self.aspect
        return right - width - x, bottom - height - y, left + width - x, top + height - y
