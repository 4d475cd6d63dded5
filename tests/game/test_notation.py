"""Every way of typing tiles and moves."""

import random
import unicodedata
from contextlib import suppress

import pytest

import bonepile
from bonepile import AmbiguousMoveError, NotationError, Tile, View, parse_tile, parse_tiles
from bonepile.game.notation.spelling import number_trains
from bonepile.present.words import Commentary
from tests.game.playing import dealt, legal

LYING, STANDING = "\U0001f05f", "\U0001f091"
SIX_FOURS = [
    *["6-4", "4-6", "6|4", "[6|4]", "[6-4]", "6:4", "6/4", "(6, 4)", "(4,6)", "[6, 4]", "64", "46"],
    *["6\N{EN DASH}4", "6\N{EM DASH}4", "6\N{MINUS SIGN}4", "\uff16\uff0d\uff14"],
    *[" 6-4\t\n", "6 - 4", "\N{NO-BREAK SPACE}6-4", LYING, STANDING, f"{LYING}\ufe0e"],
    *["6x4", "6 X 4", "6\N{MULTIPLICATION SIGN}4", "<6:4>", "{6,4}", "[6|4]*", "6 4", "6,4"],
    *["six-four", "Six Four", "six-4", "'6-4'", "\u201c6-4\u201d", "<Tile 6-4>", "[64]"],
]


@pytest.mark.parametrize("text", SIX_FOURS)
def test_one_tile_however_it_is_typed(text):
    assert parse_tile(text, 9) == Tile(6, 4) == Tile(4, 6)
    assert parse_tiles(f"{text}, {text}", 9) == (Tile(6, 4),) * 2
    for typed in (text, f"{text}@6", f"{text} @ [6|6]"):
        assert str(dealt("draw", "6-6 1-0", "6-4 2-0", moves="6-6").play(typed)) == "6-4@6-6"


def test_every_unicode_tile_is_the_one_that_its_name_gives():
    for code in range(0x1F030, 0x1F094):
        name = unicodedata.name(chr(code))
        if not name.endswith("BACK"):
            assert parse_tile(chr(code)) == Tile(*map(int, name.split("-")[1:]))


@pytest.mark.parametrize(
    "text",
    [
        *["6-4 3-1", "6-4,3-1", "6-4; 3-1;", "[6|4][3|1]", "(6, 4), (3, 1)", "64 31"],
        *[f"{LYING}3-1", "<4:6> <1:3>", "[[4, 6], [1, 3]]", "6,4 3,1", "6 4, 3 1", "6 4 3 1"],
        *["6-4 and 3-1.", "6-4, and 3-1", "['6-4', '3-1']", '["64","31"]', "[64, 31]", "64. 31."],
        *["(<Tile 6-4>, <Tile 3-1>)", "[6|4]* [3|1]", "six-four and three-one", "6-4\r\n3-1"],
        "You hold 6-4 matador and 3-1.",
    ],
)
def test_a_list_of_tiles(text):
    assert parse_tiles(text, 6) == (Tile(6, 4), Tile(3, 1))


@pytest.mark.parametrize(
    ("text", "max_pip", "code", "words"),
    [
        ("64", 12, "needs-separator", "Put a separator between the halves of 64"),
        ("112", 15, "needs-separator", "separator"),
        ("7-1", 6, "no-such-tile", "There is no 7-1 in the double-six set."),
        ("16-0", 15, "no-such-tile", "double-fifteen"),
        ("6", 6, "bad-tile", "Cannot read '6' as a tile."),
        ("[6-4", 6, "bad-tile", "'[6-4'"),
        ("6-4-2", 6, "bad-tile", "'6-4-2'"),
        ("", 6, "bad-tile", "''"),
        ("\x1b[2J", 6, "bad-tile", "'\\x1b[2J'"),
        (None, 6, "bad-tile", "None"),
    ],
)
def test_what_is_not_a_tile(text, max_pip, code, words):
    with pytest.raises(NotationError) as caught:
        parse_tile(text, max_pip)
    assert caught.value.code == code
    assert words in caught.value.message


@pytest.mark.parametrize(("text", "code"), [("x" * 999, "bad-move"), ("6-4@", "bad-end")])
def test_what_is_not_a_move_gets_a_short_message(text, code):
    with pytest.raises(NotationError) as caught:
        dealt("draw", "6-4", "1-0").play(text)
    assert caught.value.code == code
    assert len(caught.value.message) < 200


def choices(match, text):
    with pytest.raises(AmbiguousMoveError) as caught:
        match.play(text)
    assert all(choice in caught.value.message for choice in caught.value.choices)
    return sorted(caught.value.choices)


