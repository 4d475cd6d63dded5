"""The best train that a Mexican Train hand can make, found exactly and shown to the player."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bonepile.engine.tiles import upright
from bonepile.errors import RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.numbers import whole_number
from bonepile.game.phrases import quoted
from bonepile.game.tile import Tile, tile_of
from bonepile.i18n import msg

_HIGHEST = 15
MOST_STEPS = 40_000
"""Fifteen tiles need 6,144 at most: six numbers all joined, which has 6 * 2**10 partial trains."""
_TILE_VALUE = 10_000
"""More than all the pips of a set, so that one more tile always counts for more."""


@dataclass(frozen=True, slots=True)
class TrainPlan:
    train: tuple[tuple[int, int], ...]
    """The tiles in the order of laying, each with its touching half first."""
    spare: tuple[Tile, ...]
    is_exact: bool
    """False if the search was cut short, so that a better train may exist."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "train": [f"{first}-{last}" for first, last in self.train],
            "spare": list(map(str, self.spare)),
            "is_exact": self.is_exact,
        }


def best_train(hand: str | Sequence[Tile | str], start: int) -> TrainPlan:
    """The train from the open number `start` that lays most tiles, and of those, most pips."""
    number = whole_number(start)
    if number is None or not 0 <= number <= _HIGHEST:
        raise RulesError(
            msg("start must be 0 to {most}, not {given}.", most=_HIGHEST, given=quoted(start)),
            "bad-start",
        )
    tiles: set[Tile] = set()
    for tile in map(tile_of, map(upright, read_tiles(hand, _HIGHEST))):
        if tile in tiles:
            raise RulesError(msg("{tile} is in the hand twice.", tile=str(tile)), "bad-deal")
        tiles.add(tile)
    return plan_train(tiles, number)


def plan_train(hand: Iterable[Tile], start: int, most_steps: int = MOST_STEPS) -> TrainPlan:
    tiles = sorted(hand, key=lambda tile: (tile.weight, tile), reverse=True)
    search = _Search(tiles, most_steps)
    search.extend(start, 0, 0)
    laid = {Tile(*halves) for halves in search.best}
    spare = tuple(sorted(set(tiles) - laid, reverse=True))
    return TrainPlan(search.best, spare, is_exact=not spare or not search.was_cut_short)


class _Search:
    """Depth first. The tiles laid fix the open number, so no set of them is tried twice."""

    def __init__(self, tiles: list[Tile], most_steps: int) -> None:
        self.best: tuple[tuple[int, int], ...] = ()
        self.was_cut_short = False
        self._best_value = 0
        self._most_steps = most_steps
        self._size = len(tiles)
        self._train: list[tuple[int, int]] = []
        self._tried: set[int] = set()
        self._doubles = [0] * (_HIGHEST + 1)
        self._exits: list[list[tuple[int, int]]] = [[] for _ in range(_HIGHEST + 1)]
        for index, (high, low) in enumerate(tiles):
            if high == low:
                self._doubles[high] = 1 << index
            else:
                self._exits[high].append((1 << index, low))
                self._exits[low].append((1 << index, high))

    def extend(self, number: int, laid: int, value: int) -> None:
        if value > self._best_value:
            self.best, self._best_value = tuple(self._train), value
        double = self._doubles[number] & ~laid
        # Laying a double at once never costs a tile.
        for tile, out in [(double, number)] if double else self._exits[number]:
            if laid & tile or laid | tile in self._tried:
                continue
            if len(self._tried) >= self._most_steps or len(self.best) == self._size:
                self.was_cut_short = True
                return
            self._tried.add(laid | tile)
            self._train.append((number, out))
            self.extend(out, laid | tile, value + _TILE_VALUE + number + out)
            self._train.pop()
