from dataclasses import replace

import pytest

from bonepile.cli.main import run
from bonepile.lab.arena import arena
from bonepile.lab.arena.plot import figure_of


def test_each_bot_has_its_value_and_its_interval_in_each_panel():
    report = arena("matador", ["heavy", "random"], hands=60, seed=1)
    measures = (("hands_won", 100), ("points_per_hand", 1), ("matches_won", 100))
    for panel, (name, scale) in zip(figure_of(report).axes, measures, strict=True):
        drawn = [line.get_xydata().tolist() for line in panel.lines]
        for row, bot in enumerate(report.to_dict()["bots"]):
            value, low, high = (scale * number for number in bot[name].values())
            assert [[value, row]] in drawn
            assert [[low, row], [high, row]] in drawn


def test_one_deal_and_a_name_that_looks_like_mathematics_can_be_drawn(tmp_path):
    report = arena("matador", ["heavy", "random"], hands=1)
    report.standings[0].entrant = replace(report.standings[0].entrant, label=r"$\nonsense$")
    report.plot(tmp_path / "result.svg")
    assert r"$\nonsense$" in (tmp_path / "result.svg").read_text(encoding="utf-8")


def test_the_command_writes_the_picture_beside_its_report(folder, capsys):
    assert run(["arena", "matador", "heavy", "random", "--hands=10", "--plot=result.png"]) == 0
    assert "hands won" in capsys.readouterr().out
    assert (folder / "result.png").read_bytes().startswith(b"\x89PNG")
    assert run(["arena", "matador", "heavy", "random", "--plot=result.png"]) == 2
    assert "already exists" in capsys.readouterr().err


def test_a_round_robin_is_drawn_as_ratings_and_a_cross_table():
    report = arena("matador", ["club", "heavy", "random"], hands=20, seed=1)
    ratings, cross = figure_of(report).axes
    drawn = [line.get_xydata().tolist() for line in ratings.lines]
    assert all([[rating.value, row]] in drawn for row, rating in enumerate(report.ratings()))
    assert cross.texts[0].get_text() == f"{100 * report.share_against(0, 1).value:.1f}"


@pytest.mark.parametrize(
    ("name", "cause"), [("a.txt", "ends in .png"), ("no/a.png", "Cannot write")]
)
def test_a_bad_file_name_is_refused_before_any_play(folder, capsys, name, cause):
    assert run(["arena", "matador", "heavy", "random", "--hands=1000000000", "--plot", name]) == 2
    assert cause in capsys.readouterr().err
