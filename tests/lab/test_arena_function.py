"""The arena from Python, and the files that it keeps."""

import csv
import json

import pytest

import bonepile
from bonepile.lab.arena import arena

BOTS = ["club", "heavy", "random"]


class Last:
    def choose(self, view):
        return view.legal_moves()[-1]


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def without_times(report):
    return [{**bot, "seconds_per_move": None} for bot in report.to_dict()["bots"]]


def test_a_class_plays_and_the_report_prints():
    report = arena(bonepile.rules("dominican"), [Last, "heavy"], matches=2, seed=1)
    assert (report.matches, report.forfeits) == (2, [])
    assert "hands won %" in str(report)


def test_the_rows_and_the_records_add_up_to_the_report(folder):
    report = arena("all-fives", BOTS[:2], matches=8, seed=1, csv="deals.csv", records="games")
    rows = rows_of("deals.csv")
    assert [row["deal"] for row in rows] == ["0", "1", "2", "3"]
    matches = [bonepile.Match.load(path) for path in sorted((folder / "games").iterdir())]
    assert [match.players for match in matches[:2]] == [("club", "heavy"), ("heavy", "club")]
    won = 0.0
    for match in matches:
        for result in match.results:
            won += match.players.index("club") in result.winners if result.winners else 0.5
    assert won == sum(float(row["hands_won_1"]) for row in rows)
    assert won / report.hands == report.to_dict()["bots"][0]["hands_won"]["value"]
    again = bonepile.Match(matches[0].rules, seed=int(rows[0]["match_seed"]))
    assert again.to_record()["hands"][0]["deal"] == matches[0].to_record()["hands"][0]["deal"]


@pytest.mark.parametrize("output", [{"csv": "deals.csv"}, {"records": "games"}])
def test_no_file_is_replaced_unasked(folder, output):
    arena("matador", BOTS[:2], hands=4, **output)
    before = {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}
    with pytest.raises(bonepile.BonepileError, match="already exists"):
        arena("matador", BOTS[:2], hands=2, **output)
    assert {path: path.read_bytes() for path in before} == before
    arena("matador", BOTS[:2], hands=2, force=True, **output)
    assert len(rows_of("deals.csv") * 2 if "csv" in output else list(folder.glob("games/*"))) == 2


def test_a_round_robin_goes_on_from_its_checkpoint_with_each_row_once(folder):
    files = {"checkpoint": "run.json", "csv": "deals.csv", "warn": str}
    arena("matador", BOTS, hands=4, seed=1, **files)
    early = (folder / "run.json").read_bytes()
    arena("matador", BOTS, hands=8, **files)
    (folder / "run.json").write_bytes(early)
    assert json.loads(early)["progress"]["deals"] == 6
    resumed = arena("matador", BOTS, hands=12, **files)
    whole = arena("matador", BOTS, hands=12, seed=1, csv="whole.csv")
    assert without_times(resumed) == without_times(whole)
    assert rows_of("deals.csv") == rows_of("whole.csv")
