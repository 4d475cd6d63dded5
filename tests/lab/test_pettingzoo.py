import copy
import hashlib
import pickle
import random
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import bonepile
from bonepile.engine.position import move_effect
from bonepile.lab.observation import Observer, plan_of
from bonepile.lab.pettingzoo import env
from bonepile.lab.rewards import payoffs
from tests.game.playing import house_rules, short

every_game = pytest.mark.parametrize("game", bonepile.GAMES)


def legal(table):
    return table.observe(table.agent_selection)["action_mask"].nonzero()[0].tolist()


def positions(table, seed, most=None):
    """Stops at each position of a random episode, the last included."""
    rng = random.Random(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter(most or 2**63):
        yield agent
        if table.terminations[agent]:
            return
        actions = legal(table)
        table.step(actions[int(rng.random() * len(actions))])


def sections(table, agent):
    seen = table.observe(agent)["observation"]
    return {name: seen[span].tolist() for name, span in table.observation_sections.items()}


def tiles_in(row):
    every_tile = [(high, low) for high in range(16) for low in range(high + 1)]
    return {every_tile[index] for index, value in enumerate(row) if value}


@every_game
# PettingZoo excuses its own masked games from these three remarks by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("is_whole", [False, pytest.param(True, marks=pytest.mark.full)])
def test_pettingzoos_own_tests_pass(game, is_whole):
    options = {} if is_whole else short(game)
    api_test(env(game, **options), num_cycles=2000 if is_whole else 300)
    seed_test(lambda: env(game, **options), num_cycles=500 if is_whole else 20)


@every_game
def test_under_any_house_rules_an_observation_is_its_views_and_within_bounds(game):
    rng = random.Random(game)
    for seed in range(3):
        table = env(game, **house_rules(game, rng))
        for mover in positions(table, seed, 150):
            agent = rng.choice(table.possible_agents)
            seen = table.observe(agent)
            afresh = Observer(plan_of(table.rules), table.view(agent)).observation()
            assert seen["observation"].tobytes() == afresh.tobytes()
            assert table.observation_space(agent)["observation"].contains(seen["observation"])
            assert seen["action_mask"].any() == (agent == mover and not table.terminations[agent])


@every_game
def test_the_sections_say_what_the_view_says(game):
    table = env(game, **short(game))
    seats, numbers = table.rules.players, range(table.rules.max_pip + 1)
    for count, _ in enumerate(positions(table, 2, 200)):
        view = table.view(table.possible_agents[count % seats])
        seen = sections(table, table.possible_agents[view.seat])
        order = [(view.seat + step) % seats for step in range(seats)]
        laid = [{e.move.tile for e in view.history if e.seat == s and e.move.tile} for s in order]
        leader = next((e.seat for e in view.history if e.move.kind == "lead"), view.leader)
        leader = view.turn if view.history[-1:] and view.history[-1].gives_lead else leader
        assert tiles_in(seen["hand"]) == set(view.hand)
        assert list(map(tiles_in, np.reshape(seen["laid"], (seats, -1)).tolist())) == laid
        assert sum(seen["unseen"]) == view.boneyard_count + sum(view.tile_counts) - len(view.hand)
        assert seen["tile_counts"] == [view.tile_counts[seat] for seat in order]
        assert seen["scores"] == [view.scores[seat] for seat in order]
        assert seen["turn"] == [seat == view.turn for seat in order]
        assert seen["leader"] == [seat == leader for seat in order]
        assert seen["boneyard"] == [view.boneyard_count]
        assert seen.get("count", [0]) == [view.count or 0]
        if view.trains:
            ends = [view.ends[train].number for train in (*order, seats)]
            assert seen["trains"] == [end == number for end in ends for number in numbers]
            assert seen["markers"] == [view.trains[seat].has_marker for seat in order]
            doubles = [view.trains[train].has_open_double for train in (*order, seats)]
            assert list(map(bool, seen["open_doubles"])) == doubles
        else:
            room = Counter()
            for end in view.ends:
                room[end.tile.is_double, end.number] += end.openings
            assert seen["plain_ends"] == [room[False, number] for number in numbers]
            assert seen["double_ends"] == [room[True, number] for number in numbers]


def test_a_pass_shows_what_a_seat_lacks_and_hidden_tiles_show_nothing():
    def after_a_pass(other_hand):
        table = env("straight-block", hand_size=2, lead="lot")
        table.reset(options={"deal": {"hands": ["6-5 6-1", other_hand]}})
        for move in ("6-5", "pass"):
            table.step(table.action_of(move))
        return sections(table, "player_0")

    assert after_a_pass("0-0 2-1") == after_a_pass("4-4 3-2")
    assert after_a_pass("0-0 2-1")["lacks"] == [0] * 7 + [0, 0, 0, 0, 0, 1, 1]


def test_a_regional_game_adds_the_sections_that_its_rules_ask_about():
    table = env("dominican", hand_size=2)
    table.reset(options={"deal": {"hands": ["6-6 1-0", "5-5 2-0", "4-4 3-0", "3-3 4-0"]}})
    table.step(table.action_of("6-6"))
    seen = sections(table, "player_1")
    assert (seen["blocker"], seen["lead_bonus"]) == ([0, 0, 0, 1], [25])
    table.step(table.action_of("pass"))
    seen = sections(table, "player_1")
    assert (seen["scores"], seen["lead_bonus"]) == ([0, 25, 0, 25], [0])


@every_game
def test_every_move_has_an_action_and_moves_that_share_one_leave_one_position(game):
    table = env(game, **house_rules(game, random.Random(5)))
    for agent in positions(table, 1, 150):
        view, outcomes = table.view(agent), {}
        for move in view.legal_moves():
            outcome = (move.halves, move_effect(view.board, move.code))
            assert outcomes.setdefault(table.action_of(move), outcome) == outcome
        assert sorted(outcomes) == legal(table)


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("matador", "cce6e1ed5f752701"),
        ("all-fives", "a11ff8e05a282ebd"),
        ("mexican-train", "866f4ecfe5e2d159"),
        ("chicken-foot", "87b4c48ccdd2077b"),
    ],
)
def test_version_one_never_changes(game, digest):
    """Trained agents depend on it. To change anything, add a version."""
    table = env(game, version=1, **short(game))
    episode = [table.action_names]
    episode += [(sections(table, agent), legal(table)) for agent in positions(table, 7)]
    episode.append(table.rewards)
    assert hashlib.sha256(repr(episode).encode()).hexdigest()[:16] == digest


