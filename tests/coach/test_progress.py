import json
import sys
from datetime import date, timedelta

import pytest

import bonepile
from bonepile import coach
from bonepile.coach.drills import Drill, drills_in, due
from bonepile.coach.progress import Summary, progress, summarise
from tests.coach.hands import finished
from tests.game.playing import dealt
from tests.tools import ROOT

sys.path.insert(0, str(ROOT / "benchmarks"))
from explaining import HABITS, progress_of

TODAY = date(2027, 1, 1)


def test_a_bot_that_spends_its_matadors_is_told_so():
    game, _, habit, theme = HABITS[0]
    assert progress_of(bonepile.rules(game), habit, 14, 1000).habits[0].theme == theme


@pytest.mark.full
@pytest.mark.parametrize(("game", "options", "habit", "theme"), HABITS)
def test_a_bot_s_one_bad_habit_is_named_and_master_has_none(game, options, habit, theme):
    rules = bonepile.rules(game, **options)
    flawed, master = (progress_of(rules, one, 40, 2000) for one in (habit, None))
    assert flawed.habits[0].theme == theme
    assert master.habits == ()


def test_a_summary_counts_one_seat_s_choices_and_survives_json():
    review = coach.review(finished(bonepile.rules("matador"), 2), playouts=400)
    summary = summarise(review.hands, 1)
    costs = [step.choice.cost for step in review.hands[0].steps if step.seat == 1 and step.choice]
    assert (summary.choices, summary.cost) == (len(costs), pytest.approx(sum(costs), abs=1e-4))
    assert summary.luck == pytest.approx(review.splits[1].luck.chance, abs=1e-4)
    assert Summary().plus(Summary(**json.loads(json.dumps(summary.to_dict())))) == summary


def games_costing(cost, count):
    return [Summary(choices=20, cost=20 * cost, cost_squares=20 * cost * 0.1)] * count


def test_progress_is_told_only_when_it_is_beyond_the_noise():
    better, same = (progress(games_costing(0.05, 10) + games_costing(c, 10)) for c in (0.01, 0.048))
    assert "The later games were better: 1.0% a move, down from 5.0%." in better.sentences
    assert "The later games cannot yet be told from the earlier ones." in same.sentences
    first, *_, last = better.trend
    assert (first.cost, last.cost) == pytest.approx((0.05, 0.01))
    assert first.high - first.low > 2 * (better.trend[9].high - better.trend[9].low)


def test_no_games_and_clean_games_claim_nothing():
    assert (progress([]).trend, progress([]).sentences) == ((), ())
    assert progress(games_costing(0, 1)).margin > 0


@pytest.fixture(scope="module")
def drill():
    match = dealt("matador", "6-6 3-1 5-2", "4-1 5-5 3-3", moves="6-6 1-4@6 5-2@6")
    review = coach.review(match, playouts=3000)
    assert drills_in(match, review, 1) == []
    (found,) = drills_in(match, review, 0)
    return found


def test_a_mistake_becomes_a_drill_that_holds_no_hidden_tile(drill):
    text = json.dumps(drill.to_dict())
    assert Drill.from_dict(json.loads(text)) == drill
    assert (drill.theme, len(drill.view.history)) == ("matadors", 2)
    assert "5-5" not in text
    assert drill.attempt("3-1@4")[0]
    assert not drill.attempt("5-2@6")[0]


def test_a_drill_comes_back_at_growing_intervals_until_it_is_learned(drill):
    day, waits = TODAY, []
    for is_right in (True, False, True, True):
        assert due([drill], day) == [drill]
        drill = drill.after(is_right, day)
        assert due([drill], day) == []
        assert drill.after(True, day) == drill
        waits.append((date.fromisoformat(drill.due) - day).days)
        day += timedelta(waits[-1])
    assert waits == [3, 1, 3, 10]
    assert due([drill.after(True, day)], date.max) == []


def test_a_move_made_by_a_stand_in_is_no_part_of_its_owners_progress_or_drills():
    match = dealt("matador", "6-6 3-1 5-2", "4-1 5-5 3-3", moves="6-6 1-4@6 5-2@6")
    record = match.to_record()
    record["hands"][0]["made_by"] = {"2": "Club"}
    match = bonepile.Match.from_record(record)
    review = coach.review(match, playouts=3000)
    step = review.hands[0].steps[2]
    assert (step.made_by, step.choice.theme) == ("Club", "matadors")
    assert (summarise(review.hands, 0).choices, drills_in(match, review, 0)) == (0, [])
