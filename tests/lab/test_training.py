import json
import random
from pathlib import Path

import pytest

import bonepile
from bonepile.bots.evaluation.features import FEATURE_SIZE, MOST_FEATURES
from bonepile.bots.evaluation.policy import WEIGHTS, Policy, float_zeros
from bonepile.bots.evaluation.weights import WEIGHTS_FOLDER, policy_for, style_of
from bonepile.bots.inference.situation import situation_of
from bonepile.engine.board import zeros
from bonepile.game.move import move_of
from bonepile.lab import training
from tests.game.playing import house_rules, sampled_positions


def test_every_set_of_rules_has_a_course_and_shipped_weights():
    rng = random.Random(1)
    every_rules = [bonepile.rules(game, **house_rules(game, rng)) for game in bonepile.GAMES * 100]
    shipped = {path.stem for path in Path(WEIGHTS_FOLDER).glob("*.json")}
    assert set(map(style_of, every_rules)) == set(training.COURSES) == shipped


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
        rows = json.loads((tmp_path / f"{style}.json").read_text(encoding="utf-8"))
        assert len(rows) == MOST_FEATURES
        assert any(map(any, rows))
