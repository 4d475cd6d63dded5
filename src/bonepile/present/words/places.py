"""The names of ends, trains and plays. Every move needs them, so they are cached. Compiled."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec

from bonepile.engine.tiles import is_matador, oriented
from bonepile.game.move import move_of
from bonepile.game.phrases import any_half, half_name
from bonepile.game.tile import Tile
from bonepile.i18n import Message, language, msg, one_of
from bonepile.present.words.voice import Voice

_P = ParamSpec("_P")


def _cached(write: Callable[_P, Message | str]) -> Callable[_P, str]:
    """Each language has its own entries. Arguments are given by position."""
    untyped: Callable[..., object] = write
    worded = lru_cache(maxsize=16_384)(lambda _language, *args: str(untyped(*args)))

    def cached(*args: _P.args, **_: _P.kwargs) -> str:
        return worded(language(), *args)

    return cached


@_cached
def needs(join_sum: int, number: int) -> Message:
    """What goes on an open number: "a 3", "a 3 or a matador" or "a matador"."""
    if not join_sum:
        return any_half(number)
    return one_of([any_half(join_sum - number), msg("a matador")] if number else [msg("a matador")])


@_cached
def end_name(tile: Tile, number: int) -> Message:
    if tile.is_double:
        return msg("The double {tile}", tile=tile)
    return msg("The {half} of {tile}", half=half_name(number), tile=tile)


@_cached
def end_in_full(place: str, wanted: str, openings: int) -> Message:
    if openings > 1:
        return msg(
            "{place} needs {half}, and has room for {room}.",
            place=place,
            half=wanted,
            room=openings,
        )
    # Translators: such as "The 4 of 6-4 needs a 3 or a matador." or "Your train needs a 5."
    return msg("{place} needs {half}.", place=place, half=wanted)


@_cached
def play_on_tile(join_sum: int, code: int) -> Message | str:
    move = move_of(code)
    tile, end, halves = move.tile, move.end, move.halves
    if tile is None or end is None or halves is None:
        return str(tile)
    half = half_name(int(end.partition("-")[2]))
    if join_sum and is_matador(oriented(*tile), join_sum) and not tile.is_double:
        return msg("{tile} on the {half}, with the {out} out", tile=tile, half=half, out=halves[1])
    return msg("{tile} on the {half}", tile=tile, half=half)


def train_title(owner: int | None, voice: Voice) -> Message:
    if owner is None:
        return msg("The Mexican train")
    if owner == voice.you:
        return msg("Your train")
    return msg("{name}'s train", name=voice.names[owner])


def play_on_train(tile: Tile, owner: int | None, mover: int | None, voice: Voice) -> Message:
    if owner is None:
        return msg("{tile} on the Mexican train", tile=tile)
    if owner == voice.you:
        return msg("{tile} on your train", tile=tile)
    if owner == mover:
        return msg("{tile} on their own train", tile=tile)
    return msg("{tile} on {name}'s train", tile=tile, name=voice.names[owner])
