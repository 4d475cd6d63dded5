import random
from itertools import pairwise

import pytest

from bonepile import BonepileError, Tile, coach

SET = [Tile(high, low) for high in range(16) for low in range(high + 1)]


def best_by_trying_all(tiles, number):
    best = (0, 0)
    for tile in tiles:
        if number in tile:
            length, pips = best_by_trying_all(tiles - {tile}, tile.weight - number)
            best = max(best, (length + 1, pips + tile.weight))
    return best


def check(plan, hand, start):
    assert all(one[1] == other[0] for one, other in pairwise([(start, start), *plan.train]))
    assert sorted([*(Tile(*halves) for halves in plan.train), *plan.spare]) == sorted(hand)


def test_the_best_train_is_the_longest_and_then_the_heaviest():
    rng = random.Random(1)
    for _ in range(60):
        hand = rng.sample(SET[: rng.choice([28, 55, 91])], 11)
        plan = coach.best_train(hand, start := rng.randrange(7))
        check(plan, hand, start)
        assert plan.is_exact
        assert (len(plan.train), sum(map(sum, plan.train))) == best_by_trying_all({*hand}, start)


def test_the_hardest_fifteen_tiles_are_solved_exactly():
    plan = coach.best_train([tile for tile in SET[:21] if not tile.is_double], 5)
    assert (len(plan.train), plan.is_exact) == (13, True)


def test_any_hand_gets_a_good_train_that_does_not_claim_to_be_the_best():
    plan = coach.best_train(SET, 15)
    check(plan, SET, 15)
    assert len(plan.train) > 100
    assert not plan.is_exact


def test_tiles_are_read_as_everywhere_else():
    assert coach.best_train("[5|12], 5:3; (9, 9)", 12).train == ((12, 5), (5, 3))
    for hand, start, message in [
        ("6-4 4-6", 6, "twice"),
        ("six", 6, "Cannot"),
        ("", 16, "0 to 15"),
    ]:
        with pytest.raises(BonepileError, match=message):
            coach.best_train(hand, start)
