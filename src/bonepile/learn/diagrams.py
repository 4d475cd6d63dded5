"""The pictures on a game's page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from bonepile.game.tile import Tile
from bonepile.i18n import msg
from bonepile.learn.staged_matches import staged
from bonepile.learn.texts import content
from bonepile.present.layout import Shape, view_svg
from bonepile.present.words import Commentary


@dataclass(frozen=True, slots=True)
class ShownHand:
    name: str
    tiles: tuple[Tile, ...]
    pips: str | None = None


@dataclass(frozen=True, slots=True)
class Diagram:
    id: str
    section: str
    picture: Markup | None
    holdings: tuple[ShownHand, ...]
    caption: str


def diagrams_of(game: str) -> list[Diagram]:
    return [
        _diagram(key, game, setting)
        for key, setting in content("diagrams").items()
        if game in setting["games"]
    ]


def _diagram(key: str, game: str, setting: Mapping[str, Any]) -> Diagram:
    match = staged(game, setting)
    view, names = match.view(0), match.players
    labels = setting.get("shows_needs", not view.hand_over)
    # A few tiles read best in one straight line; more must fold to fit a phone.
    shape: Shape = "tall" if view.hand_over or view.trains else "wide"
    picture = Markup(
        view_svg(view, shape, hands=False, labels=labels, background=False, names=names)
    )
    if view.result is None:
        held = (ShownHand(str(msg("Your hand")), view.hand),) if setting.get("shows_hand") else ()
        return Diagram(key, setting["section"], picture, held, setting["caption"])
    words = Commentary(view, names).result(view.result)
    return Diagram(
        key,
        setting["section"],
        # A finished round is too big to read on a phone, and only the hands count.
        None if view.rules.is_round_game else picture,
        tuple(map(ShownHand, names, view.result.tiles_left, words.pips)),
        " ".join([words.headline, *words.scoring]),
    )
