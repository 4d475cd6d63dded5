"""What the lesson says about a tile that does not fit: the likely slip, and what to look for."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.game.phrases import a_half, listed, number_word
from bonepile.game.tabletop import End
from bonepile.game.tile import Tile
from bonepile.game.view import View


def corrections(view: View) -> dict[str, str]:
    """An answer for each tile, and each `tile@end`, that the engine would refuse."""
    legal = {(move.tile, move.end) for move in view.legal_moves()}
    answers = {}
    for tile in view.hand:
        refusing = [end for end in view.ends if (tile, end.name) not in legal]
        fits_elsewhere = len(refusing) < len(view.ends)
        for end in refusing:
            advice = "Try it on the other end." if fits_elsewhere else _advice(view, [end])
            answers[f"{tile}@{end.name}"] = f"{_slip(view, tile, [end])} {advice}"
        if not fits_elsewhere:
            answers[str(tile)] = f"{_slip(view, tile, view.ends)} {_advice(view, view.ends)}"
    return answers


def _slip(view: View, tile: Tile, ends: Sequence[End]) -> str:
    total = view.rules.join_sum
    numbers = [end.number for end in ends if end.needs is not None]
    if len(numbers) < len(ends) and (0 in tile or not numbers):
        return f"{tile} is not a matador, and nothing else goes on a blank."
    for number in numbers:
        if number + tile.weight == total and tile.low:
            return f"{_sum(number, tile.high)}: only the half that touches counts."
    for number in numbers:
        if number in tile:
            return f"{tile} matches the {number}, but {_sum(number, number)}, not {total}."
    where = listed(f"the {number}" for number in numbers)
    return f"Neither half of {tile} makes {number_word(total)} with {where}."


def _advice(view: View, ends: Sequence[End]) -> str:
    plays = [move for move in view.legal_moves() if move.tile]
    if not plays:
        return f"Nothing in your hand fits, so tap {str(view.legal_moves()[0]).title()}."
    usable = [end for end in ends if any(move.end == end.name for move in plays)]
    if not usable:
        return "Look at the other end."
    wants = [f"{a_half(end.needs)} to go on the {end.number}" for end in usable if end.needs]
    return f"Look for {listed(wants)}." if wants else "Your matador is the tile with the red star."


def _sum(first: int, second: int) -> str:
    return f"{first} + {second} = {first + second}"
