"""What the lesson says about a tile that does not fit: the likely slip, and what to look for."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.game.phrases import any_half, number_word
from bonepile.game.tabletop import End
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import Message, msg, one_of


def corrections(view: View) -> dict[str, str]:
    """An answer for each tile, and each `tile@end`, that the engine would refuse."""
    legal = {(move.tile, move.end) for move in view.legal_moves()}
    answers = {}
    for tile in view.hand:
        refusing = [end for end in view.ends if (tile, end.name) not in legal]
        fits_elsewhere = len(refusing) < len(view.ends)
        for end in refusing:
            advice = msg("Try it on the other end.") if fits_elsewhere else _advice(view, [end])
            answers[f"{tile}@{end.name}"] = f"{_slip(view, tile, [end])} {advice}"
        if not fits_elsewhere:
            answers[str(tile)] = f"{_slip(view, tile, view.ends)} {_advice(view, view.ends)}"
    return answers


def _slip(view: View, tile: Tile, ends: Sequence[End]) -> Message:
    total = view.rules.join_sum
    numbers = [end.number for end in ends if end.needs is not None]
    if len(numbers) < len(ends) and (0 in tile or not numbers):
        return msg("{tile} is not a matador, and nothing else goes on a blank.", tile=tile)
    for number in numbers:
        if number + tile.weight == total and tile.low:
            return msg("{sum}: only the half that touches counts.", sum=_sum(number, tile.high))
    for number in numbers:
        if number in tile:
            slip = msg("{tile} matches the {end}, but {sum}, not {total}.")
            return slip.filled(tile=tile, end=number, sum=_sum(number, number), total=total)
    return msg(
        "Neither half of {tile} makes {total} with {ends}.",
        tile=tile,
        total=number_word(total),
        ends=one_of(msg("the {end}", end=number) for number in numbers),
    )


def _advice(view: View, ends: Sequence[End]) -> Message:
    legal = view.legal_moves()
    if legal[0].kind == "draw":
        return msg("Nothing in your hand fits, so tap Draw.")
    if legal[0].kind == "pass":
        return msg("Nothing in your hand fits, so tap Pass.")
    usable = [end for end in ends if any(move.end == end.name for move in legal)]
    if not usable:
        return msg("Look at the other end.")
    wants = [
        msg("{half} to go on the {end}", half=any_half(end.needs), end=end.number)
        for end in usable
        if end.needs
    ]
    if wants:
        return msg("Look for {halves}.", halves=one_of(wants))
    return msg("Your matador is the tile with the red star.")


def _sum(first: int, second: int) -> str:
    return f"{first} + {second} = {first + second}"
