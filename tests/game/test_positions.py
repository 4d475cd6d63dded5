"""A view of any position, and matches sampled from a view."""

import json
import math
from collections import Counter

import pytest

import bonepile
from bonepile import Match, View
from bonepile.present.layout import lay_out
from tests.game.playing import amounts, legal, positions, sampled_positions, state

MATADOR = bonepile.rules("matador")
every_game = pytest.mark.parametrize("game", bonepile.GAMES)


def picture(view):
    ends = {(end.name, end.openings, end.unopened_arms, end.is_available) for end in view.ends}
    return view.hand, ends, view.trains, view.tile_counts, view.boneyard_count, view.scores


def position_of(view, table):
    return View.from_position(
        view.rules,
        view.hand,
        table,
        view.tile_counts,
        view.seat,
        markers=[train.owner for train in view.trains if train.has_marker],
        scores=view.scores,
        hand_number=view.hand_number,
    )


@amounts(4, 150)
@every_game
def test_at_the_start_of_a_turn_the_position_alone_gives_the_same_moves(game, amount):
    for match, rng in sampled_positions(game, amount):
        view = match.view(match.turn)
        if match.hand_over or not view.laid or view.history[-1].seat == view.seat:
            continue
        position = position_of(view, view.laid)
        assert (picture(position), legal(position)) == (picture(view), legal(view))
        assert View.from_dict(json.loads(json.dumps(position.to_dict()))) == position
        assert len(lay_out(position).tiles) == len(lay_out(view).tiles)
        assert bonepile.bot("expert", 1, playouts=2).choose(position) in position.legal_moves()
        sample = position.sample(1)
        assert sample.view(view.seat) == position
        list(positions(sample, rng, most_hands=view.hand_number + 2))
        assert state(Match.from_record(sample.to_record())) == state(sample)


@amounts(3, 100)
@pytest.mark.parametrize("game", ["matador", "draw", "chicken-foot"])
def test_the_table_may_be_listed_in_any_order(game, amount):
    for match, rng in sampled_positions(game, amount):
        view = match.view(match.turn)
        if not match.hand_over and view.laid and view.rules.spinners != "first":
            shuffled = position_of(view, rng.sample(view.laid, len(view.laid)))
            assert set(shuffled.laid) == set(view.laid)
            assert {end.name for end in shuffled.ends} == {end.name for end in view.ends}


def test_a_line_may_be_listed_from_end_to_end_as_it_lies():
    view = View.from_position(MATADOR, "3-3 2-0 5-5 0-0 6-0", "4-1 6-6 1-3 4-2", [5, 5])
    assert sorted(end.number for end in view.ends) == [2, 4]
    assert view.history == ()


def test_a_tile_with_two_places_is_asked_about():
    with pytest.raises(bonepile.AmbiguousMoveError) as asked:
        View.from_position(bonepile.rules("draw"), "", "6-4 6-1 4-1", [5, 6])
    assert set(asked.value.choices) == {"4-1@6-4", "1-4@6-1"}


SIX = "3-3 2-0 5-5 0-0 6-0 5-1"
FIVE = "3-3 2-0 5-5 0-0 5-1"


@pytest.mark.parametrize(
    ("game", "hand", "table", "counts", "more", "cause"),
    [
        ("matador", SIX, "6-6 4-4", [6, 6], {}, "4-4 does not join the rest of the table"),
        ("matador", SIX, "6-6 1-3 3-1", [6, 6], {}, "3-1 is on the table twice"),
        ("matador", SIX, "6-6 1-5", [6, 6], {}, "5-1 cannot be both on the table and in a hand"),
        ("matador", SIX, "6-6 1-3", [7, 6], {}, "counted as 7 tiles, but it has 6"),
        ("matador", SIX, "6-6 1-3", [6], {}, "each of the 2 players"),
        ("matador", SIX, "6-6 1-3", [6, 21], {}, "29 tiles, but there are only 28"),
        ("matador", SIX, "6-6 1-3", [6, 5], {}, "13 tiles, but 14 were dealt"),
        ("matador", FIVE, "6-6", [5, 9], {}, "lost more tiles than there are on the table"),
        ("matador", SIX, "6-6 1-3", [6, 6], {"markers": [0]}, "no markers"),
        ("matador", f"{SIX} 1-1", "", [7, 8], {}, "nobody draws before the lead"),
        ("block", SIX, "6-6 6-3", [6, 7], {}, "nobody draws"),
        ("chicken-foot", SIX, "9-1 1-2", [6, 6, 7, 7], {}, "The foot on 9-9 lacks toes"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(game, hand, table, counts, more, cause):
    with pytest.raises(bonepile.RulesError, match=cause) as refused:
        View.from_position(bonepile.rules(game), hand, table, counts, **more)
    assert refused.value.code == "bad-position"


def test_a_position_in_which_somebody_is_out_is_refused():
    with pytest.raises(bonepile.RulesError, match="the hand is over"):
        View.from_position(bonepile.rules("block", hand_size=1), "1-0", "6-6", [1, 0])


@amounts(4, 150)
@every_game
def test_a_sample_is_a_legal_match_that_looks_the_same_from_that_seat(game, amount):
    for match, rng in sampled_positions(game, amount):
        view = match.view(rng.choice([None, *range(match.rules.players)]))
        sample = view.sample(7)
        seen = Match.from_record(sample.to_record()).view(view.seat)
        assert (seen.sight, seen.result, seen.outcome) == (view.sight, view.result, view.outcome)
        assert view.sample(7).to_record() == sample.to_record()


def test_samples_are_even_over_the_deals_that_fit():
    """South passed on a 6, which leaves 20 tiles that they may hold."""
    rules = bonepile.rules("straight-block", hand_size=2, lead="lot")
    view, each = View.from_moves(rules, "6-6 5-5", "6-6 pass"), 20
    hands = math.comb(20, 2)
    seen = Counter(view.sample(seed).view(1).hand for seed in range(each * hands))
    assert len(seen) == hands
    assert not [tile for hand in seen for tile in hand if 6 in tile]
    chi_square = sum((count - each) ** 2 / each for count in seen.values())
    assert abs(chi_square - hands) < 4 * math.sqrt(2 * hands)


def test_moves_that_no_deal_fits_cannot_be_sampled():
    rules = bonepile.rules("straight-block", hand_size=14)
    hand = [f"{high}-{low}" for high in range(4) for low in range(high + 1)]
    view = View.from_moves(rules, [*hand, "4-0", "4-1", "4-2", "6-6"], "6-6 pass")
    with pytest.raises(bonepile.RulesError, match="No deal fits"):
        view.sample()
