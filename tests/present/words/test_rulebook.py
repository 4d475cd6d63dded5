import random
from contextlib import suppress

import pytest

import bonepile
from bonepile.game.options import CHOICES
from bonepile.present import words

NUMBERS = {
    "players": (2, 3, 4, 8),
    "hand_size": (1, 5, 7, 13, 14),
    "reserve": (0, 1, 2, 14, 200),
    "target": (None, 1, 50, 100),
    "rounds": (1, 2, 7),
    "double_blank": (0, 1, 50),
    **dict.fromkeys(["first_score", "capicua", "chuchazo", "pass_bonus", "lead_bonus"], (0, 25)),
}


def text(rules):
    return " ".join(" ".join(section.paragraphs) for section in words.rules_in_words(rules))


def variants(rules, name):
    for value in (CHOICES | NUMBERS)[name]:
        with suppress(bonepile.RulesError):
            yield bonepile.rules(rules.game, **rules.options | {name: value})


def play_of(rules, seed):
    """All that happens in the first hands of a random match."""
    match, rng, seen = bonepile.Match(rules, seed=seed), random.Random(seed), []
    while True:
        while not match.hand_over:
            seen.append((match.turn, match.legal_moves()))
            match.play(rng.choice(match.legal_moves()))
        seen.append((match.scores, match.winners, match.is_over))
        if match.is_over or match.hand_number == 1:
            return seen
        match.next_hand()


@pytest.mark.parametrize("walk", [2, pytest.param(12, marks=pytest.mark.full)])
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_rules_that_read_the_same_play_the_same(game, walk):
    rules, rng = bonepile.rules(game), random.Random(game)
    for _ in range(walk):
        for name in rules.options:
            for other in variants(rules, name):
                if other != rules and text(other) == text(rules):
                    assert all(play_of(other, n) == play_of(rules, n) for n in range(2)), other
        for name in rng.sample(sorted(rules.options), 3):
            rules = rng.choice([rules, *variants(rules, name)])


@pytest.mark.parametrize(
    "rules",
    [
        bonepile.rules("draw", max_pip=9, players=4, teams=True, later_leads="winner"),
        bonepile.rules("mexican-train", rounds=2),
        bonepile.rules("chicken-foot", rounds=2),
    ],
    ids=lambda rules: rules.family,
)
def test_where_every_option_matters_every_value_reads_differently(rules):
    for name in rules.options.keys() - {"first_score"}:
        others = [other for other in variants(rules, name) if other.reserve < 200]
        assert len({text(other) for other in others}) == len(others), name


@pytest.mark.parametrize(
    ("game", "idle"),
    [
        ("block", {"reserve": 2, "voluntary_draw": True}),
        ("partnership", {"drawing": "one", "reserve": 1, "voluntary_draw": True}),
        ("matador", {"later_leads": "winner", "out_score": "all"}),
    ],
)
def test_an_option_with_no_effect_is_not_mentioned(game, idle):
    assert text(bonepile.rules(game, **idle)) == text(bonepile.rules(game))


def test_a_reserve_as_large_as_the_boneyard_means_no_drawing():
    assert text(bonepile.rules("draw", reserve=14)) == text(bonepile.rules("block"))


@pytest.mark.parametrize(
    ("game", "options", "fact"),
    [
        ("matador", {}, "The matadors are 6-1, 5-2, 4-3 and 0-0."),
        ("matador-nine", {}, "The matadors are 9-1, 8-2, 7-3, 6-4, 5-5 and 0-0."),
        ("matador", {"max_pip": 15}, "add up to sixteen: a 15 goes on a 1"),
        ("draw", {"players": 3}, "dealt 6 tiles. The other 10 stay face down as the boneyard."),
        ("block", {}, "scores the opposing pips less their own"),
        ("mexican-train", {"rounds": 3}, "down to 10-10."),
        ("chicken-foot", {}, "0-0 costs 50."),
        ("all-fives", {"first_score": 10}, "a count below 10 scores nothing"),
        ("dominican", {"lead_bonus": 30}, "30 at once for a double, and 60 for any other tile"),
        ("jamaican", {}, "The first to score 6 hands wins the match."),
    ],
)
def test_the_numbers_are_those_in_force(game, options, fact):
    assert fact in text(bonepile.rules(game, **options))


def test_the_catalogue_has_every_game():
    assert tuple(words.GAME_CARDS) == bonepile.GAMES
    assert words.GAME_CARDS["all-fives"].aliases == ("muggins",)
    grouped = [card.name for group in words.GAME_GROUPS for card in group.games]
    assert sorted(grouped) == sorted(bonepile.GAMES)


@pytest.mark.parametrize(
    ("game", "options", "line"),
    [
        ("matador", {}, "Ends add to seven, and four wild tiles go anywhere."),
        ("matador", {"max_pip": 9}, "Ends add to ten, and six wild tiles go anywhere."),
        (
            "matador-nine",
            {"max_pip": 12},
            "Ends add to thirteen, and seven wild tiles go anywhere.",
        ),
        ("block", {"drawing": "one"}, "Block, with house rules."),
    ],
)
def test_the_line_about_a_game_is_true_under_its_house_rules(game, options, line):
    assert words.game_line(bonepile.rules(game, **options)) == line


def test_every_value_that_a_card_offers_is_accepted_in_some_game():
    offered, accepted = set(), set()
    for game in bonepile.GAMES:
        rules = bonepile.rules(game, players=4, hand_size=2)
        cards = words.option_cards(rules)
        assert [card.name for card in cards] == list(rules.options)
        for card in cards:
            for value in [choice.value for choice in card.choices] or [card.least, card.most]:
                offered.add((card.name, value))
                with suppress(bonepile.RulesError):  # Some options rule others out.
                    bonepile.rules(game, **{"players": 4, "hand_size": 2, card.name: value})
                    accepted.add((card.name, value))
    assert offered - accepted == {("reserve", None)}  # It has no upper limit.


def test_house_rules_are_the_differences_from_the_game():
    assert words.house_rules(bonepile.rules("mexican-train", players=8)) == ()
    assert words.house_rules(bonepile.rules("chicken-foot", max_pip=12, rounds=3)) == (
        "Set: Double-twelve",
        "Rounds: 3",
    )
