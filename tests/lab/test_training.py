import random
from pathlib import Path

import pytest
from librt.vecs import vec
from mypy_extensions import i64

import bonepile
from bonepile.bots.evaluation.features import FEATURE_SIZE, MOST_FEATURES
from bonepile.bots.evaluation.network import Network
from bonepile.bots.evaluation.policy import WEIGHTS, Policy, float_zeros
from bonepile.bots.evaluation.weights import (
    WEIGHTS_FOLDER,
    network_style_of,
    policy_for,
    read_weights,
    style_of,
)
from bonepile.bots.inference.situation import situation_of
from bonepile.engine.board import zeros
from bonepile.game.move import move_of
from bonepile.lab import training
from bonepile.lab.network_training import improve
from tests.game.playing import house_rules, sampled_positions

NETWORK = "sum-draw-network"


def test_every_set_of_rules_has_a_course_and_shipped_weights():
    rng = random.Random(1)
    every_rules = [bonepile.rules(game, **house_rules(game, rng)) for game in bonepile.GAMES * 100]
    shipped = {path.stem for path in Path(WEIGHTS_FOLDER).glob("*.json")}
    assert set(map(style_of, every_rules)) == set(training.COURSES)
    assert set(training.STYLES) == shipped
    for style, course in training.NETWORK_COURSES.items():
        assert set(map(network_style_of, course.games)) == {style}


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_every_feature_stays_within_its_own_weights(game):
    for match, _ in sampled_positions(game, 12):
        plays = [move for move in match.legal_moves() if move.kind not in ("draw", "pass")]
        if plays:
            situation = situation_of(match.view(match.turn).sight)
            features = policy_for(match.rules).features
            indices = zeros(features.count)
            features.prepare(situation)
            for move in plays:
                features.describe(situation, move.code, indices, 0)
                assert 0 <= min(indices) <= max(indices) < FEATURE_SIZE


def test_a_short_course_beats_a_policy_that_has_learned_nothing():
    rules = bonepile.rules("matador")
    policies = [
        Policy(rules, training.learn("sum-draw", effort=0.004)),
        Policy(rules, float_zeros(WEIGHTS)),
    ]
    wins = 0
    for game in range(600):
        match, seat = bonepile.Match(rules, seed=game // 2), game % 2
        while not match.is_over:
            situation = situation_of(match.view(match.turn).sight)
            match.play(move_of(policies[match.turn != seat].best_move(situation)))
        wins += seat in match.winners
    assert wins > 360


def test_training_in_worker_processes_writes_a_row_for_each_feature(tmp_path):
    list(training.train(["sum-block", "fives"], 0.001, str(tmp_path), jobs=2))
    for style in ("sum-block", "fives"):
        rows = read_weights(str(tmp_path), style)
        assert len(rows) == MOST_FEATURES
        assert any(map(any, rows))


def test_weights_for_other_features_are_refused(tmp_path):
    (tmp_path / "fives.json").write_text('{"features": 0, "rows": [[1]]}', encoding="utf-8")
    with pytest.raises(bonepile.BonepileError, match="version 0 of the features"):
        read_weights(str(tmp_path), "fives")


def test_a_network_that_is_interrupted_and_resumed_comes_out_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_HANDS_A_STAGE", 1000)
    effort = 1900 / training.NETWORK_COURSES[NETWORK].hands

    def train(place):
        (tmp_path / place).mkdir(exist_ok=True)
        checkpoint = str(tmp_path / place / "run")
        return training.train([NETWORK], effort, str(tmp_path / place), 1, checkpoint=checkpoint)

    interrupted = train("broken")
    assert next(interrupted) == f"{NETWORK}: stage 1 of 2"
    interrupted.close()
    assert (len(list(train("broken"))), len(list(train("whole")))) == (1, 2)
    broken, whole = (read_weights(str(tmp_path / place), NETWORK) for place in ("broken", "whole"))
    assert broken == whole


@pytest.mark.full
def test_a_few_thousand_hands_teach_a_network_to_beat_heavy():
    rules = bonepile.rules("matador")
    layers = improve(None, (rules,), hands=4000, rate=0.003, seed=0)
    network, heavy = Network(rules, list(map(vec[float], layers))), bonepile.bot("heavy", seed=0)

    def choose(view):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        worths = list(network.worths(view.sight, vec[i64]([move.code for move in moves])))
        return moves[worths.index(max(worths))]

    wins = 0
    for game in range(400):
        match, seat = bonepile.Match(rules, seed=game // 2), game % 2
        while not match.is_over:
            match.play((choose if match.turn == seat else heavy.choose)(match.view(match.turn)))
        wins += seat in match.winners
    assert wins > 230
