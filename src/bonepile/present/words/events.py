"""A move that has been made, and what it scored. Compiled."""

from __future__ import annotations

from bonepile.game.tabletop import Event
from bonepile.i18n import msg
from bonepile.present.words.results import ITEM_NAMES

_MOVES = {
    "draw": (msg("You drew a tile."), msg("{name} drew a tile.")),
    "seen draw": (msg("You drew {tile}."), msg("{name} drew {tile}.")),
    "pass": (msg("You passed."), msg("{name} passed.")),
    "given lead": (msg("You let your partner lead."), msg("{name} let their partner lead.")),
    "stop": (msg("You stopped."), msg("{name} stopped.")),
    "lead": (msg("You led {play}."), msg("{name} led {play}.")),
    # Translators: {play} is such as "6-3 on the 6" or "12-5 on the Mexican train".
    "play": (msg("You played {play}."), msg("{name} played {play}.")),
    "scoring lead": (
        msg("You led {play} and scored {points}."),
        msg("{name} led {play} and scored {points}."),
    ),
    "scoring play": (
        msg("You played {play} and scored {points}."),
        msg("{name} played {play} and scored {points}."),
    ),
}
_REMARKS = {
    "pass-bonus": msg("That is a pase corrido, worth {points}."),
    "lead-bonus": msg("That is a pase de salida, worth {points} to the leader's side."),
    "capicua": msg("That is a capicúa, worth {points}."),
    "chuchazo": msg("That is a chuchazo, worth {points}."),
    "overshoot": msg("That would pass the target, so it is not added."),
}


def told(event: Event, name: str | None, play: str | None) -> str:
    """`name` is None for the reader's own move. `play` says which tile went where."""
    kind: str = event.move.kind
    if points := _points_of_ends(event):
        kind = f"scoring {kind}"
    elif event.drawn:
        kind = "seen draw"
    elif event.gives_lead:
        kind = "given lead"
    text = _MOVES[kind][name is not None]
    sentences = [text.filled(name=name, play=play, tile=event.drawn, points=points)]
    sentences += [
        _REMARKS[it.kind].filled(points=it.points) for it in event.items if it.kind in _REMARKS
    ]
    return " ".join([str(sentence) for sentence in sentences])


def flash(event: Event) -> str | None:
    parts = [f"+{points}"] if (points := _points_of_ends(event)) else []
    for kind, _, points in event.items:
        if kind in _REMARKS:
            parts.append(f"{ITEM_NAMES[kind]} +{points}" if points else str(ITEM_NAMES[kind]))
    return ", ".join(parts) or None


def _points_of_ends(event: Event) -> int:
    return sum(item.points for item in event.items if item.kind not in _REMARKS)