def test_an_episode_is_a_match_whose_winners_are_rewarded():
    table = env("partnership")
    for agent in positions(table, 3):
        assert table.terminations[agent] or not any(table.rewards.values())
    match = bonepile.Match.from_record(table.to_record())
    assert match.hand_number > 0
    assert list(table.rewards.values()) == [1 if s in match.winners else -1 for s in range(4)]


@pytest.mark.parametrize(
    ("winners", "rewards"), [((1,), [-0.5, 1, -0.5]), ((0, 1), [0.25, 0.25, -0.5]), ((), [0, 0, 0])]
)
def test_rewards_add_up_to_nothing(winners, rewards):
    assert payoffs(bonepile.rules("chicken-foot", players=3), winners) == rewards


def test_a_seed_deals_as_a_match_does_and_fixes_the_episodes_after_it():
    def deals(seed):
        table = env()
        return [table.reset(seed=each) or table.to_record() for each in (seed, None, None)]

    first, second, third = deals(7)
    assert first == bonepile.Match(bonepile.rules(), seed=7).to_record()
    assert first != second != third
    assert deals(7) == [first, second, third]
    assert deals(8)[1] != second


@pytest.mark.parametrize(
    "twin_of", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]
)
def test_a_copy_goes_its_own_way(twin_of):
    table = env()
    *_, agent = positions(table, 1, 5)
    before, twin = sections(table, agent), twin_of(table)
    assert sections(twin, agent) == before
    twin.step(legal(twin)[0])
    assert sections(table, agent) == before != sections(twin, agent)


@pytest.mark.parametrize("action", [0, -1, 10**6, None, "6-6", 1.5, True])
def test_an_illegal_action_is_refused_with_the_legal_ones_and_changes_nothing(action):
    table = env()
    table.reset(seed=7)
    before = table.to_record()
    with pytest.raises(bonepile.IllegalMoveError, match=r"player_1 may take action 23 \(5-5\)"):
        table.step(action)
    assert table.to_record() == before


def test_a_step_before_or_after_an_episode_asks_for_a_reset():
    table = env()
    with pytest.raises(bonepile.IllegalMoveError, match="reset"):
        table.step(0)
    list(positions(table, 1))
    for _ in table.agent_iter():
        table.step(None)
    with pytest.raises(bonepile.IllegalMoveError, match="reset"):
        table.step(0)


@pytest.mark.parametrize("bad", [{"version": 2}, {"render_mode": "film"}, {"players": 9}])
def test_a_bad_argument_is_named(bad):
    with pytest.raises(bonepile.RulesError, match=f"{next(iter(bad))} must be"):
        env(**bad)


@pytest.mark.parametrize("game", ["matador", "jamaican", "mexican-train", "chicken-foot"])
def test_rendering_shows_every_hand(game, capsys):
    text, picture, shown = (env(game, render_mode=mode) for mode in ("ansi", "svg", "human"))
    for table in (text, picture, shown):
        list(positions(table, 1, 6))
    for agent in text.possible_agents:
        assert " ".join(map(str, text.view(agent).hand)) in text.render()
    assert capsys.readouterr().out.endswith(text.render() + "\n\n")
    assert ElementTree.fromstring(picture.render()).tag.endswith("svg")


def test_looking_before_a_reset_or_as_nobody_is_refused_with_the_cause():
    table = env()
    for look in (table.last, lambda: table.observe("player_1")):
        with pytest.raises(bonepile.IllegalMoveError, match="reset"):
            look()
    table.reset(seed=1)
    for look in (table.observe, table.view):
        with pytest.raises(bonepile.RulesError, match="player_0 and player_1, not 0"):
            look(0)
