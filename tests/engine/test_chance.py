"""Deals and `simulate` are fair: seeded counts stay within five standard deviations."""

import math
import random
from collections import Counter

import pytest

import bonepile
from tests.game.playing import positions


def test_every_tile_is_as_likely_as_any_other_at_every_place_in_a_deal():
    rules, deals = bonepile.rules("draw"), 2800
    seen = Counter()
    for seed in range(deals):
        deal = bonepile.Match(rules, seed=seed).to_record()["hands"][0]["deal"]
        seen.update(enumerate([*deal["hands"][0], *deal["hands"][1], *deal["boneyard"]]))
    expected, freedom = deals / 28, 27 * 27
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    assert len(seen) == 28 * 28
    assert abs(chi_square * 27 / 28 - freedom) < 5 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("game", ["matador", "all-fives", "cuban", "mexican-train", "chicken-foot"])
def test_simulate_agrees_with_random_play_through_a_match(game):
    rules, hands = bonepile.rules(game, max_pip=6, hand_size=5), 300
    tally = bonepile.simulate(rules, hands, seed=1)
    blocked = wins = 0
    for seed in range(hands):
        *_, match = positions(bonepile.Match(rules, seed=seed), random.Random(seed), most_hands=1)
        blocked += match.results[0].reason == "blocked"
        wins += 0 in match.results[0].winners
    for ours, theirs in ((blocked, tally.blocked), (wins, tally.wins[0])):
        share = (ours + theirs) / (2 * hands)
        assert abs(ours - theirs) <= 5 * math.sqrt(2 * hands * share * (1 - share))
