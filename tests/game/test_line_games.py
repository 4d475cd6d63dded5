"""Leads, draws and scoring in the line games, from fixed deals."""

import pytest

import bonepile
from tests.game.playing import dealt, legal, played


def test_the_highest_double_must_be_led_though_a_heavier_tile_is_held():
    match = dealt("draw", "6-5 0-0", "2-2 1-1")
    assert (match.turn, legal(match)) == (1, ["2-2"])


def test_with_no_double_dealt_the_higher_half_decides_between_tiles_of_one_weight():
    match = dealt("matador", "5-4 1-0", "6-3 2-0")
    assert (match.turn, legal(match)) == (1, ["2-0", "6-3"])


def test_the_holder_of_the_highest_double_may_lead_anything_under_holder():
    match = dealt("draw", "6-5 0-0", "2-2 3-1", lead="holder")
    assert (match.turn, legal(match)) == (1, ["2-2", "3-1"])


def test_the_starter_leads_only_when_lots_are_drawn():
    assert dealt("draw", "6-6 0-0", "2-2 3-1", lead="lot", starter=1).turn == 1
    assert dealt("draw", "6-6 0-0", "2-2 3-1", starter=1).turn == 0


@pytest.mark.parametrize(
    ("later_leads", "leader", "leads"),
    [("same", 2, ["3-3"]), ("winner", 0, ["2-1"]), ("rotate", 1, ["1-1"])],
)
def test_who_leads_the_second_hand(later_leads, leader, leads):
    match = dealt("draw", "6-6", "1-0", "2-0", later_leads=later_leads, moves="6-6")
    match.next_hand({"hands": [["2-1"], ["1-1"], ["3-3"]]})
    assert (match.turn, legal(match)) == (leader, leads)


def test_after_a_level_block_the_lead_rotates_in_place_of_the_winner():
    match = dealt("block", "6-6 2-1", "3-0 0-0", later_leads="winner", moves="6-6 pass pass")
    assert (match.scores, match.results[0].winners) == ((0, 0), ())
    match.next_hand({"hands": [["6-6", "5-5"], ["1-1", "1-0"]]})
    assert (match.turn, legal(match)) == (1, ["1-0", "1-1"])


@pytest.mark.parametrize(
    ("first", "partner", "leader"),
    [("5-5 5-4", "0-0 1-0", 3), ("0-0 1-0", "5-5 5-4", 1), ("2-0 1-1", "1-0 2-1", 1)],
)
def test_the_lighter_partner_leads_after_a_block_and_the_lower_seat_if_level(
    first, partner, leader
):
    hands = ("6-6 5-3", first, "4-4 4-3", partner)
    match = dealt("partnership", *hands, later_leads="winner", moves="6-6 pass pass pass pass")
    assert match.results[0].winners == (1, 3)
    match.next_hand()
    assert match.turn == leader


def test_a_led_double_blank_locks_both_ends_of_matador():
    match = dealt("block-matador", "0-0 6-5 1-0", "6-1 6-0 3-0", moves="0-0")
    assert legal(match) == ["1-6@0-0", "6-1@0-0"]
    [end] = match.view(None).ends
    assert (end.needs, end.openings) == (None, 2)
    assert legal(played(match, "1-6@0-0")) == ["1-0@1-6"]
    assert played(match, "1-0 pass pass").results[0].reason == "blocked"


@pytest.mark.parametrize(("max_pip", "matador", "answer"), [(12, "7-6", 1), (15, "8-8", 4)])
def test_the_large_sets_add_to_one_more_than_their_highest_number(max_pip, matador, answer):
    match = dealt("matador", "12-12 2-0", f"{matador} {answer}-0", max_pip=max_pip, moves="12-12")
    assert {str(move.tile) for move in match.legal_moves()} == {matador, f"{answer}-0"}


@pytest.mark.parametrize(("spinners", "openings"), [("none", 2), ("first", 4), ("all", 6)])
def test_spinners_open_their_arms_once_their_sides_are_covered(spinners, openings):
    hands = ("6-6 6-2 3-1 0-0", "6-3 3-3 5-5 5-4")
    match = dealt("draw", *hands, spinners=spinners, moves="6-6 6-3 6-2 3-3 3-1")
    assert sum(end.openings for end in match.view(None).ends) == openings


def test_the_boneyards_last_tile_is_drawn_and_played():
    match = stuck_on_the_last_tile("6-5")
    assert legal(match) == ["draw"]
    assert legal(played(match, "draw")) == ["6-5@6-6"]
    assert match.view(None).boneyard_count == 0


