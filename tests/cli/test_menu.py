import random

import pytest

import bonepile
from bonepile.cli.terminal.menu import Menu


def menu_after(hands, moves=(), game="straight-block", **options):
    rules = bonepile.rules(game, hand_size=len(hands[0].split()), lead="lot", **options)
    match = bonepile.Match(rules, deal={"hands": [hand.split() for hand in hands]})
    for move in moves:
        match.play(move)
    return Menu(match.view(match.turn))


TWELVE_LEADS = (
    "6-6 6-5 6-4 6-3 6-2 6-1 6-0 5-5 5-4 5-3 5-2 1-0",
    "5-1 5-0 4-4 4-3 4-2 4-1 4-0 3-3 3-2 3-1 3-0 2-2",
)


def test_a_number_picks_from_the_menu_and_two_digits_name_a_tile():
    menu = menu_after(TWELVE_LEADS)
    assert [str(menu.read(typed)) for typed in ("2", "#2", "64", "46", "11", " 6|4 ")] == [
        *("6-5", "6-5", "6-4", "6-4", "5-2", "6-4")
    ]


@pytest.mark.parametrize("max_pip", [6, 12])
def test_a_number_that_is_also_a_tile_in_hand_is_never_guessed(max_pip):
    menu = menu_after(TWELVE_LEADS, max_pip=max_pip)
    with pytest.raises(bonepile.AmbiguousMoveError, match="1-0 for the tile, or #10"):
        menu.read("10")
    assert [menu.label(number) for number in (9, 10, 11)] == ["9", "#10", "11"]
    assert (str(menu.read("#10")), str(menu.read("1-0"))) == ("5-3", "1-0")


def test_in_a_short_menu_10_and_01_are_the_tile():
    menu = menu_after(["6-6 1-0", "5-5 4-4"])
    assert str(menu.read("10")) == str(menu.read("01")) == "1-0"


@pytest.mark.parametrize("typed", ["0", "3", "#10", "", "9" * 5000, "²", "#"])
def test_a_number_that_is_not_on_offer_is_refused(typed):
    with pytest.raises(bonepile.BonepileError):
        menu_after(["6-6 1-0", "5-5 4-4"]).read(typed)


def test_enter_makes_the_only_move():
    assert str(menu_after(["6-6 1-0", "5-5 4-4"], ["6-6"]).read("")) == "pass"


def test_two_ends_that_show_one_number_are_one_choice():
    menu = menu_after(["4-3 2-4 6-6", "3-2 4-1 5-5"], ["4-3", "3-2", "2-4@2"])
    assert menu.texts == ["4-1"]


def test_a_matador_is_offered_both_ways_round_on_each_end():
    menu = menu_after(["6-4 0-0", "5-2 6-6"], ["6-4"], game="block-matador")
    assert sorted(menu.texts) == ["2-5@4", "2-5@6", "5-2@4", "5-2@6"]


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_every_entry_can_be_typed_as_shown_and_no_choice_is_left_out(game):
    match, rng = bonepile.Match(bonepile.rules(game), seed=5), random.Random(5)
    while not match.hand_over:
        menu = Menu(match.view(match.turn))
        for number, (move, text) in enumerate(zip(menu.moves, menu.texts, strict=True), 1):
            assert menu.read(text) == menu.read(menu.label(number)) == move
        offered = {outcome(match, move) for move in menu.moves}
        assert offered == {outcome(match, move) for move in match.legal_moves()}
        match.play(rng.choice(menu.moves))


def outcome(match, move):
    match.play(move)
    view = match.view(None)
    match.undo()
    numbers = sorted(end.number for end in view.ends for _ in range(end.openings))
    return move.tile, tuple(numbers), view.count, move.end if view.trains else None