def test_the_order_of_an_ordinary_tiles_halves_does_not_matter():
    match = dealt("matador", "6-4 1-0", "3-2 2-0", moves="6-4")
    forms = ("3-2@6-4", "2-3@6-4", "2-3@4", "2-3")
    assert {str(match.parse_move(text)) for text in forms} == {"3-2@6-4"}


def test_a_tile_that_fits_two_numbers_needs_its_end():
    match = dealt("matador", "6-4 1-0", "3-1 2-0", moves="6-4")
    assert choices(match, "3-1") == ["1-3@4-6", "3-1@6-4"]
    assert str(match.play("3-1@6")) == "1-3@4-6"


def test_a_matador_lies_as_typed_and_needs_an_end_unless_it_is_a_double():
    match = dealt("matador", "4-4 1-0", "5-2 0-0", moves="4-4")
    typed = ("5-2@4", "2-5@4", "0-0")
    assert [str(match.parse_move(text)) for text in typed] == ["5-2@4-4", "2-5@4-4", "0-0@4-4"]
    assert choices(match, "5-2") == ["2-5@4-4", "5-2@4-4"]


def test_a_matador_is_led_with_no_end():
    assert str(dealt("matador", "5-2 1-0", "2-0 3-0").play("2-5")) == "5-2"


def test_two_ends_that_leave_the_same_position_need_no_choice():
    match = dealt("draw", "6-5 6-3 1-0", "5-3 3-1 2-0", moves="6-5 5-3 6-3@6")
    assert legal(match) == ["3-1@5-3", "3-1@6-3"]
    assert match.parse_move("3-1") == match.parse_move("3-1@3")


@pytest.mark.parametrize(
    ("game", "options", "is_ambiguous"),
    [
        ("straight-draw", {}, False),
        ("straight-draw", {"scoring": "fives"}, True),
        ("draw", {}, True),
    ],
)
def test_arms_and_the_count_tell_two_ends_of_one_number_apart(game, options, is_ambiguous):
    hands = ("6-5 6-3 3-1 1-0", "5-3 3-3 2-0 4-0")
    match = dealt(game, *hands, lead="lot", moves="6-5 5-3 6-3@6 3-3", **options)
    if is_ambiguous:
        assert choices(match, "3-1@3") == legal(match)
    else:
        assert len(legal(match)) == 2
        assert str(match.parse_move("3-1@3")) in legal(match)


def test_trains_are_named_in_any_case_and_never_guessed():
    match = dealt("mexican-train", "12-5 1-0", "2-0 3-0", first_turn="single")
    typed = ("5-12@T0", "12-5@MEX", " 12|5 @ mexican ")
    assert [str(match.parse_move(text)) for text in typed] == ["12-5@t0", "12-5@mex", "12-5@mex"]
    assert choices(match, "12-5") == choices(match, "12-5@12") == ["12-5@mex", "12-5@t0"]


def test_digits_alone_after_the_at_sign_are_a_number():
    with pytest.raises(bonepile.IllegalMoveError, match="No open end shows 66"):
        dealt("draw", "6-6 1-0", "6-4 2-0", moves="6-6").play("64@66")


@pytest.mark.parametrize("text", ["pass", " PASS ", "knock", "Knock"])
def test_knock_is_pass(text):
    assert str(dealt("block", "6-6 1-0", "2-0 3-0", moves="6-6").play(text)) == "pass"


def test_a_move_names_its_parts():
    move = dealt("matador", "6-4 1-0", "3-1 2-0", moves="6-4").play("3-1@6")
    assert (move.kind, move.tile, move.halves, move.end) == ("play", Tile(3, 1), (1, 3), "4-6")


RULES = bonepile.rules("draw", hand_size=2)


@pytest.mark.parametrize(
    "moves",
    [
        "6-6 6-3@6 draw=3-1 3-1",
        "66, 63; DRAW=31, 13@3",
        "(6, 6), (6, 3) @ [6|6], draw = (3, 1), 3 - 1",
        "[6|6][6|3] draw=[3|1] [3|1]",
        ["6-6", "6-3", "draw=1-3", "3-1"],
        "1. 6-6 2. 6-3 3. draw=3-1 4. 3-1",
        "1) 66 2) 63 on 6 3) draw=31 4) 31.",
        "12. double-six 13. 6 3 on the double six 14. draw=3x1 15. 3-1 on the 3",
        "['6-6', '6-3@6-6', 'draw=3-1', '3-1@6-3']",
    ],
)
def test_a_report_of_a_real_table_however_it_is_typed(moves):
    view = View.from_moves(RULES, "[6|6][0|0]", moves)
    assert [str(event.move) for event in view.history] == ["6-6", "6-3@6-6", "draw", "3-1@6-3"]


