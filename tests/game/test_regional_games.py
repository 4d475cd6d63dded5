"""The regional games, and the options that they are made of."""

import pytest

import bonepile
from bonepile import Tile, View
from bonepile.game.pad_scoring import tally
from tests.game.playing import dealt, items, legal, played

EVEN, ODD = (0, 2), (1, 3)


def deal(*hands):
    return {"hands": [hand.split() for hand in hands]}


def test_aliases_and_the_way_round():
    assert bonepile.rules("Quinientos").game == "puerto-rican"
    assert bonepile.rules("six love").game == "jamaican"
    anticlockwise = [game for game in bonepile.GAMES if bonepile.rules(game).anticlockwise]
    assert anticlockwise == ["dominican", "puerto-rican", "cuban", "jamaican", "cut-throat"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("matador", {"capicua": 25}, "capicua needs tiles that join by matching"),
        ("draw", {"pass_bonus": 25}, "pass_bonus needs spinners=none and scoring=pips"),
        ("jamaican", {"early_bonus": True}, "early_bonus needs spinners=none and scoring=pips"),
        ("all-fives", {"exact_target": True}, "exact_target needs scoring=fifths"),
        ("block", {"six_love": True}, "six_love needs scoring=hands"),
        ("matador", {"scoring": "fifths"}, "scoring must be pips or hands"),
        ("all-fives", {"first_score": 51}, "first_score must be 0 to 50"),
        ("dominican", {"capicua": 501}, "capicua must be 0 to 500"),
        ("chicken-foot", {"drawing": "none"}, "drawing must be one or until-playable"),
        ("chicken-foot", {"own_train_first": True}, "an option of other games"),
        ("mexican-train", {"players": 11}, "players must be 2 to 10"),
        ("mexican-train", {"players": 9, "max_pip": 9}, "players must be 2 to 8"),
    ],
)
def test_options_that_cannot_be_played_are_refused_by_name(game, options, cause):
    with pytest.raises(bonepile.RulesError, match=cause):
        bonepile.rules(game, **options)


def test_a_first_puerto_rican_hand_won_by_capicua_with_32_pips_left_scores_232():
    match = dealt("puerto-rican", "6-6 4-2", "6-4 6-5", "6-2 3-3", "5-5 5-0")
    played(match, "6-6 6-4 6-2 pass 4-2@4")
    assert items(match.results[0]) == [
        ("pips", EVEN, 32),
        ("capicua", EVEN, 100),
        ("early-bonus", EVEN, 100),
    ]
    assert match.scores == (232, 0, 232, 0)
    assert items(match.view(None).history[-1]) == [("capicua", EVEN, 100)]


def test_a_tile_for_two_equal_ends_is_no_capicua_and_the_double_blank_is_a_chuchazo():
    options = {"teams": False, "early_bonus": False}
    plain = dealt("puerto-rican", "6-6 6-1", "5-5 4-4", moves="6-6 pass 6-1", **options)
    assert items(plain.results[0]) == [("pips", (0,), 18)]
    blank = dealt("puerto-rican", "6-6 0-0", "6-0 4-4", moves="6-6 6-0 0-0", **options)
    assert items(blank.results[0]) == [("pips", (0,), 8), ("chuchazo", (0,), 100)]


def test_making_everybody_pass_scores_at_once_but_never_wins_the_match():
    hands, moves = ("6-6 6-1 0-0", "5-5 5-4 5-3", "4-4 4-3 4-2", "3-3 3-2 2-2"), "6-6" + " pass" * 3
    match = dealt("dominican", *hands, moves=f"{moves} 6-1")
    history = match.view(None).history
    assert list(map(items, history)) == [
        [],
        [("lead-bonus", EVEN, 25)],
        [],
        [],
        [("pass-bonus", EVEN, 25)],
    ]
    assert [event.points for event in history] == [0, 0, 0, 0, 25]
    assert dealt("dominican", *hands, moves=f"{moves} 6-1", target=50).scores[0] == 25


