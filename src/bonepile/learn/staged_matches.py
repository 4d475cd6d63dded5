"""Real matches, dealt so that they come to a wanted position."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from bonepile.engine.opening import tiles_to_deal
from bonepile.engine.rules import Rules
from bonepile.game.match import Match
from bonepile.game.options import rules_from
from bonepile.game.tile import tile_of
from bonepile.i18n import msg_in

_WEST, _NORTH, _EAST = msg_in("seat", "West"), msg_in("seat", "North"), msg_in("seat", "East")
_OTHERS_CLOCKWISE = {2: [_NORTH], 3: [_WEST, _EAST], 4: [_WEST, _NORTH, _EAST]}


def staged(game: str, setting: Mapping[str, Any]) -> Match:
    """The match that a diagram or a step of the lesson describes. The reader is seat 0."""
    rules = rules_from(game, setting.get("options", {}))
    others = _OTHERS_CLOCKWISE[rules.players][:: -1 if rules.anticlockwise else 1]
    names = [str(name) for name in (msg_in("label of a seat", "You"), *others)]
    if "seed" in setting:
        match = Match(rules, setting["seed"], players=names)
        while not match.hand_over:
            # No bot chooses, so that a change to a bot never changes a page.
            match.play(min(match.legal_moves(), key=str))
        return match
    match = Match(rules, deal=_deal(rules, setting), players=names)
    for move in setting["moves"].split():
        match.play(move)
    return match


def _deal(rules: Rules, setting: Mapping[str, Any]) -> dict[str, Any]:
    hands = [hand.split() for hand in setting["hands"]]
    hands += [[] for _ in range(rules.players - len(hands))]
    boneyard = setting.get("boneyard", "").split()
    named = {tile for tiles in (*hands, boneyard) for tile in tiles}
    # Doubles come last, so that filling a hand does not change who leads.
    tiles = sorted(map(tile_of, tiles_to_deal(rules, 0)), key=lambda tile: tile.is_double)
    spare = (str(tile) for tile in tiles if str(tile) not in named)
    for hand in hands:
        hand += [next(spare) for _ in range(rules.hand_size - len(hand))]
    return {"hands": hands, "boneyard": boneyard, "starter": setting.get("starter", 0)}
