import pytest

import bonepile
from bonepile.cli.main import run
from bonepile.lab.arena.contest import Contest, play_deals
from bonepile.lab.arena.entrants import Entrant
from bonepile.lab.arena.plot import figure_of, save
from bonepile.lab.arena.runner import Report


def report_of(deals, label="heavy"):
    entrants = (Entrant(label, "heavy"), Entrant("random", "random"))
    report = Report(Contest(bonepile.rules("matador"), entrants, 1))
    for outcome in play_deals(report.contest, range(deals)):
        report.add(outcome)
    return report


def test_each_bot_has_its_value_and_its_interval_in_each_panel():
    report = report_of(30)
    measures = (("hands_won", 100), ("points_per_hand", 1), ("matches_won", 100))
    for panel, (name, scale) in zip(figure_of(report).axes, measures, strict=True):
        drawn = [line.get_xydata().tolist() for line in panel.lines]
        for row, bot in enumerate(report.to_dict()["bots"]):
            value, low, high = (scale * number for number in bot[name].values())
            assert [[value, row]] in drawn
            assert [[low, row], [high, row]] in drawn


def test_one_deal_and_a_name_that_looks_like_mathematics_can_be_drawn(tmp_path):
    save(report_of(1, r"$\nonsense$"), tmp_path / "result.svg")
    assert r"$\nonsense$" in (tmp_path / "result.svg").read_text(encoding="utf-8")


def test_the_command_writes_the_picture_beside_its_report(folder, capsys):
    assert run(["arena", "matador", "heavy", "random", "--hands=10", "--plot=result.png"]) == 0
    assert "hands won" in capsys.readouterr().out
    assert (folder / "result.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "cause"), [("a.txt", "ends in .png"), ("no/a.png", "Cannot write")]
)
def test_a_bad_file_name_is_refused_before_any_play(folder, capsys, name, cause):
    assert run(["arena", "matador", "heavy", "random", "--hands=1000000000", "--plot", name]) == 2
    assert cause in capsys.readouterr().err
