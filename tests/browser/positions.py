"""Tables that open at a known position."""

from collections.abc import Callable, Sequence
from typing import Any

import bonepile

Order = dict[str, Any]
Condition = Callable[[bonepile.View], object]


def fixed(
    mine: str, theirs: str, boneyard: str = "", moves: Sequence[str] = (), **rules: object
) -> Order:
    """An order for a two-player table with these tiles, at which seat 0 leads."""
    deal = {"hands": [mine.split(), theirs.split()], "boneyard": boneyard.split(), "starter": 0}
    rules = {"hand_size": len(mine.split()), "lead": "lot", **rules}
    return {"rules": rules, "deals": [deal], "moves": list(moves)}


def played(
    game: str, seed: int, until: Condition, opponent: str = "heavy", **options: Any
) -> Order:
    """An order for a seeded table, played at random to seat 0's first turn at which `until(view)`.

    If the hand ends first, the seeds that follow are tried.
    """
    rules = bonepile.rules(game, **options)
    for attempt in range(seed, seed + 2000):
        match, player = bonepile.Match(rules, attempt), bonepile.bot("random", attempt)
        while match.turn is not None:
            view = match.view(match.turn)
            if match.turn == 0 and until(view):
                hand = match.to_record()["hands"][0]
                seats = ["human"] + [opponent] * (rules.players - 1)
                order: Order = {"game": game, "rules": options, "seats": seats}
                return order | {"deals": [hand["deal"]], "moves": hand["moves"]}
            match.play(player.choose(view))
    raise AssertionError(f"No hand of {game} comes to such a position.")


def tiles_laid(view: bonepile.View) -> int:
    return sum(event.move.tile is not None for event in view.history)


def can_lay_after(tiles: int) -> Condition:
    return lambda view: tiles_laid(view) >= tiles and view.legal_moves()[0].tile is not None
