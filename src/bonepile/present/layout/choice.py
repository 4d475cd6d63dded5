"""Which way to lay a tile: tidy, inside the frame, and out of the way of the other ends.

The costs are in the same unit as `Joint.cost`. `benchmarks/layout.py` shows what a change does.
"""

from __future__ import annotations

import math
from random import Random
from typing import Final

from bonepile.present.layout.frame import Frame
from bonepile.present.layout.joints import STEPS, Joint, Piece, Port, joints
from bonepile.present.layout.occupancy import Reservation

# Costs for each cell:
_NEXT_ROOM_TAKEN: Final = 1.2
_NEXT_ROOM_NEEDED: Final = 0.3
_IN_NEXT_ROOM: Final = 3.0
_FAR_ROOM_TAKEN: Final = 0.8
_FAR_ROOM_WANTED: Final = 0.035
_WAY_OUT_WANTED: Final = 0.03
_IN_THE_WAY: Final = 0.15
_BEYOND_FRAME: Final = 9.0
_HEADS_BEYOND_FRAME: Final = 1.2
_SPREAD: Final = 1.0
# Costs for each joint:
_NO_ROOM: Final = 30.0
_NO_WAY_OUT: Final = 24.0
_HEADS_INWARD: Final = 0.45
_LOOK_AHEAD: Final = 14


class Preferences:
    """How one attempt weighs its choices."""

    def __init__(self, caution: float, chance: Random | None = None, noise: float = 0.0) -> None:
        self.caution = caution
        """Multiplies what crowding costs."""
        self.chance = chance
        self.noise = noise
        """The most that chance adds to a cost, so that a second try goes another way."""


def best_joint(
    port: Port, piece: Piece, around: Reservation, frame: Frame, preferences: Preferences
) -> Joint | None:
    """None if there is no room. `around` is what is reserved, as seen from the port."""
    face, x, y, heading, hand = port
    limits = frame.limits(x, y)
    best, least = None, math.inf
    for joint in joints(face, heading, hand, piece):
        if joint.cost >= least:
            break
        if joint.clearance & around.solid:
            continue
        cost = joint.cost + _sprawl(joint, x, y, frame, limits)
        if preferences.chance:
            cost += preferences.noise * preferences.chance.random()
        if cost < least:
            cost += preferences.caution * _crowding(joint, around)
        if cost < least:
            best, least = joint, cost
    return best


def _sprawl(
    joint: Joint, x: int, y: int, frame: Frame, limits: tuple[float, float, float, float]
) -> float:
    left, top, right, bottom = joint.box
    beyond = max(max(limits[0] - left, limits[1] - top), max(right - limits[2], bottom - limits[3]))
    used = frame.used
    wider = max(0, max(used[0] - x - left, x + right - used[2]))
    higher = max(0, max(used[1] - y - top, y + bottom - used[3]))
    _, tip_x, tip_y, heading, _ = joint.ports[0]
    dx, dy = STEPS[heading]
    room_ahead = limits[(heading + 2) % 4] * (dx + dy) - tip_x * dx - tip_y * dy
    return frame.firmness * (
        _BEYOND_FRAME * max(0.0, beyond)
        + _SPREAD * (wider / frame.aspect + higher)
        + _HEADS_BEYOND_FRAME * max(0.0, _LOOK_AHEAD - room_ahead)
        + _HEADS_INWARD * (1 - (dx * x + dy * y) / (abs(x) + abs(y) + 1))
    )


def _crowding(joint: Joint, around: Reservation) -> float:
    solid, needed, wanted = around.solid, around.needed, around.wanted
    cost = _NO_WAY_OUT if joint.way_out & solid else 0.0
    if taken := joint.far_room & solid:
        for room in joint.snug_rooms:
            cost += _NO_ROOM if room & solid else 0.0
        cost += _FAR_ROOM_TAKEN * taken.bit_count()
        cost += _NEXT_ROOM_TAKEN * (taken & joint.next_room).bit_count()
    if shared := joint.next_room & needed:
        cost += _NEXT_ROOM_NEEDED * shared.bit_count()
    if spoilt := joint.clearance & needed:
        cost += _IN_NEXT_ROOM * spoilt.bit_count()
    return (
        cost
        + _FAR_ROOM_WANTED * (joint.far_room & wanted).bit_count()
        + _WAY_OUT_WANTED * (joint.way_out & wanted).bit_count()
        + _IN_THE_WAY * (joint.clearance & wanted).bit_count()
    )
