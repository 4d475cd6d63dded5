import random
import re

import pytest

import bonepile
from bonepile.present.words import Commentary

NAMES = ("North", "East", "South", "West")


def played(game, hands, moves, boneyard="", **options):
    if not bonepile.rules(game).is_round_game:
        options = {"lead": "lot"} | options
    rules = bonepile.rules(game, players=len(hands), hand_size=len(hands[0].split()), **options)
    deal = {"hands": [hand.split() for hand in hands], "boneyard": boneyard.split()}
    match = bonepile.Match(rules, deal=deal)
    for move in moves.split():
        match.play(move)
    return match


def told(match, seat=0):
    return Commentary(match.view(seat), NAMES[: match.rules.players])


def test_a_draw_names_its_tile_only_to_the_drawer():
    match = played("all-fives", ["6-6 1-0", "5-5 4-4"], "6-6 draw 6-3", boneyard="6-3")
    assert told(match, 1).events() == (
        "North led 6-6.",
        "You drew 6-3.",
        "You played 6-3 on the 6 and scored 15.",
    )
    assert told(match, 0).events()[1] == told(match, None).events()[1] == "East drew a tile."


def test_the_count_is_a_sum_and_a_covered_double_drops_out_of_it():
    hands = ["6-6 6-2 1-0", "6-3 5-5 4-4"]
    assert told(played("all-fives", hands, "6-6 6-3")).count() == "6+6+3 = 15"
    assert told(played("all-fives", hands, "6-6 6-3 6-2")).count() == "3+2 = 5"
    assert told(played("draw", hands, "6-6 6-3")).count() is None


def test_matador_ends_and_both_ways_round_say_what_they_call_for():
    match = played("matador", ["4-0 6-6", "5-2 1-1"], "4-0")
    words, view = told(match, 1), match.view(1)
    assert [words.end(end) for end in view.ends] == [
        "The 4 of 4-0 needs a 3 or a matador.",
        "The blank of 4-0 needs a matador.",
    ]
    two_out, five_out = view.parse_move("5-2@0"), view.parse_move("2-5@0")
    assert words.move(two_out) == "5-2 on the blank, with the 2 out"
    assert words.calls_for(two_out) == "a 5 or a matador"
    assert words.calls_for(five_out) == "a 2 or a matador"


def test_a_forced_lead_is_named_only_to_the_leader():
    match = played("draw", ["1-0 2-0", "5-5 4-4"], "", lead="highest")
    assert told(match, 1).duty() == "You lead 5-5, the highest double."
    assert told(match, 0).duty() == "East leads."


def test_the_first_turn_and_an_open_double_bind_the_seat_on_turn():
    hands = ["12-5 5-5 1-0", "12-3 2-1 2-0"]
    assert told(played("mexican-train", hands, "")).duty() == (
        "First turn: you may lay a chain of tiles on your train, then stop."
    )
    match = played("mexican-train", hands, "12-5 5-5")
    assert told(match, 0).duty() == "First turn: nothing more fits your train, so stop."
    assert "may lay a chain" in told(match, 1).duty()
    match = played("mexican-train", hands, "12-5 5-5 stop 12-3 stop")
    assert told(match, 1).duty() == "The double 5-5 on North's train must be covered with a 5."
    assert told(match, 0).duty().endswith("with a 5. Nothing fits, so you must draw.")
    assert told(match, 0).events()[3] == "East played 12-3 on their own train."


def test_a_foot_says_how_many_toes_it_lacks():
    hands = ["9-1 9-3 1-2 0-0", "9-2 1-1 5-5 4-4"]
    engine = played("chicken-foot", hands, "9-1 9-2", opening_toes=3)
    assert told(engine, None).duty() == "The engine 9-9 needs 1 more toe: a 9."
    foot = played("chicken-foot", hands, "9-1 9-2 9-3 1-1", opening_toes=3)
    assert told(foot, None).duty() == "The foot on 1-1 needs 3 more toes, each a 1."


@pytest.mark.parametrize(
    ("method", "sentence"),
    [
        ("net", "You score the difference in pips: 15+12 - 8 = 19."),
        ("opponents", "You score the opposing pips: 15+12 = 27."),
        ("all", "You score everybody's pips: 15+12+8 = 35."),
    ],
)
def test_a_block_spells_out_its_sum(method, sentence):
    hands = ["6-6 5-3", "5-5 4-1", "4-4 3-1"]
    match = played("block", hands, "6-6 pass pass pass", blocked_score=method)
    result = told(match).result(match.results[0])
    assert result.headline == "The hand is blocked."
    assert result.pips == ("8", "10+5 = 15", "8+4 = 12")
    assert result.scoring == ("You hold the fewest pips: 8.", sentence)


def test_a_level_block_says_that_nobody_scores():
    match = played("block", ["6-6 5-3", "4-3 1-0"], "6-6 pass pass", target=None)
    assert told(match).result(match.results[0]).scoring == (
        "The pips are level, so nobody scores.",
    )
    assert told(match).match_result() == "The match is drawn."


def test_fives_say_what_was_rounded_and_what_was_scored_in_play():
    match = played("all-fives", ["5-5", "6-2"], "5-5", target=20)
    assert told(match, 1).result(match.results[0]).scoring == (
        "North scores the opposing pips: 8.",
        "That is rounded to 10.",
        "North scored 10 during the hand.",
    )
    assert told(match, 1).match_result() == "North wins the match with 20 points."


def test_the_double_blank_shows_its_price():
    match = played("chicken-foot", ["9-1", "0-0"], "9-1")
    result = told(match).result(match.results[0])
    assert (result.pips[1], result.scoring[1]) == ("50", "0-0 costs East 50.")
    assert told(match).score_sheet().rows[0].label == "Round 1"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in bonepile.GAMES),
        ("all-fives", {"players": 4, "teams": True, "out_score": "all", "spinners": "all"}),
        ("block", {"players": 4, "teams": True}),
        ("block", {"players": 4, "blocked_score": "all"}),
    ],
)
def test_every_sum_is_true_and_ends_in_what_the_engine_scored(game, options):
    match, rng = bonepile.Match(bonepile.rules(game, **options), seed=2), random.Random(2)
    while not match.is_over:
        if match.hand_over:
            match.next_hand()
        match.play(rng.choice(match.legal_moves()))
        if match.rules.scoring == "fives":
            assert int(told(match).count().split()[-1]) == match.view(0).count
    words = told(match)
    for result in match.results:
        spelled = words.result(result)
        assert tuple(int(pips.split()[-1]) for pips in spelled.pips) == result.pips
        for terms, less, total in re.findall(r"([\d+]+)(?: - (\d+))? = (\d+)", str(spelled)):
            assert sum(map(int, terms.split("+"))) - int(less or 0) == int(total)
        if result.winners and result.reason != "target":
            points = result.points[result.winners[0]]
            assert any(sentence.endswith(f" {points}.") for sentence in spelled.scoring)
    sheet = words.score_sheet()
    assert tuple(map(sum, zip(*(row.points for row in sheet.rows), strict=True))) == sheet.totals
