import random

import pytest
from librt.vecs import vec

import bonepile
from bonepile.bots import BOTS
from bonepile.bots.search.budget import Budget
from bonepile.bots.search.race import Race
from bonepile.coach.evaluation import weigh
from bonepile.engine.rng import Rng
from bonepile.game.move import move_of
from bonepile.i18n import speaking
from tests.game.playing import dealt
from tests.pseudo import untranslated


def survivors(seed, edge, repeats):
    """Of two moves, after 40 deals that each come several times running."""
    rng, race = random.Random(seed), Race(vec[float]([0.0, 0.0]))
    for _ in range(40):
        worths = vec[float]([rng.gauss(edge, 1), rng.gauss(0, 1)])
        for _ in range(repeats):
            race.record(worths)
    race.drop_hopeless(3.2, -1)
    return list(race.running)


def test_a_deal_that_comes_again_is_no_new_evidence_against_a_move():
    # Taken as independent, the repeats would drop one of these equal moves in half the races.
    assert sum(len(survivors(seed, 0, repeats=25)) == 1 for seed in range(100)) <= 2


def test_a_clearly_worse_move_is_dropped():
    assert {tuple(survivors(seed, 2, repeats=5)) for seed in range(20)} == {(0,)}


def test_the_playouts_tell_how_often_the_opponent_is_stuck():
    match = dealt(
        "straight-block", "6-5 5-4 6-4 1-0", "3-3 2-2 4-2 2-1", lead="lot", moves="6-5 pass"
    )
    found = weigh(match.view(0), Budget(None, 400), Rng(0))
    assert len(found.trials) == 2
    for trial in found.trials:
        assert 0 < trial.stuck < 0.5
        assert trial.draws == trial.conceded == 0
        assert [seat for seat, _ in trial.line[:2]] == [1, 0]

    match = dealt("straight-block", "6-5 6-6 1-0", "3-3 2-2 4-2", lead="lot", moves="6-5 pass")
    (trial,) = weigh(match.view(0), Budget(None, 400), Rng(0)).trials
    assert (trial.stuck, trial.own_stuck, trial.blocked, trial.out) == (1, 1, 1, 0)
    assert [str(move_of(move)) for _, move in trial.line] == ["pass", "pass"]


def test_what_the_bots_say_is_translated(pseudo):
    said = list(BOTS.values())
    view = dealt("matador", "6-6", "2-1").view(1)
    for mistake in (
        lambda: bonepile.bot("7"),
        lambda: bonepile.bot("club", think=0),
        lambda: bonepile.bot("club", playouts=0),
        lambda: bonepile.bot("club").choose(view),
        lambda: bonepile.solve(7),
        lambda: bonepile.solve(bonepile.Match(bonepile.rules("chicken-foot"))),
        lambda: bonepile.solve(bonepile.Match(bonepile.rules("draw"), seed=1), node_limit=1),
    ):
        with pytest.raises(bonepile.BonepileError) as refusal:
            mistake()
        said.append(refusal.value)
    with speaking(pseudo):
        assert untranslated(" ".join(map(str, said)), BOTS) == []
