import random
from itertools import combinations

import pytest

from bonepile.lab.arena.ratings import ratings
from bonepile.lab.arena.statistics import Ratio


def mirrored_deals(rng, share, deals):
    """Two games a deal, which half the time are settled together: far from independent."""
    won = Ratio()
    for _ in range(deals):
        first = rng.random() < share
        won.add(first + (first if rng.random() < 0.5 else rng.random() < share), 2)
        yield won


@pytest.mark.parametrize("interval", [Ratio.as_share, Ratio.as_mean])
def test_an_interval_holds_the_true_share_about_95_times_in_100(interval):
    rng = random.Random(1)
    estimates = [interval(list(mirrored_deals(rng, 0.7, 80))[-1]) for _ in range(1000)]
    assert 930 <= sum(each.low <= 0.7 <= each.high for each in estimates) <= 970


def test_winning_every_game_of_a_few_leaves_room_for_doubt():
    *_, won = mirrored_deals(random.Random(1), 1.0, 10)
    value, low, high = won.as_share()
    assert (value, high) == (1.0, pytest.approx(1.0))
    assert 0.6 < low < 0.8


def test_one_sample_gives_a_mean_with_no_interval():
    points = Ratio()
    points.add(30, 2)
    assert points.as_mean() == (15, None, None)


def stops(rng, share, deals):
    return any(won.is_surely_not(0.5) for won in mirrored_deals(rng, share, deals))


def test_the_sequential_test_seldom_parts_equal_bots_however_often_it_is_asked():
    rng = random.Random(2)
    assert sum(stops(rng, 0.5, 600) for _ in range(200)) <= 10


def test_the_sequential_test_parts_unequal_bots():
    rng = random.Random(3)
    assert all(stops(rng, 0.65, 600) for _ in range(50))


def test_a_ratings_interval_holds_the_true_rating_about_95_times_in_100():
    rng, true = random.Random(4), [150, 20, -40, -130]
    held = 0
    for _ in range(150):
        shares = {
            (a, b): list(mirrored_deals(rng, 1 / (1 + 10 ** ((true[b] - true[a]) / 400)), 80))[-1]
            for a, b in combinations(range(4), 2)
        }
        held += sum(r.low <= t <= r.high for r, t in zip(ratings(4, shares), true, strict=True))
    assert 555 <= held <= 585


def test_a_bot_that_wins_every_match_has_a_finite_rating():
    *_, always = mirrored_deals(random.Random(1), 1.0, 1000)
    first, second, third = ratings(3, dict.fromkeys(combinations(range(3), 2), always))
    assert 2000 > first.value > second.value > third.value
    assert second.value == pytest.approx(0, abs=1e-6)
