"""The best train that a Mexican Train hand can make, found exactly and shown to the player."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bonepile.bots.evaluation.planner import Planner
from bonepile.engine.opening import new_board
from bonepile.engine.tiles import first_half, last_half, oriented, upright
from bonepile.errors import RulesError
from bonepile.game.notation.parsing import read_tiles
from bonepile.game.numbers import whole_number
from bonepile.game.options import rules
from bonepile.game.phrases import quoted
from bonepile.game.tile import Tile, tile_of
from bonepile.i18n import msg

_HIGHEST = 15
_ANY_TILES = rules("mexican-train", players=2, max_pip=_HIGHEST, double_blank=0)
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
    """By the bots' planner, given the time to be exact."""
    tiles, board = set(hand), new_board(_ANY_TILES)
    board.ends[0] = start
    for tile in tiles:
        board.reveal(0, oriented(*tile))
    planner = Planner(board)
    planner.most_steps, planner.tile_value, planner.tried = most_steps, _TILE_VALUE, set()
    planner.plan(board, 0)
    last_first = list(planner.plans[: planner.lengths[0]])
    train = tuple((first_half(tile), last_half(tile)) for tile in reversed(last_first))
    spare = tuple(sorted(tiles - set(map(tile_of, last_first)), reverse=True))
    return TrainPlan(train, spare, is_exact=not spare or planner.steps_left > 0)
