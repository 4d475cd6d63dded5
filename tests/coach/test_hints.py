import subprocess
import sys

import pytest

import bonepile
from bonepile import BonepileError, View, coach
from tests.coach.hands import positions

ONE_HAND = {"target": None, "lead": "lot"}


def seen(game, hand, moves, **options):
    rules = bonepile.rules(game, hand_size=len(hand.split()), **ONE_HAND | options)
    return View.from_moves(rules, hand, moves)


def test_importing_the_library_does_not_load_the_coach():
    script = "import sys, bonepile; print(any('coach' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_last_matador_is_kept_to_go_out_with():
    view = seen("matador", "6-6 3-1 5-2", "6-6 1-4@6")
    hint = coach.hint(view, playouts=3000)
    best, *others = hint.candidates
    assert str(best.move.tile) == "3-1"
    assert (best.chance, best.reasons[0]) == (1, "Keeps your matador for later.")
    spent = [one for one in others if str(one.move.tile) == "5-2"]
    assert spent
    assert all(one.chance < 0.9 and not one.is_close for one in spent)


def test_with_the_boneyard_empty_two_players_get_the_solver_s_figures():
    rules, solved = bonepile.rules("straight-block", hand_size=14, target=None), 0
    for seed in range(4):
        for match in positions(rules, seed):
            view = match.view(match.turn)
            if len(view.hand) <= 7 and len(view.legal_moves()) > 1:
                hint = coach.hint(view, playouts=100)
                assert hint.is_exact
                assert hint.candidates[0].points == bonepile.solve(match).value
                solved += 1
    assert solved > 10


def test_a_margin_holds_the_long_run_figure_about_95_times_in_100():
    view = seen("straight-block", "6-4 4-2 3-1 5-5 2-0", "6-4 4-1@4")
    (truth,) = coach.hint(view, playouts=10_000).candidates[:1]
    tries = [
        one
        for seed in range(1, 61)
        for one in coach.hint(view, playouts=400, seed=seed).candidates
        if one.move == truth.move
    ]
    hits = sum(abs(one.chance - truth.chance) <= one.chance_margin for one in tries)
    assert hits >= 51
    assert all(one.chance_margin < 0.15 for one in tries)


def test_a_hint_is_refused_where_there_is_no_move_or_no_sense():
    waiting, on_turn = (seen("block", "6-4 3-1", moves) for moves in ("6-4", ""))
    over = seen("block", "6-4", "6-4")
    for code, view, options in [
        ("not-your-turn", waiting, {}),
        ("hand-over", over, {}),
        ("bad-budget", on_turn, {"playouts": 0}),
        ("bad-budget", on_turn, {"think": "long"}),
        ("bad-players", on_turn, {"names": ["North"]}),
    ]:
        with pytest.raises(BonepileError) as refusal:
            coach.hint(view, **options)
        assert refusal.value.code == code
