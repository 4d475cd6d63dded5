import itertools
import subprocess
import sys
from collections import Counter

import pytest

import bonepile
from bonepile.bots import BOTS, OPPONENTS
from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.search import ismcts
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.monte_carlo import Search, SearchSettings
from bonepile.engine.rng import Rng
from tests.game.playing import amounts, dealt, new_matches, positions
from tests.game.test_properties import with_hidden_tiles_shuffled


def choice(name, match, seed=0, playouts=2000):
    return str(bonepile.bot(name, seed=seed, playouts=playouts).choose(match.view(match.turn)))


def choices_to_make(game, amount):
    for match, _, rng in new_matches(game, amount):
        for _ in itertools.islice(positions(match, rng), 150):
            if len(match.legal_moves()) > 1 and rng.random() < 0.2:
                yield match, rng


@amounts(4, 60)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_no_bot_plays_differently_when_only_hidden_tiles_differ(game, amount):
    compared = 0
    for match, rng in itertools.islice(choices_to_make(game, amount), 4 * amount):
        twin = with_hidden_tiles_shuffled(match, match.turn, rng)
        compared += twin.to_record() != match.to_record()
        for name in BOTS:
            move = choice(name, match, playouts=60)
            assert move == choice(name, twin, playouts=60)
            assert move in map(str, match.legal_moves())
    assert compared


@amounts(4, 40)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_the_bots_finish_a_hand_under_any_house_rules(game, amount):
    for match, _, rng in new_matches(game, amount):
        bots = [bonepile.bot(name, seed=1, playouts=12) for name in BOTS]
        while not match.hand_over:
            match.play(rng.choice(bots).choose(match.view(match.turn)))
        assert len(match.results) == 1


def test_heavy_plays_its_heaviest_tile_and_breaks_ties_at_random():
    match = dealt("straight-block", "6-3 5-4 6-1", "1-0 2-0 3-0", lead="lot")
    assert {choice("heavy", match, seed) for seed in range(20)} == {"6-3", "5-4"}


def test_random_plays_every_move_about_equally():
    match = dealt("straight-block", "6-3 5-4 6-1", "1-0 2-0 3-0", lead="lot")
    counts = Counter(choice("random", match, seed) for seed in range(600))
    assert len(counts) == 3
    assert min(counts.values()) > 160


@pytest.mark.parametrize("name", ["ismcts", "club", "expert", "master"])
def test_a_thinking_bot_keeps_its_matador_for_last(name):
    match = dealt("matador", "6-6 5-2 3-1", "2-1 6-4 5-5", moves="6-6 1-2@6")
    assert choice(name, match) == "1-3@6-6"


@pytest.mark.parametrize("name", ["expert", "master"])
def test_a_searching_bot_begins_its_longest_train(name):
    match = dealt(
        "mexican-train", "12-11 12-1 1-2 2-3 3-4 4-5 9-7", "0-0 6-0 7-0 8-0 9-0 10-0 8-8", rounds=1
    )
    assert choice(name, match) == "12-1@t0"


def test_master_plays_for_the_match_and_not_for_the_hand():
    rules = bonepile.rules("all-fives", lead="lot", hand_size=4)
    hand = "5-0 6-6 6-3 6-2"

    def lead(scores):
        view = bonepile.View.from_moves(rules, hand, scores=scores)
        return str(bonepile.bot("master", seed=1, playouts=4000).choose(view))

    assert lead([95, 95]) == "5-0"


def test_master_wins_every_ending_that_it_can_once_the_boneyard_is_empty():
    rules = bonepile.rules("straight-block", hand_size=14, target=None)
    winnable = 0
    for seed in range(12):
        match, other = bonepile.Match(rules, seed=seed), bonepile.bot("random", seed=seed)
        for _ in range(12):
            match.play(other.choose(match.view(match.turn)))
        seat = match.turn
        if match.hand_over or bonepile.solve(match).value <= 0:
            continue
        winnable += 1
        while not match.hand_over:
            match.play(
                choice("master", match) if match.turn == seat else bonepile.solve(match).best
            )
        assert match.winners == (seat,)
    assert winnable


