"""Games, options and deals that are accepted, and those refused before any play."""

import dataclasses

import pytest

import bonepile
from bonepile import Match, RulesError, rules


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Mexican Train", "mexican-train"),
        (" mexican_train ", "mexican-train"),
        ("ALL-SEVENS", "matador"),
        ("Russian Dominoes", "matador"),
        ("muggins", "all-fives"),
    ],
)
def test_a_game_goes_by_its_aliases_and_any_spelling(name, game):
    assert rules(name) == rules(game)


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_rules_are_frozen_and_rebuilt_from_their_options(game):
    chosen = rules(game)
    assert rules(game, **chosen.options) == eval(repr(chosen)) == chosen
    with pytest.raises(dataclasses.FrozenInstanceError):
        chosen.players = 3


def test_an_option_with_no_effect_is_accepted():
    assert rules("block", reserve=2, voluntary_draw=True).reserve == 2


def test_none_may_be_text_or_pythons_own():
    assert rules("draw", spinners=None, target="none") == rules(
        "draw", spinners="none", target=None
    )


def test_partnership_takes_other_tables_without_teams():
    assert rules("partnership", teams=False, players=3).hand_size == 7


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("chess", {}, "There is no game called 'chess'. The games are matador, matador-nine"),
        (None, {}, "There is no game called None"),
        ("draw", {"colour": 1}, "There is no option called 'colour'. draw takes max_pip, players"),
        ("draw", {"rounds": 3}, "rounds is an option of other games, not of draw"),
        ("chicken-foot", {"first_turn": "single"}, "first_turn is an option of other games"),
        ("mexican-train", {"target": 100}, "target is an option of other games"),
        ("draw", {"max_pip": 7}, "max_pip must be 6, 9, 12 or 15, not 7."),
        ("draw", {"players": 5}, "players must be 2 to 4 with the double-six set, not 5."),
        ("draw", {"players": 1, "max_pip": 9}, "players must be 2 to 8"),
        ("draw", {"players": "2"}, "not the text '2'."),
        ("draw", {"players": 2.0}, "not 2.0."),
        ("draw", {"hand_size": 0}, "hand_size must be 1 to 14"),
        ("draw", {"hand_size": 15}, "hand_size must be 1 to 14 for 2 players"),
        ("chicken-foot", {"max_pip": 6, "hand_size": 7}, "hand_size must be 1 to 6 for 4 players"),
        ("partnership", {"teams": False, "max_pip": 9, "players": 8}, "hand_size must be 1 to 6"),
        ("draw", {"teams": True}, "teams needs 4 players, not 2."),
        ("partnership", {"players": 2}, "Set players=4 or teams=false."),
        ("draw", {"teams": 1}, "teams must be false or true, not 1."),
        ("draw", {"target": True}, "target must be 1 or more"),
        ("draw", {"target": 0}, "target must be 1 or more, or none for a single hand, not 0."),
        ("draw", {"reserve": -1}, "reserve must be 0 or more, not -1."),
        ("draw", {"drawing": "two"}, "drawing must be until-playable, one or none, not 'two'."),
        (
            "matador-nine",
            {"scoring": "fives"},
            "scoring must be pips or hands in the Matador games",
        ),
        ("chicken-foot", {"rounds": 11}, "rounds must be 1 to 10"),
        ("chicken-foot", {"double_blank": 101}, "double_blank must be 0 to 100"),
        ("chicken-foot", {"opening_toes": 5}, "opening_toes must be 3, 4 or 6, not 5."),
    ],
)
def test_a_refusal_names_the_option_and_what_it_accepts(game, options, words):
    with pytest.raises(RulesError) as caught:
        rules(game, **options)
    assert words in caught.value.message


@pytest.mark.parametrize("change", [{"players": 9}, {"hand_size": 20}, {"join": "sum"}])
def test_rules_changed_by_hand_are_checked_before_use(change):
    unchecked = dataclasses.replace(rules("draw"), **change)
    with pytest.raises(RulesError):
        Match(unchecked)
    with pytest.raises(RulesError):
        bonepile.simulate(unchecked, 1)


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ([], 'A deal needs "hands"'),
        ({"hands": [["6-5"]]}, "The deal has 1 hand for 2 players."),
        ({"hands": [["6-5"], []]}, "dealt 1 tile, but this hand has 0."),
        ({"hands": [["6-5"], ["5-6"]]}, "6-5 is in the deal twice."),
        ({"hands": [["6-5"], ["1-0"]], "boneyard": ["1-0"]}, "1-0 is in the deal twice."),
        ({"hands": [["6-6"], ["1-0"]]}, "6-6 is this round's engine"),
        ({"hands": [["7-6"], ["1-0"]]}, "There is no 7-6 in the double-six set."),
        ({"hands": [["6-5"], ["1-0"]], "starter": 2}, "starter must be 0 to 1, not 2."),
    ],
)
def test_a_deal_that_does_not_fit_the_rules(deal, words):
    with pytest.raises(RulesError) as caught:
        Match(rules("chicken-foot", max_pip=6, players=2, hand_size=1), deal=deal)
    assert words in caught.value.message


def test_tiles_that_a_deal_leaves_out_follow_in_rising_order():
    deal = {"hands": ["6-6", "1-1"], "boneyard": "5-4"}
    written = Match(rules("draw", hand_size=1), deal=deal).to_record()["hands"][0]["deal"]
    assert written["boneyard"][:5] == ["5-4", "0-0", "1-0", "2-0", "2-1"]


def test_matches_with_no_seed_are_dealt_differently():
    assert Match(rules()).to_record() != Match(rules()).to_record()


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (lambda: Match("matador"), "bad-rules"),
        (lambda: Match(rules(), seed="7"), "bad-seed"),
        (lambda: Match(rules(), players=["North"]), "bad-players"),
        (lambda: bonepile.simulate(rules(), -1), "bad-count"),
    ],
)
def test_other_arguments_are_checked(act, code):
    with pytest.raises(RulesError) as caught:
        act()
    assert caught.value.code == code
