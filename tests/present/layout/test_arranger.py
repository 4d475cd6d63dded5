"""Move by move gives what from scratch gives, whatever happens to the match."""

import json
import random
import subprocess
import sys

import pytest

import bonepile
from bonepile import Move
from bonepile.present.layout import SHAPES, Arranger, lay_out
from tests.present.layout.hands import last_position, whole_set


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_an_arranger_follows_moves_undoing_and_new_hands(game, shape):
    rules = bonepile.rules(game, max_pip=6, hand_size=5)
    match, chance, arranger = bonepile.Match(rules, seed=1), random.Random(1), Arranger(shape)
    for _ in range(120):
        view = match.view(None)
        if match.is_over or (view.history and chance.random() < 0.15):
            match.undo()
        elif match.hand_over:
            match.next_hand()
        else:
            match.play(chance.choice(match.legal_moves()))
        if chance.random() < 0.7:
            view = match.view(chance.randrange(rules.players))
            assert arranger.lay_out(view) == lay_out(match.view(None), shape)


def test_an_arranger_agrees_on_a_table_that_had_to_be_rearranged():
    rules = whole_set("chicken-foot", 12, opening_toes=6, dead_foot="waived")
    rearranged = 0
    for seed in range(3):
        match, chance, arranger = bonepile.Match(rules, seed=seed), random.Random(1), Arranger()
        before = arranger.lay_out(match.view(None))
        while not match.hand_over:
            match.play(chance.choice(match.legal_moves()))
            after = arranger.lay_out(match.view(None))
            if not set(before.tiles) <= set(after.tiles):
                rearranged += 1
                assert after == lay_out(match.view(None))
            before = after
        assert before == lay_out(match.view(None))
    assert rearranged


def test_an_arranger_can_be_handed_another_game():
    arranger = Arranger("tall")
    for game in bonepile.GAMES:
        view = last_position(bonepile.rules(game), 2)
        assert arranger.lay_out(view) == lay_out(view, "tall")


def test_an_interrupted_arranger_starts_again(monkeypatch):
    rules = bonepile.rules("matador")
    arranger, view, calls = Arranger(), last_position(rules, 3), iter(range(3))
    arranger.lay_out(bonepile.Match(rules, seed=3).view(None))

    def fail_at_the_fourth(code):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return Move(code)

    with monkeypatch.context() as patch:
        patch.setattr("bonepile.present.layout.arranger.move_of", fail_at_the_fourth)
        with pytest.raises(KeyboardInterrupt):
            arranger.lay_out(view)
    assert arranger.lay_out(view) == lay_out(view)


def test_another_process_lays_out_the_same_table(tmp_path):
    match, chance = bonepile.Match(whole_set("block", 15), seed=4), random.Random(4)
    while not match.hand_over:
        match.play(chance.choice(match.legal_moves()))
    match.save(tmp_path / "match.json")
    code = (
        "import json, sys, bonepile; from bonepile.present.layout import lay_out;"
        "print(json.dumps(lay_out(bonepile.Match.load(sys.argv[1]).view(None)).to_dict()))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "match.json"])
    assert printed.decode().strip() == json.dumps(lay_out(match.view(None)).to_dict())


def test_an_unknown_shape_is_refused():
    with pytest.raises(bonepile.BonepileError, match="wide or tall, not 'round'"):
        Arranger("round")