def test_moves_that_come_to_the_same_thing_cost_no_search():
    match = dealt(
        "straight-block", "4-1 4-2 6-5 3-0", "2-1 4-3 5-5 6-6", lead="lot", moves="4-1 1-2@1 2-4@2"
    )
    view, budget = match.view(1), Budget(None, 100)
    assert len(view.legal_moves()) == 2
    Search(view.sight, policy_for(view.rules), Rng(0), SearchSettings()).best_move(budget)
    assert budget.playouts == 100


def test_a_search_whose_time_is_already_up_still_gives_a_legal_move():
    view = dealt("matador", "6-6 5-2 3-1", "2-1 6-4 5-5", moves="6-6 1-2@6").view(0)
    legal = [move.code for move in view.legal_moves()]
    assert ismcts.search(view.sight, Rng(0), Budget(-1.0, None)) in legal
    search = Search(view.sight, policy_for(view.rules), Rng(0), SearchSettings(True, True))
    assert search.best_move(Budget(-1.0, None)) in legal


@pytest.mark.parametrize("name", OPPONENTS)
def test_a_bot_that_is_not_on_turn_says_so(name):
    with pytest.raises(bonepile.IllegalMoveError, match="not on turn"):
        bonepile.bot(name).choose(dealt("matador", "6-6", "2-1").view(1))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "grandmaster"}, "The bots are beginner, club"),
        ({"name": "master", "think": 0}, "think must be"),
        ({"name": "master", "think": float("nan")}, "think must be"),
        ({"name": "master", "think": "1"}, "think must be"),
        ({"name": "master", "playouts": 0}, "playouts must be"),
        ({"name": "master", "playouts": 1.5}, "playouts must be"),
        ({"name": "master", "seed": "x"}, "seed must be"),
    ],
)
def test_a_bad_bot_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(bonepile.RulesError, match=cause):
        bonepile.bot(**arguments)


PRINT_MOVES = """
import bonepile
for game in ("matador", "all-fives", "cut-throat", "dominican", "mexican-train", "chicken-foot"):
    match = bonepile.Match(bonepile.rules(game, max_pip=6), seed=2)
    bots = [bonepile.bot(name, seed=2, playouts=20) for name in ("master", "ismcts") * 2]
    while not match.hand_over:
        print(match.play(bots[match.turn].choose(match.view(match.turn))))
print(bonepile.solve(bonepile.Match(bonepile.rules("block", hand_size=5), seed=2)))
"""
INTERPRET = "import sys, tests.conftest; sys.meta_path.insert(0, tests.conftest.SourceFinder)"


def test_the_bots_play_the_same_compiled_and_interpreted(pytestconfig):
    def moves(prelude):
        command = [sys.executable, "-c", prelude + PRINT_MOVES]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)

    assert moves("") == moves(INTERPRET) != ""


def test_a_bot_that_is_handed_no_view_says_so():
    match = bonepile.Match(bonepile.rules("matador"), seed=1)
    for given in (match, match.view(match.turn).to_dict()):
        with pytest.raises(bonepile.BonepileError, match="Expected a view"):
            bonepile.bot("club").choose(given)


@pytest.mark.parametrize(
    ("strays", "is_laid_whole"),
    [("", True), ("0-0 1-1", False)],
    ids=["to go out", "but keeps some back to wait with"],
)
def test_club_lays_its_longest_train_in_the_first_turn(strays, is_laid_whole):
    chain = ["12-11", "11-10", "10-9", "9-8", "8-7", "7-6", "6-5", "5-4", "4-3"]
    hand = [*chain, *strays.split()]
    rules = bonepile.rules("mexican-train", hand_size=len(hand))
    laid = []
    while (view := bonepile.View.from_moves(rules, hand, laid)).turn == 0:
        laid.append(str(bonepile.bot("club").choose(view)))
    tiles = [move.partition("@")[0] for move in laid if move != "stop"]
    assert tiles == chain[: len(tiles)]
    assert len(tiles) >= len(chain) - 4
    assert (tiles == chain) == is_laid_whole
