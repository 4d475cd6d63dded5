"""Every position of every game is a table that could lie on a real one."""

from itertools import islice

import pytest

import bonepile
from bonepile.present.layout import SHAPES, crowding, lay_out
from tests.present.layout.geometry import SHORT_CONNECTOR, length
from tests.present.layout.hands import (
    GAMES,
    check_hand,
    house_rules,
    last_position,
    positions,
    whole_set,
)

SETS = (6, 9, 12, 15)
MOST_MOVED = 0.02

FULL_TABLES = [
    ("matador", {}),
    ("matador", {"spinners": "all"}),
    ("straight-block", {}),
    ("block", {}),
    ("block", {"spinners": "first"}),
    ("mexican-train", {}),
    ("chicken-foot", {"dead_foot": "waived", "opening_toes": 6}),
]
BRANCHING = [
    ("draw", {}),
    ("all-fives", {}),
    ("matador", {"spinners": "first"}),
    ("matador", {"spinners": "all"}),
    ("chicken-foot", {}),
    ("chicken-foot", {"opening_toes": 3}),
    ("chicken-foot", {"opening_toes": 6, "dead_foot": "waived"}),
]


def branches(rules):
    return rules.family == "feet" or rules.spinners != "none"


def check_hands(hands):
    """A play counts as moved if any tile shifts, or if the new one is not where its ghost was."""
    plays = moved = 0
    for rules, seed, shape in hands:
        hand_plays, hand_moved = check_hand(positions(rules, seed), shape)
        assert branches(rules) or not hand_moved, (rules, seed, shape)
        plays, moved = plays + hand_plays, moved + hand_moved
    return moved / plays


@pytest.mark.parametrize("max_pip", SETS)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("hands", [1, pytest.param(12, marks=pytest.mark.full)])
def test_every_position_is_sound_under_any_house_rules(game, max_pip, hands):
    first = bonepile.GAMES.index(game) + max_pip
    seeds = range(first, first + hands)
    check_hands((house_rules(game, max_pip, seed), seed, SHAPES[seed % 2]) for seed in seeds)


@pytest.mark.parametrize(("game", "options"), FULL_TABLES)
@pytest.mark.parametrize("hands", [1, pytest.param(12, marks=pytest.mark.full)])
def test_a_full_double_fifteen_table_is_sound(game, options, hands):
    rules = whole_set(game, 15, **options)
    seeds = list(islice((seed for seed in range(2000) if tiles_played(rules, seed) >= 110), hands))
    assert len(seeds) == hands
    first = FULL_TABLES.index((game, options))
    check_hands((rules, seed, SHAPES[(first + i) % 2]) for i, seed in enumerate(seeds))


def tiles_played(rules, seed):
    return sum(bool(event.move.tile) for event in last_position(rules, seed).history)


@pytest.mark.full
def test_tiles_seldom_move_in_the_branching_games():
    hands = [
        (bonepile.rules(game, **options), seed, SHAPES[seed % 2])
        for game, options in BRANCHING
        for seed in range(6)
    ]
    assert check_hands(hands) < MOST_MOVED


@pytest.mark.full
@pytest.mark.parametrize("max_pip", SETS)
@pytest.mark.parametrize(("game", "options"), BRANCHING)
def test_tiles_seldom_move_in_each_branching_game_with_each_set(game, options, max_pip):
    rules = bonepile.rules(game, max_pip=max_pip, **options)
    seeds = range(720 // max_pip**2 * 6)
    assert check_hands((rules, seed, SHAPES[seed % 2]) for seed in seeds) < MOST_MOVED


def test_the_last_resort_of_a_long_connector_still_gives_a_sound_table(monkeypatch):
    monkeypatch.setattr(crowding, "_TRIES", 0)
    rules = whole_set("chicken-foot", 9, opening_toes=6)
    seed = next(seed for seed in range(200) if has_a_long_connector(last_position(rules, seed)))
    check_hand(positions(rules, seed), "tall", longest_connector=1000)


def has_a_long_connector(view):
    return any(length(path) > SHORT_CONNECTOR for path in lay_out(view, "tall").connectors)