def test_a_pass_to_a_lead_that_is_no_double_is_worth_twice_as_much():
    match = dealt("dominican", "6-1 0-0", "5-5 5-4", "4-4 4-3", "3-3 3-2", lead="lot")
    assert played(match, "6-1 pass").scores == (50, 0, 50, 0)


@pytest.mark.parametrize(
    ("method", "tie", "pips", "winner", "level"),
    [
        ("side", "nobody", [2, 5, 20, 6], 1, ()),
        ("player", "nobody", [2, 5, 20, 6], 0, ()),
        ("player", "nobody", [9, 5, 20, 5], 1, ()),
        ("player", "nobody", [5, 5, 20, 6], None, (0, 1)),
        ("player", "leader", [5, 9, 20, 5], 3, (0, 3)),
        ("blocker", "nobody", [2, 5, 6, 20], 2, ()),
        ("blocker", "blocker", [2, 1, 6, 6], 2, (2, 3)),
        ("blocker", "leader", [2, 1, 6, 6], 3, (2, 3)),
    ],
)
def test_who_wins_a_block_that_seat_1_led_and_seat_2_made(method, tie, pips, winner, level):
    rules = bonepile.rules("partnership", blocked_winner=method, blocked_tie=tie)
    result, _ = tally(rules, pips, leader=1, blocker=2)
    assert (result.winner, result.level) == (winner, level)


def test_the_winner_of_a_block_never_scores_less_than_nothing():
    result, _ = tally(bonepile.rules("cuban", blocked_score="net"), [2, 5, 20, 6])
    assert (result.winners, result.scores) == (EVEN, (0, 0, 0, 0))


def test_the_winner_may_pass_the_lead_to_their_partner_who_must_take_it():
    match = dealt("jamaican", "6-6", "5-5", "4-4", "3-3", moves="6-6")
    match.next_hand(deal("1-0", "6-6", "2-1", "3-3"))
    assert (match.view(0).lead_by, legal(match)) == ("winner", ["1-0", "pass"])
    assert (played(match, "pass").turn, legal(match)) == (2, ["2-1"])
    assert played(match, "2-1").results[-1].leader == 2
    reported = View.from_moves(match.rules, "6-6", "pass", seat=1, hand_number=1, scores=[1, 0] * 2)
    assert reported.turn == 2


def test_five_love_and_a_loss_is_love_all():
    result, outcome = tally(bonepile.rules("jamaican"), [3, 0, 4, 5], out=1, scores=[5, 0, 5, 0])
    assert items(result) == [("hand", ODD, 1), ("six-love", EVEN, -5), ("six-love", ODD, -1)]
    assert (result.scores, outcome) == ((0, 0, 0, 0), None)


def test_cut_throat_is_won_only_while_somebody_is_on_love():
    rules = bonepile.rules("cut-throat")
    assert tally(rules, [0, 1, 1, 1], out=0, scores=[5, 2, 1, 0])[1].winners == (0,)
    assert tally(rules, [1, 1, 1, 0], out=3, scores=[5, 2, 1, 0])[0].scores == (0, 0, 0, 0)


def test_after_a_wipe_the_highest_double_leads_again():
    match = dealt("cut-throat", "6-6 6-1", "5-5 4-4", moves="6-6 pass 6-1")
    match.next_hand(deal("1-0 5-5", "1-1 2-0"))
    assert played(match, "1-0 1-1 pass 2-0").scores == (0, 0)
    match.next_hand(deal("6-6 5-5", "1-1 2-0"))
    assert (match.turn, legal(match)) == (0, ["6-6"])


@pytest.mark.parametrize(
    ("lead", "points"), [("5-4", 3), ("6-4", 2), ("9-6", 8), ("4-3", 0), ("0-0", 0)]
)
def test_fives_and_threes(lead, points):
    match = dealt("fives-and-threes", f"{lead} 1-1", "2-2 2-1", max_pip=9, moves=lead)
    assert match.scores == (points, 0)


