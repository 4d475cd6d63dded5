"""The tips follow the measurements, whatever those are."""

from dataclasses import replace

import pytest

from bonepile.coach.folklore import findings
from bonepile.learn.texts import entries
from bonepile.learn.tips import in_hundred, ranked_tips, tips_by_game


def supposing(**verdicts):
    return [
        replace(finding, verdict=verdicts[finding.id][0], gain=verdicts[finding.id][1])
        for finding in findings()
        if finding.id in verdicts
    ]


def test_every_finding_has_a_tip_on_the_pages_of_its_games():
    tips = {entry.id: entry for entry in entries("tips")}
    assert set(tips) == {finding.id for finding in findings()}
    for finding in findings():
        assert set(finding.games) <= set(tips[finding.id].games)


def test_tips_are_ordered_by_verdict_and_then_by_gain():
    supposed = supposing(
        G1=("hurts", -0.02),
        G2=("helps", 0.01),
        G3=("no clear effect", 0.03),
        G4=("helps", 0.02),
        G5=("hurts", -0.01),
    )
    assert [(tip.entry.id, tip.label) for tip in ranked_tips(supposed, "draw")] == [
        ("G4", "Helps"),
        ("G2", "Helps"),
        ("G3", "No clear effect"),
        ("G6", "Not tested"),
        ("G5", "Hurts"),
        ("G1", "Hurts"),
    ]


def test_a_verdict_on_the_lead_is_not_passed_off_as_one_on_a_habit():
    last = ranked_tips(supposing(M11=("helps", 0.5)), "matador")[-1]
    assert (last.entry.id, last.label) == ("M11", "Leading helps")


def test_the_table_has_each_tip_once():
    shown = [tip.entry.id for tips in tips_by_game(findings()) for tip in tips]
    assert sorted(shown) == sorted(entry.id for entry in entries("tips"))


@pytest.mark.parametrize(
    ("share", "written"), [(0.0312, "+3.1"), (-0.1, "\u221210.0"), (-0.0001, "0.0")]
)
def test_a_gain_is_written_as_wins_in_a_hundred(share, written):
    assert in_hundred(share) == written


def test_there_is_no_clear_effect_just_where_the_interval_takes_in_zero_as_the_page_says():
    for finding in findings():
        assert (finding.verdict == "no clear effect") == (finding.low <= 0 <= finding.high)
