import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.games import block_dominoes

import bonepile
import bonepile.lab.openspiel
from bonepile.lab.pettingzoo import env
from tests.game.playing import short

every_game = pytest.mark.parametrize("game", bonepile.GAMES)


def load(game, **options):
    return pyspiel.load_game("python_bonepile", {"game": game, **options})


def small(game):
    """Two hands or so, with few tiles."""
    return load(game, max_pip=6, hand_size=3, **short(game))


def states(game, rng):
    state = game.new_initial_state()
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))
    yield state


@every_game
def test_openspiels_random_simulation_passes(game):
    pyspiel.random_sim_test(small(game), num_sims=1, serialize=True, verbose=False)


@pytest.mark.full
@every_game
def test_openspiels_random_simulation_passes_on_whole_matches(game):
    pyspiel.random_sim_test(load(game), num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("game", ["matador", "all-fives", "mexican-train", "chicken-foot"])
def test_openspiels_ismcts_plays_to_the_end(game):
    spiel, rng = small(game), np.random.RandomState(1)
    searcher = ismcts.ISMCTSBot(
        spiel, mcts.RandomRolloutEvaluator(1, rng), 1.0, 4, random_state=rng
    )
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    state, searches = spiel.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            searches += len(state.legal_actions()) > 1
            state.apply_action(searcher.step(state))
    assert searches
    assert sum(state.returns()) == pytest.approx(0)


def test_openspiels_ismcts_needs_no_resampler_of_ours():
    spiel = load("straight-block", lead="lot", target=0)
    state = spiel.new_initial_state()
    for outcome in (*range(21, 28), *range(7), 28):
        state.apply_action(outcome)
    searcher = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1), 1.0, 30)
    assert searcher.step(state) in state.legal_actions()


@every_game
def test_a_resampled_state_looks_the_same_to_the_seat_and_hides_other_tiles(game):
    rng, changed = random.Random(1), 0
    for state in states(small(game), rng):
        if not state.is_chance_node() and rng.random() < 0.5:
            seat = rng.randrange(state.num_players())
            twin = state.resample_from_infostate(seat, rng.random)
            assert twin.information_state_string(seat) == state.information_state_string(seat)
            assert twin.observation_string(seat) == state.observation_string(seat)
            assert twin.view(seat) == state.view(seat)
            other = (seat + 1) % state.num_players()
            changed += twin.view(other).hand != state.view(other).hand
    assert changed


def test_an_information_state_never_comes_twice_or_forgets_a_hand():
    seen = [
        state.information_state_string(0)
        for state in states(load("straight-draw", target=60), random.Random(1))
        if not state.is_chance_node()
    ]
    assert len(set(seen)) == len(seen)
    assert seen[-1].startswith(seen[0])
    assert seen[-1].count("dealt") > 1


@every_game
def test_the_tree_plays_the_same_match_as_the_pettingzoo_environment(game):
    options = short(game)
    table, rng = env(game, **options), random.Random(2)
    table.reset(seed=2)
    state = load(game, **options).new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(next_outcome(table, state))
            continue
        seen = table.observe(f"player_{state.current_player()}")
        assert state.legal_actions() == seen["action_mask"].nonzero()[0].tolist()
        assert state.observation_tensor() == seen["observation"].tolist()
        action = rng.choice(state.legal_actions())
        state.apply_action(action)
        table.step(action)
    assert state.returns() == list(table.rewards.values())


def next_outcome(table, state):
    """Follows the environment's deal: the first of its tiles that is still to come."""
    deal = table._match.current_hand.deal
    offered = {state.action_to_string(outcome): outcome for outcome in state.legal_actions()}
    wanted = [f"tile {tile >> 4}-{tile & 15}" for tile in deal.tiles] + [f"starter {deal.starter}"]
    return next(offered[name] for name in wanted if name in offered)


def test_openspiels_own_block_hands_offer_the_same_tiles_at_every_turn():
    theirs, rng = pyspiel.load_game("python_block_dominoes"), random.Random(1)
    rules = bonepile.rules("straight-block", lead="lot", target=None)
    passes = 0
    for _ in range(300):
        state = theirs.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        hands = [[str(tile_of(tile)) for tile in hand] for hand in state.hands]
        match = bonepile.Match(rules, deal={"hands": hands, "starter": 0})
        while not state.is_terminal():
            if match.turn != state.current_player():
                match.play("pass")  # OpenSpiel skips a player who cannot play.
                passes += 1
            plays = {action: block_dominoes._ACTIONS[action] for action in state.legal_actions()}
            ours = {
                (move.tile, move.halves[0] if move.end else None): move
                for move in match.legal_moves()
            }
            assert {(tile_of(play.tile), play.edge) for play in plays.values()} == set(ours)
            action = rng.choice(list(plays))
            state.apply_action(action)
            match.play(ours[tile_of(plays[action].tile), plays[action].edge])
        while not match.is_over:
            match.play("pass")
        assert [set(map(tile_of, hand)) for hand in state.hands] == [
            set(tiles) for tiles in match.results[0].tiles_left
        ]
    assert passes


def tile_of(halves):
    return bonepile.Tile(*map(int, halves))


def test_parameters_are_the_options_and_survive_pickling():
    game = pyspiel.load_game("python_bonepile(game=partnership,teams=no,reserve=2,target=0)")
    rules = bonepile.rules("partnership", teams=False, reserve=2, target=None)
    assert game.rules == pickle.loads(pickle.dumps(game)).rules == rules
    assert pyspiel.load_game("python_bonepile").rules == bonepile.rules("matador")
    with pytest.raises(bonepile.RulesError, match="rounds is an option of other games"):
        load("matador", rounds=3)


def test_a_match_that_goes_on_too_long_is_drawn(monkeypatch):
    monkeypatch.setattr("bonepile.lab.game_tree.MOST_HANDS", 2)
    *_, last = states(load("block", target=10_000), random.Random(1))
    assert (last.view(0).hand_number, last.returns()) == (1, [0, 0])


def test_a_bonepile_bot_takes_a_seat_and_an_illegal_action_changes_nothing():
    state = next(s for s in states(load("matador"), random.Random(1)) if not s.is_chance_node())
    before = state.history()
    with pytest.raises(bonepile.IllegalMoveError):
        state.apply_action(0)
    assert state.history() == before
    move = bonepile.bot("heavy").choose(state.view(state.current_player()))
    assert state.action_to_string(state.action_of(move)) == str(move)


def test_openspiels_learning_environment_runs():
    table = rl_environment.Environment(load("matador"), seed=1)
    step = table.reset()
    while not step.last():
        step = table.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sorted(step.rewards) in ([-1, 1], [0, 0])
