import random
import re

import pytest

import bonepile
from bonepile.i18n import speaking
from bonepile.present.words import Commentary
from tests.pseudo import untranslated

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


def events_in(match, seat=0):
    return tuple(map(told(match, seat).event, match.view(seat).history))


def test_a_draw_names_its_tile_only_to_the_drawer():
    match = played("all-fives", ["6-6 1-0", "5-5 4-4"], "6-6 draw 6-3", boneyard="6-3")
    assert events_in(match, 1) == (
        "North led 6-6.",
        "You drew 6-3.",
        "You played 6-3 on the 6 and scored 15.",
    )
    assert events_in(match, 0)[1] == events_in(match, None)[1] == "East drew a tile."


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
    assert events_in(match, 0)[3] == "East played 12-3 on their own train."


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
    while not match.is_over and len(match.results) < 6:
        if match.hand_over:
            match.next_hand()
        match.play(rng.choice(match.legal_moves()))
        if match.rules.scores_fives:
            assert int(told(match).count().split()[-1]) == match.view(0).count
    words = told(match)
    for result in match.results:
        spelled = words.result(result)
        assert tuple(int(pips.split()[-1]) for pips in spelled.pips) == result.pips
        for terms, less, total in re.findall(r"([\d+]+)(?: - (\d+))? = (\d+)", str(spelled)):
            assert sum(map(int, terms.split("+"))) - int(less or 0) == int(total)
        assert [(it.side, it.points) for it in spelled.items] == [it[1:] for it in result.items]
        if result.winners and result.reason != "target" and result.counted:
            points = result.points[result.winners[0]]
            assert any(sentence.endswith(f" {points}.") for sentence in spelled.scoring)
    sheet = words.score_sheet()
    assert tuple(map(sum, zip(*(row.points for row in sheet.rows), strict=True))) == sheet.totals


CAPICUA = ["6-6 5-3", "6-5 4-0", "6-3 2-0", "2-1 4-4"], "6-6 6-5 6-3 pass 5-3@5"


def test_a_capicua_is_named_as_it_happens_and_in_the_sum():
    match = played("puerto-rican", *CAPICUA)
    words, last = told(match, 1), match.view(1).history[-1]
    assert words.event(last) == "North played 5-3 on the 5. That is a capicúa, worth 100."
    assert words.flash(last) == "Capicúa +100"
    result = words.result(match.results[0])
    assert result.headline == "North went out with a capicúa."
    assert result.scoring == (
        "North and South score everybody's pips: 4+11+2 = 17.",
        "The capicúa adds 100.",
        "Winning this early hand adds 100.",
        "That makes 217.",
    )
    assert [(item.label, item.points) for item in result.items] == [
        ("Pips", 17),
        ("Capicúa", 100),
        ("Early hand", 100),
    ]


def test_the_bonuses_for_passes_go_by_their_names():
    match = played(
        "dominican", ["6-6 6-5", "4-0 1-0", "3-0 2-0", "2-1 4-4"], "6-6 pass pass pass 6-5"
    )
    events = events_in(match)
    assert events[1] == "East passed. That is a pase de salida, worth 25 to the leader's side."
    assert events[4] == "You played 6-5 on the 6. That is a pase corrido, worth 25."


@pytest.mark.parametrize(
    ("game", "options", "sentence"),
    [
        ("dominican", {}, "The blocker's pips are compared with the next player's: 5 against 5."),
        (
            "dominican",
            {},
            "The pips are level, so the hand goes to the side that laid the last tile.",
        ),
        ("jamaican", {}, "South holds the fewest pips: 3."),
        ("jamaican", {}, "You and South score 1 for the hand."),
        (
            "cuban",
            {"blocked_score": "net"},
            "You and South score the difference in pips: 5+12 - 8 = 9.",
        ),
    ],
)
def test_a_block_says_who_was_compared(game, options, sentence):
    hands = ["6-6 5-0", "3-1 1-0", "2-1 0-0", "4-4 2-2"]
    match = played(game, hands, "6-6 pass pass pass pass", **options)
    assert sentence in told(match).result(match.results[0]).scoring


def test_a_winner_may_give_the_lead_away_and_a_loss_wipes_the_run():
    match = played("jamaican", ["6-6", "1-0", "2-0", "3-0"], "6-6")
    match.next_hand({"hands": [["1-0"], ["2-0"], ["5-5"], ["5-0"]]})
    assert told(match).duty() == "Lead any tile, or pass the lead to your partner."
    assert told(match).label(match.parse_move("pass")) == "Let partner lead"
    match.play("Let your partner lead")
    assert events_in(match, 1) == ("North let their partner lead.",)
    match = played("cut-throat", ["6-6", "1-0"], "6-6", later_leads="rotate")
    match.next_hand({"hands": [["1-0"], ["2-0"]]})
    match.play("2-0")
    sheet = told(match).score_sheet(latest=1)
    assert [(row.label, row.points) for row in sheet.rows] == [("Hand 2", (-1, 0))]
    assert sheet.rows[0].note.endswith("so every score is wiped.")
    assert (sheet.track.kind, sheet.track.target) == ("run", 6)


def test_a_score_past_an_exact_target_says_that_it_was_not_added():
    match = played("fives-and-threes", ["6-3 1-0", "2-0 4-0"], "6-3", target=2)
    assert events_in(match) == ("You led 6-3. That would pass the target, so it is not added.",)
    assert told(match).score_sheet().track.kind == "pegs"


def test_a_move_can_be_told_under_another_name():
    match = played("all-fives", ["6-6 1-0", "5-5 4-4"], "6-6 draw", boneyard="6-3")
    words, draw = told(match, 1), match.view(1).history[-1]
    assert words.event(draw, by="The clock") == "The clock drew 6-3."


def test_a_match_that_was_cut_short_says_how():
    match = played("draw", ["6-6 1-0", "5-5 4-4"], "6-6")
    ended = match.copy()
    match.resign(1)
    ended.end_early()
    assert told(match).match_result() == "East resigned. You win."
    assert told(ended).match_result() == "The match was ended early."


def test_the_position_can_be_read_out():
    words = told(played("matador", ["4-0 6-6", "5-2 1-1"], "4-0"), 1)
    assert words.read_hand() == "You hold 5-2 matador and 1-1. You can play 5-2."
    assert words.read_counts() == "North holds 1 tile. You hold 2 tiles. The boneyard has 24 tiles."
    assert words.read_last() == "North led 4-0. Your turn."
    assert words.read_ends().endswith("The blank of 4-0 needs a matador.")


@pytest.mark.parametrize(
    "game", ["matador", "dominican", "five-up", "mexican-train", "chicken-foot"]
)
def test_every_word_of_a_hand_comes_from_the_catalogue(game, pseudo):
    match, rng, said = bonepile.Match(bonepile.rules(game), seed=1), random.Random(1), []
    with speaking(pseudo):
        while not match.hand_over:
            view, words = match.view(match.turn), told(match, match.turn)
            said += [words.stage(), words.duty(), words.read_ends(), words.read_hand()]
            said += [words.read_counts(), *map(words.move, view.legal_moves())]
            for attempt in ("pass", "draw", "stop", "?", "1-0@2", *map(str, view.hand[:2])):
                try:
                    view.parse_move(attempt)
                except bonepile.BonepileError as refusal:
                    said.append(refusal.message)
            match.play(rng.choice(match.legal_moves()))
        result = told(match).result(match.results[0])
        said += [*events_in(match), result.headline, *result.scoring]
        said += [item.label for item in result.items]
    assert untranslated(" ".join(filter(None, said)), [*NAMES, "mex"]) == []
