"""The bots play for what their game scores."""

import pytest

import bonepile
from bonepile.bots.evaluation.match_odds import chance_from_scores
from bonepile.bots.inference.situation import situation_of
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from tests.game.playing import dealt


def choices(view, name="master"):
    return {str(bonepile.bot(name, seed, playouts=600).choose(view)) for seed in range(3)}


def finished_by_solver(match, move):
    match = match.copy()
    match.play(move)
    while not match.hand_over:
        match.play(bonepile.solve(match).best)
    return match.results[-1]


def test_master_blocks_a_hand_that_the_block_wins():
    match = dealt(
        "dominican",
        "6-5 5-3 5-0 4-1 3-3 3-2 2-1",
        "6-3 5-4 4-4 3-1 3-0 2-0 0-0",
        "6-6 6-4 6-2 6-0 5-1 4-2 1-1",
        "6-1 5-5 5-2 4-3 4-0 2-2 1-0",
        moves="6-6 6-1@6 1-4@1 4-5@4 6-0@6 5-2@5 2-3@2 0-2@0 2-4@2 4-3@4 3-5@2-3 3-0@3 5-1@5 "
        "0-1@0 1-2@5-1 1-3@1 2-6@2 pass 3-3@3",
    )
    assert choices(match.view(1)) == {"6-3@2-6"}
    result = finished_by_solver(match, "6-3@2-6")
    assert (result.went_out, result.winners) == ((), (1, 3))


def test_master_leaves_open_a_hand_that_the_block_loses():
    match = dealt(
        "dominican",
        "6-6 6-5 6-1 5-0 4-1 4-0 2-2",
        "5-5 5-3 4-2 3-3 3-1 1-1 1-0",
        "6-4 6-3 6-2 6-0 4-4 4-3 0-0",
        "5-4 5-2 5-1 3-2 3-0 2-1 2-0",
        moves="6-6 pass 6-4@6 4-5@4 6-5@6 5-5@6-5 pass 5-2@5-5 2-2@2 5-3@5 3-6@3 2-1@2 6-1@6 "
        "1-0@6-1 0-0@0 0-3@0 1-4@1 3-1@3 4-3@4 3-2@3 pass 1-1@1 2-6@2 1-5@1 5-0@5 pass",
    )
    assert choices(match.view(2)) == {"6-0@2-6"}
    assert finished_by_solver(match, "0-6@5-0").winners == (1, 3)


def test_master_keeps_its_heavier_tile_to_go_out_with_a_capicua():
    match = dealt(
        "puerto-rican",
        "6-3 6-0 5-3 5-2 5-0 4-1 4-0",
        "6-6 6-4 3-1 3-0 2-0 1-1 1-0",
        "6-1 5-4 5-1 4-3 2-2 2-1 0-0",
        "6-5 6-2 5-5 4-4 4-2 3-3 3-2",
        moves="6-6 6-1@6 6-2@6 1-4@1 2-0@2 0-0@0 4-2@4 0-5@0 pass 2-1@2 5-6@5 6-3@6 3-1@3 1-5@3-1 "
        "5-5@5 5-3@5 3-0@3 pass pass 0-6@0 1-1@1 pass pass pass",
    )
    assert choices(match.view(1)) == {"1-0@1-1"}
    for move, is_capicua in (("1-0@1-1", True), ("6-4@0-6", False)):
        kinds = [item.kind for item in finished_by_solver(match, move).items]
        assert ("capicua" in kinds) == is_capicua


@pytest.mark.parametrize("name", ["club", "master"])
@pytest.mark.parametrize(("score", "lead"), [(58, "5-4"), (59, "3-3"), (60, "2-1")])
def test_a_bot_scores_exactly_61_and_not_more(name, score, lead):
    hand = "6-6 5-4 3-3 2-1 4-0 6-1 1-1"  # 6-6 would score 4.
    view = bonepile.View.from_moves(bonepile.rules("fives-and-threes"), hand, scores=[score, 58])
    assert choices(view, name) == {lead}


def odds(game, scores, **options):
    rules = bonepile.rules(game, **options)
    board = bonepile.Match(rules, seed=0).view(0).sight.board()
    for seat, score in enumerate(scores):
        board.scores[seat] = score
    return [chance_from_scores(board, seat) for seat in range(len(rules.sides))]


def test_in_six_love_a_run_counts_only_if_it_is_completed():
    assert odds("jamaican", [5, 0, 5, 0]) == [0.75, 0.25]
    assert odds("jamaican", [0, 1, 0, 1]) == [31 / 64, 33 / 64]


def test_in_cut_throat_the_leader_needs_somebody_to_stay_on_love():
    assert odds("cut-throat", [5, 1, 1, 0])[0] < odds("cut-throat", [5, 0, 0, 0])[0]
    assert sum(odds("cut-throat", [3, 2, 0, 1])) == pytest.approx(1)


def test_a_point_in_a_game_to_61_counts_for_more_than_a_pip():
    assert odds("five-up", [40, 30])[0] > odds("all-fives", [40, 30])[0] > 0.5


def test_passing_the_lead_to_a_partner_shows_nothing():
    view = bonepile.View.from_moves(
        bonepile.rules("jamaican"),
        "6-5 5-3 5-0 4-1 3-3 3-2 2-1",
        "pass",
        seat=1,
        leader=0,
        hand_number=1,
        scores=[1, 0, 1, 0],
    )
    assert list(situation_of(view.sight).lacks) == [0, 0, 0, 0]
    evidence = Sampler(view.sight, Rng(0)).evidence
    assert all(evidence.allows(0, tile) for tile in evidence.hidden)


def test_who_must_start_their_own_train_shows_only_a_lack_of_its_number():
    match = dealt(
        "mexican-train",
        "6-5 5-4 2-2",
        "5-3 1-0 2-0",
        boneyard="3-3",
        max_pip=6,
        first_turn="single",
        own_train_first=True,
        moves="6-5@t0 draw pass",
    )
    assert situation_of(match.view(0).sight).lacks[1] & 127 == 1 << 6


@pytest.mark.parametrize(("double_blank", "first"), [(0, "6-5@t0"), (50, "6-0@t0")])
def test_the_planned_train_sheds_a_costly_double_blank(double_blank, first):
    match = dealt(
        "mexican-train", "6-5 5-4 6-0 0-0", "1-1 2-2 3-3 2-1", max_pip=6, double_blank=double_blank
    )
    assert choices(match.view(0), "club") == {first}
