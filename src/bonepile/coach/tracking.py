"""The tile tracker: what is down, what is unseen, and who is likely to hold it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.belief import CASUAL, Belief, Manner
from bonepile.bots.search.budget import Budget
from bonepile.coach.effort import Effort
from bonepile.coach.tile_holders import possible_holders
from bonepile.engine.rng import Rng
from bonepile.engine.tiles import is_matador, tile_set
from bonepile.errors import RulesError
from bonepile.game.numbers import check_seed, whole_number
from bonepile.game.phrases import quoted
from bonepile.game.tile import Tile, tile_of, tiles_of
from bonepile.game.view import View, check_view
from bonepile.i18n import msg

USUAL_EFFORT = Effort(seconds=0.25, playouts=10_000)
_NEVER_QUITE = 0.005
"""A chance of 0 or 1 is kept for what is proved."""
_THOUGHTFUL = Manner(1.7, 0.05, 0.32)
_BY_THE_BOOK = Manner(0.15, 0.001, 1.2)
"""How `club` plays: it never strays from the policy."""


class Count(NamedTuple):
    """How many tiles of one kind are on the table, in the seat's own hand, and unseen."""

    down: int
    held: int
    unseen: int


@dataclass(frozen=True, slots=True)
class Holding:
    """What can be said of another seat's tiles."""

    seat: int
    tiles: int
    lacks: tuple[int, ...]
    """Numbers that are on some unseen tile, but provably on none of this seat's."""
    lacks_matador: bool
    chances: Mapping[Tile, float]
    """For each unseen tile. Exactly 0 or 1 only where that is proved."""


@dataclass(frozen=True, slots=True)
class Tracker:
    down: tuple[Tile, ...]
    held: tuple[Tile, ...]
    unseen: tuple[Tile, ...]
    numbers: tuple[Count, ...]
    """For each number from 0, the tiles that bear it."""
    matadors: Count | None
    """None in the games that have no matadors."""
    others: tuple[Holding, ...]
    is_consistent: bool
    """False if a report has somebody draw, pass or lead against the rules. Lacks then go unused."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "down": list(map(str, self.down)),
            "held": list(map(str, self.held)),
            "unseen": list(map(str, self.unseen)),
            "numbers": [count._asdict() for count in self.numbers],
            "matadors": self.matadors._asdict() if self.matadors else None,
            "others": [
                {
                    "seat": other.seat,
                    "tiles": other.tiles,
                    "lacks": list(other.lacks),
                    "lacks_matador": other.lacks_matador,
                    "chances": {str(tile): round(p, 3) for tile, p in other.chances.items()},
                }
                for other in self.others
            ],
            "is_consistent": self.is_consistent,
        }


def track(
    view: View,
    *,
    bots: Sequence[str | None] | None = None,
    seed: int | None = 0,
    think: float | None = None,
    deals: int | None = None,
) -> Tracker:
    """Count the tiles for a seat or a spectator, from the view alone.

    The chances come from deals that fit what was seen: `deals` of them, or `think` seconds' worth.
    `bots` names each seat's bot, with None for a person, so that their plays are read better.
    """
    check_view(view)
    if deals is not None and (whole_number(deals) or 0) < 1:
        raise RulesError(
            msg("deals must be 1 or more, not {given}.", given=quoted(deals)), "bad-budget"
        )
    if bots is not None and (not isinstance(bots, list | tuple) or len(bots) != view.rules.players):
        raise RulesError(msg("The list of bots must have one entry for each seat."), "bad-players")
    budget = Budget(*USUAL_EFFORT.unless(think, deals))
    rules, board = view.rules, view.board
    belief = _belief(view, bots, Rng(check_seed(seed)))
    holders = possible_holders(belief.sampler)
    everything = tile_set(rules.max_pip)
    down = tiles_of(filter(board.is_laid, everything))
    unseen = tiles_of(holders)
    matadors = {tile_of(tile) for tile in everything if is_matador(tile, rules.join_sum)}

    def count(kind: Iterable[Tile]) -> Count:
        wanted = set(kind)
        return Count(*(len(wanted.intersection(tiles)) for tiles in (down, view.hand, unseen)))

    others = [seat for seat in range(rules.players) if seat != view.seat]
    shares = _shares(belief, others, budget)
    return Tracker(
        down=down,
        held=view.hand,
        unseen=unseen,
        numbers=tuple(
            count(Tile(number, other) for other in range(board.numbers))
            for number in range(board.numbers)
        ),
        matadors=count(matadors) if matadors else None,
        others=tuple(
            _holding(seat, view.tile_counts[seat], holders, shares[seat], matadors)
            for seat in others
        ),
        is_consistent=belief.sampler.is_consistent,
    )


def _belief(view: View, bots: Sequence[str | None] | None, rng: Rng) -> Belief:
    """Partners' plays tell much, and most if they are by the book. Untold, the plays show that."""
    sight, policy = view.sight, policy_for(view.rules)
    if not view.rules.teams:
        return Belief(sight, policy, rng, (CASUAL,))
    if bots is None:
        return Belief(sight, policy, rng, (CASUAL, _THOUGHTFUL, _BY_THE_BOOK))
    known = tuple(_BY_THE_BOOK if bot == "club" else None for bot in bots)
    return Belief(sight, policy, rng, (CASUAL, _THOUGHTFUL), known)


def _shares(belief: Belief, seats: list[int], budget: Budget) -> dict[int, dict[int, float]]:
    """For each seat, the share of sampled deals in which each tile came to it."""
    owners, deal = belief.sampler.evidence.owners, belief.sampler.deal
    places = {seat: [at for at, owner in enumerate(owners) if owner == seat] for seat in seats}
    counts: dict[int, Counter[int]] = {seat: Counter() for seat in seats}
    deals = 0
    while budget.take_playout() or not deals:
        belief.advance()
        tiles = list(deal)
        for seat in seats:
            counts[seat].update(map(tiles.__getitem__, places[seat]))
        deals += 1
    return {seat: {tile: n / deals for tile, n in counts[seat].items()} for seat in seats}


def _holding(
    seat: int,
    tiles: int,
    holders: dict[int, set[int]],
    shares: dict[int, float],
    matadors: set[Tile],
) -> Holding:
    def chance(tile: int) -> float:
        if seat not in holders[tile] or len(holders[tile]) == 1:
            return float(seat in holders[tile])
        return min(max(shares.get(tile, 0.0), _NEVER_QUITE), 1 - _NEVER_QUITE)

    chances = {tile_of(tile): chance(tile) for tile in sorted(holders, reverse=True)}
    possible = [tile for tile in chances if chances[tile]]
    lacks = set().union(*chances) - set().union(*possible)
    lacks_matador = not matadors.isdisjoint(chances) and matadors.isdisjoint(possible)
    return Holding(seat, tiles, tuple(sorted(lacks)), lacks_matador, chances)