def test_sixty_one_must_be_reached_exactly():
    rules = bonepile.rules("fives-and-threes", hand_size=2)
    on_58 = View.from_moves(rules, "6-6 1-0", "6-6", scores=[58, 0])
    assert (on_58.scores, items(on_58.history[0])) == ((58, 0), [("overshoot", (0,), 0)])
    for score, after in ((59, 59), (58, 61)):
        view = View.from_moves(rules, "4-3 3-2", "4-3 pass 3-2", scores=[score, 0])
        assert (view.count, view.hand_over, view.scores[0]) == (6, True, after)


def test_in_fives_and_threes_both_partners_must_go_out():
    match = dealt("fives-and-threes", "6-1", "5-5", "1-1", "4-4", teams=True, drawing="one")
    played(match, "6-1 draw pass")
    assert (match.hand_over, match.turn) == (False, 2)
    result = played(match, "1-1").results[0]
    assert (result.winner, result.went_out, items(result)) == (2, EVEN, [("out", EVEN, 1)])


def test_five_up_scores_a_point_for_each_five():
    result = dealt("five-up", "6-4", "6-6", moves="6-4").results[0]
    assert (items(result), result.counted) == ([("ends", (0,), 2), ("pips", (0,), 2)], 12)


def test_with_a_first_score_of_ten_a_lead_of_five_scores_nothing():
    options = {"lead": "lot", "moves": "4-1"}
    assert dealt("all-fives", "4-1 0-0", "6-6 2-2", first_score=10, **options).scores == (0, 0)
    assert dealt("all-fives", "4-1 0-0", "6-6 2-2", **options).scores == (5, 0)


def trains(*hands, **options):
    return dealt("mexican-train", *hands, max_pip=6, first_turn="single", **options)


def test_mexican_train_seats_ten():
    match = bonepile.Match(bonepile.rules("mexican-train", players=10), seed=1)
    assert match.view(9).tile_counts == (8,) * 10
    assert [train.name for train in match.view(9).trains[-2:]] == ["t9", "mex"]


def test_own_train_first_draws_and_does_not_cover_anothers_double():
    hands = ("6-5 5-5 1-0", "5-4 3-3 2-1")
    moves = "6-5@t0 draw pass 5-5@t0 draw pass"
    match = trains(*hands, boneyard="0-0 1-1 2-2", own_train_first=True)
    assert legal(match) == ["6-5@t0"]
    assert legal(played(match, moves)) == ["draw"]


def test_the_extra_tile_may_go_anywhere_and_the_open_double_then_binds_the_next_player():
    hands, moves = ("6-5 5-5 6-1 0-0", "6-2 5-4 6-3 1-1"), "6-5@t0 6-2@t1 5-5@t0"
    assert legal(trains(*hands, moves=moves)) == ["draw"]
    match = trains(*hands, moves=moves, after_double="anywhere")
    assert legal(match) == ["6-1@mex"]
    assert legal(played(match, "6-1@mex")) == ["5-4@t0"]


def test_a_last_double_that_must_be_covered_is_drawn_for():
    hands, moves = ("6-5 5-5", "6-2 1-1"), "6-5@t0 6-2@t1 5-5@t0"
    assert trains(*hands, moves=moves).hand_over
    match = trains(*hands, boneyard="5-1", moves=moves, last_double="must-cover")
    assert (match.turn, legal(match)) == (0, ["draw"])
    assert played(match, "draw 5-1").results[0].went_out == (0,)


def test_a_round_game_can_draw_until_a_tile_fits():
    match = dealt("chicken-foot", "1-0", "2-0", boneyard="3-0 4-0 9-0", drawing="until-playable")
    assert legal(played(match, "draw draw draw")) == ["9-0@9-9"]
    assert Tile(4, 0) in match.view(0).hand