@pytest.mark.parametrize(
    ("report", "code", "words"),
    [
        ({"moves": "6-6 6-3 draw"}, "unnamed-draw", "Move 3 ('draw'): Your own draw names"),
        ({"moves": "6-6 draw=1-0"}, "named-draw", "another player's turn"),
        ({"moves": "6-6 6-3 draw=6-3"}, "already-laid", "6-3 is already on the table"),
        ({"moves": "6-6 0-0"}, "in-your-hand", "0-0 is in your own hand"),
        ({"moves": "6-6 pass"}, "must-draw", "Move 2"),
        ({"moves": "5-5", "leader": 1}, "must-lead-double", "you hold 6-6"),
        ({"moves": "draw", "leader": 1}, "must-lead", "lead"),
        ({"moves": 5}, "bad-move", "a list of moves"),
        ({"seat": 2}, "bad-seat", "seat must be 0 to 1"),
        ({"hand_number": -1}, "bad-hand-number", "0 or more"),
        ({"scores": [100, 0]}, "bad-scores", "below any target"),
        ({"scores": 7}, "bad-scores", "2 numbers"),
    ],
)
def test_a_report_that_cannot_be_true(report, code, words):
    with pytest.raises(bonepile.BonepileError) as caught:
        View.from_moves(RULES, "6-6 0-0", **report)
    assert caught.value.code == code
    assert words in caught.value.message


@pytest.mark.parametrize("max_pip", [-1, 18, "6", None, True])
def test_a_set_that_cannot_be_is_named_as_the_fault(max_pip):
    for parse in (bonepile.parse_tile, bonepile.parse_tiles):
        with pytest.raises(bonepile.RulesError, match="max_pip must be 0 to 15"):
            parse("6-4", max_pip)


def test_the_halves_of_a_tile_may_be_integers_of_any_kind():
    class Six:
        """As NumPy's integers are."""

        def __index__(self):
            return 6

    assert bonepile.parse_tiles([(4, Six())]) == (bonepile.Tile(6, 4),)
    with pytest.raises(bonepile.NotationError):
        bonepile.parse_tiles([(4, True)])


def test_tiles_as_people_say_them():
    said = "double-six, Double 5, 6-blank, double blank and twelve-eleven"
    assert list(map(str, parse_tiles(said))) == ["6-6", "5-5", "6-0", "0-0", "12-11"]


def test_two_numbers_are_two_tiles_in_a_small_set_and_one_in_a_large():
    assert parse_tiles("10 12", 6) == (Tile(1, 0), Tile(2, 1))
    assert parse_tiles("10 12, 5 11", 12) == (Tile(12, 10), Tile(11, 5))


@pytest.mark.parametrize(
    "text", ["6 6 5", "6 6 5, 2 1 0", "6 6-4", "6-4-2 3-1", "ten", "6-4 or 3-1", "6.4", "double"]
)
def test_a_list_with_a_half_to_spare_is_refused_and_not_guessed_at(text):
    with pytest.raises(NotationError):
        parse_tiles(text, 6)


@pytest.mark.parametrize("text", ["6-4 3-1", "6-4 draw", "6-4 on", "6-4@6 6", "6-4@6, with 5 out"])
def test_a_move_with_words_to_spare_is_refused(text):
    with pytest.raises(NotationError):
        dealt("draw", "6-6 1-0", "6-4 3-1", moves="6-6").play(text)


@pytest.mark.parametrize("game", ["matador", "all-fives", "mexican-train", "chicken-foot"])
def test_whatever_is_printed_for_a_move_or_a_hand_can_be_typed_back(game):
    match, rng = bonepile.Match(bonepile.rules(game, players=2), seed=3), random.Random(3)
    while not match.hand_over:
        view = match.view(match.turn)
        says = Commentary(view, ["North", "South"])
        for printed in (view.hand, view.to_dict()["hand"], [list(tile) for tile in view.hand]):
            assert parse_tiles(str(printed), view.rules.max_pip) == view.hand
        for move in view.legal_moves():
            assert match.parse_move(str(move)) == match.parse_move(repr(move)) == move
            with suppress(AmbiguousMoveError):  # Two ends can show one number.
                typed = match.parse_move(number_trains(says.move(move), ["North", "South"]))
                assert (typed.kind, typed.halves) == (move.kind, move.halves)
                assert typed == move or not view.trains
        match.play(rng.choice(view.legal_moves()))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("9-3 on NORTH\u2019S train", "9-3 on t0"),
        ("9-3 on Far North's train", "9-3 on t1"),
        ("9-3 en el tren de North 2", "9-3 en t2"),
        ("9-3 on Uppernorth's train", "9-3 on Uppernorth's train"),
        ("9-3 on Sur's train", "9-3 on Sur's train"),
    ],
)
def test_a_train_is_known_by_its_owners_whole_name_and_never_guessed(typed, read):
    assert number_trains(typed, ["North", "Far North", "North 2", "Súr", "Sur"]) == read
