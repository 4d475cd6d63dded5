"""The games as they are shown side by side, each with a picture of a real position."""

from __future__ import annotations

from functools import cache

from bonepile.engine.opening import tiles_to_deal
from bonepile.game.match import Match
from bonepile.game.notation.parsing import parse_tile
from bonepile.game.options import rules_from
from bonepile.game.tile import tile_of
from bonepile.present.layout import view_svg
from bonepile.present.layout.drawing import IVORY
from bonepile.present.words import GAME_GROUPS

TITLES = {card.name: card.title for group in GAME_GROUPS for card in group.games}

_PICTURED_MOVES = {
    "matador": "2-1 6-5@2-1 5-3@1-2",
    "matador-nine": "7-3 7-9@7-3 3-8@3-7",
    "block-matador": "5-0 4-3@5-0 2-6@0-5",
    "all-fives": "5-5 5-4@5-5 5-1@5-5 5-0@5-5",
    "draw": "6-6 6-3@6-6 6-1@6-6 6-4@6-6",
    "straight-draw": "6-6 6-3@6-6 6-1@6-6",
    "block": "4-4 4-5@4-4 4-2@4-4 4-1@4-4 5-5@4-5",
    "straight-block": "4-4 4-5@4-4 4-2@4-4 5-5@4-5",
    "partnership": "6-5 5-5@6-5 6-2@5-6 2-2@6-2",
    "dominican": "6-6 6-3@6-6 6-4@6-6 3-4@6-3",
    "puerto-rican": "6-6 6-0@6-6 6-2@6-6 0-0@6-0",
    "cuban": "9-9 9-7@9-9 9-4@9-9 7-8@9-7",
    "jamaican": "6-6 6-5@6-6 5-5@6-5 6-1@6-6",
    "cut-throat": "6-6 6-1@6-6 1-1@6-1 1-4@1-1",
    "five-up": "5-5 5-3@5-5 5-4@5-5 3-3@5-3 5-0@5-5",
    "fives-and-threes": "6-3 6-6@3-6 3-5@6-3",
    "mexican-train": "12-7@t0 12-3@t1 7-9@t0 3-10@t1 9-4@t0",
    "chicken-foot": "9-4@9-9 9-2@9-9 9-6@9-9 9-1@9-9 4-4@9-4 4-3@4-4 4-5@4-4 4-7@4-4",
}


@cache
def game_picture(game: str) -> str:
    view = _position(game, _PICTURED_MOVES.get(game, "").split()).view(None)
    picture = view_svg(view, hands=False, labels=False, background=False, names=["", ""])
    # An image takes no colour from its page, and these always lie on felt.
    return picture.replace("<svg ", f'<svg color="{IVORY}" ', 1)


def _position(game: str, moves: list[str]) -> Match:
    """Two players make these moves in turn, from hands that are dealt to suit."""
    wanted = {"players": 2, "teams": False, "lead": "lot", "first_turn": "single"}
    offered = rules_from(game, {}).options
    rules = rules_from(game, {name: wanted[name] for name in wanted if name in offered})
    laid = [parse_tile(move.partition("@")[0]) for move in moves]
    tiles = [*dict.fromkeys([*laid, *map(tile_of, tiles_to_deal(rules, 0))])]
    dealt = [str(tile) for tile in tiles[: 2 * rules.hand_size]]
    match = Match(rules, deal={"hands": [dealt[0::2], dealt[1::2]]})
    for move in moves:
        match.play(move)
    return match
