import random

import pytest
from librt.vecs import vec
from mypy_extensions import i64

import bonepile
from bonepile.bots.evaluation.policy import float_zeros
from bonepile.bots.evaluation.weights import network_for
from bonepile.bots.inference.holdings import TILES, HoldingOdds, index_of
from bonepile.coach import track
from tests.bots.test_sampling import SMALL_CASES, every_deal_that_fits, tile_chances
from tests.game.playing import positions

MATADOR = bonepile.rules("matador")


def worths(view):
    moves = vec[i64]([move.code for move in view.legal_moves()])
    return list(network_for(view.rules).worths(view.sight, moves))


@pytest.mark.parametrize("case", ["draws in Matador", "a tile that may have been dealt or drawn"])
def test_counting_gives_the_chances_that_enumeration_gives(case):
    view = SMALL_CASES[case]().view(0)
    board, holdings = view.sight.opening_board(), HoldingOdds(view.rules.join_sum)
    holdings.begin()
    for move in view.sight.moves:
        holdings.note(board, move)
        board.apply(move)
    unseen = track(view, deals=1).unseen
    counted = float_zeros(TILES)
    holdings.chances(board, 1, sum(1 << index_of(*tile) for tile in unseen), counted)
    exact = tile_chances(every_deal_that_fits(view))
    for tile in unseen:
        assert counted[index_of(*tile)] == pytest.approx(exact.get((1, tile), 0), abs=0.01)


def test_with_one_playout_master_plays_the_move_that_the_network_values_most():
    compared = 0
    for seed in range(6):
        for match in positions(bonepile.Match(MATADOR, seed=seed), random.Random(seed)):
            if len(match.legal_moves()) > 1 and (view := match.view(match.turn)).boneyard_count:
                move = bonepile.bot("master", seed, playouts=1).choose(view)
                found = worths(view)
                assert found[view.legal_moves().index(move)] == pytest.approx(max(found))
                compared += 1
    assert compared > 20


def test_the_network_knows_who_leads_the_match():
    def worth(scores):
        rules = bonepile.rules("matador", target=100)
        hand = "6-6 5-2 3-1 4-0 2-2 5-4 6-3"
        return worths(bonepile.View.from_moves(rules, hand, scores=scores))[0]

    assert worth([10, 90]) < 0.3 < worth([50, 50]) < 0.7 < worth([90, 10])


@pytest.mark.parametrize("change", [{"players": 3}, {"max_pip": 9}, {"voluntary_draw": True}])
def test_the_network_is_not_asked_about_games_that_it_never_played(change):
    assert network_for(bonepile.rules("matador", **change)) is None