def stuck_on_the_last_tile(last):
    """Three hands of nine, and seat 1 with no six to lay on the led 6-6."""
    tiles = [f"{high}-{low}" for high in range(7) for low in range(high + 1)]
    tiles.remove(last)
    hands = (" ".join(tiles[start : start + 9]) for start in (18, 0, 9))
    return dealt("draw", *hands, moves="6-6")


def test_who_draws_the_last_tile_in_vain_passes():
    assert legal(played(stuck_on_the_last_tile("5-5"), "draw")) == ["pass"]


def test_the_reserve_is_never_drawn_and_never_counted():
    match = dealt("draw", "6-6 1-0", "2-0 3-0", boneyard="4-0", reserve=23, moves="6-6 draw")
    assert legal(match) == ["pass"]
    assert played(match, "pass pass").scores == (8, 0)


def test_passes_do_not_block_while_a_tile_can_be_drawn():
    match = dealt("draw", "6-6 1-0", "2-0 3-0", drawing="one", moves="6-6 draw pass draw pass")
    assert (match.turn, legal(match)) == (1, ["draw"])


@pytest.mark.parametrize(("drawing", "draws"), [("one", []), ("until-playable", ["draw"])])
def test_after_a_voluntary_draw_any_tile_that_fits_may_be_played(drawing, draws):
    options = {"voluntary_draw": True, "drawing": drawing, "boneyard": "6-1"}
    match = dealt("draw", "6-6 1-0", "6-2 3-0", moves="6-6 draw", **options)
    assert legal(match) == ["6-1@6-6", "6-2@6-6", *draws]


@pytest.mark.parametrize(("way", "points"), [("net", 19), ("opponents", 27), ("all", 35)])
def test_a_block_at_8_15_and_12(way, points):
    hands = ("6-6 5-3", "5-5 4-1", "4-4 2-2")
    match = dealt("block", *hands, blocked_score=way, moves="6-6 pass pass pass")
    assert match.scores == (points, 0, 0)


@pytest.mark.parametrize(("way", "points"), [("opponents", 4), ("all", 13)])
def test_going_out_counts_a_partners_pips_only_under_all(way, points):
    match = dealt("partnership", "6-6", "1-0", "5-4", "2-1", out_score=way, moves="6-6")
    assert match.scores == (points, 0, points, 0)


def test_a_hand_can_be_won_for_no_points():
    match = dealt("matador", "6-6", "0-0", moves="6-6")
    assert (match.scores, match.winners) == ((0, 0), (0,))


@pytest.mark.parametrize(("held", "pips", "points"), [("5-3", 27, 25), ("5-4", 28, 30)])
def test_the_end_of_a_hand_of_fives_is_rounded_once(held, pips, points):
    match = dealt("all-fives", "6-6", "6-5", "4-4", held, moves="6-6")
    assert (match.results[0].counted, match.scores[0]) == (pips, points)


def test_the_count_takes_a_double_whole_until_both_its_sides_are_covered():
    match = dealt("all-fives", "6-6 6-2 1-0", "6-3 6-5 2-0")
    counts = [played(match, move).view(None).count for move in ("6-6", "6-3", "6-2", "6-5")]
    assert (counts, match.scores) == ([12, 15, 5, 10], (5, 25))


def test_a_last_tile_that_reaches_the_target_counts_no_pips():
    match = dealt("all-fives", "5-5", "6-4", target=10, moves="5-5")
    assert (match.scores, match.winners, match.results[0].reason) == ((10, 0), (0,), "target")


def test_a_single_hand_of_fives_goes_to_the_higher_score_not_to_who_went_out():
    hands = ("6-6 3-1", "6-3 1-0")
    match = dealt("all-fives", *hands, target=None, moves="6-6 6-3 3-1")
    assert (match.results[0].winners, match.scores, match.winners) == ((0,), (0, 15), (1,))


def test_a_single_hand_of_fives_with_level_scores_has_no_winner():
    match = dealt("all-fives", "6-6", "1-0", target=None, moves="6-6")
    assert (match.is_over, match.winners) == (True, ())


def test_a_target_beyond_the_engines_integers_is_still_a_target():
    match = dealt("draw", "6-6", "1-0", target=10**30, moves="6-6")
    assert (match.hand_over, match.is_over) == (True, False)


def test_simulate_repeats_with_a_seed_and_counts_every_hand():
    rules = bonepile.rules("block-matador")
    tally = bonepile.simulate(rules, 300, seed=1)
    assert tally == bonepile.simulate(rules, 300, seed=1) != bonepile.simulate(rules, 300, seed=2)
    assert 300 - tally.blocked <= sum(tally.wins) <= tally.hands == 300
