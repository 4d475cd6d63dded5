"""`View.sample`: a whole hand, with the hidden tiles dealt to fit what one seat has seen."""

from __future__ import annotations

from dataclasses import replace

from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.sight import Sight
from bonepile.engine.tiles import oriented
from bonepile.errors import RulesError
from bonepile.game.deal import Deal
from bonepile.game.hand import Hand
from bonepile.game.numbers import check_seed
from bonepile.game.result import HandResult, Outcome
from bonepile.i18n import msg


def sampled_hand(
    sight: Sight, result: HandResult | None, outcome: Outcome | None, seed: int | None
) -> Hand:
    if result:
        shown = tuple(tuple(oriented(*tile) for tile in left) for left in result.tiles_left)
        sight = replace(sight, shown=shown)
    sampler = Sampler(sight, Rng(check_seed(seed)))
    if not sampler.is_consistent:
        raise RulesError(
            msg("No deal fits these moves: somebody drew, passed or led against the rules."),
            "bad-position",
        )
    opening = sight.opening
    counts = opening.setup.counts if opening.setup else None
    deal = Deal(tuple(sampler.deal), opening.leader, counts=counts)
    stop = outcome if outcome and outcome.reason != "played" else None
    return Hand(sight.rules, deal, opening, list(sight.moves), stop)
