import json
import re

import pytest

from bonepile.coach.puzzles import Puzzle
from tests.tools import ROOT

RECORD = ROOT / "tests/data/records/block-matador.json"
ADVISE = ("advise", "matador", "--playouts", 200, "--hand", "[6|6] 52 1-3, 4-0 2-2 5-4 1-1")


def test_advise_gives_the_tracker_and_the_hint(cli):
    status, out, _ = cli(*ADVISE, "--moves", "6-6 draw draw 1-4@6")
    assert status == 0
    assert "Seat 1 holds 8 tiles, and no 1 or matador." in out
    assert "Keeps your matador for later." in out


def test_advise_as_json_has_no_hint_while_another_is_on_turn(cli):
    mine, theirs = (json.loads(cli(*ADVISE, "--json", "--moves", m).out) for m in ("", "6-6"))
    assert [one["move"] for one in mine["hint"]["candidates"]] == ["6-6"]
    assert (theirs["hint"], theirs["tracker"]["down"]) == (None, ["6-6"])


def test_advise_plans_a_mexican_train_from_the_round_s_engine(cli):
    game = ("mexican-train", "--rule", "hand_size=4", "--round", 2, "--playouts", 10)
    advice = json.loads(cli("advise", *game, "--hand", "11-3 3-3 3-9 12-12", "--json").out)
    assert advice["train"] == {
        "train": ["11-3", "3-3", "3-9"],
        "spare": ["12-12"],
        "is_exact": True,
    }


def test_advise_follows_a_game_with_undo_and_refuses_what_cannot_be(cli):
    typed = "undo\n6-6\n6-6\n1-4@6\nundo\n1-5@6\ntracker\n"
    status, out, _ = cli(*ADVISE, "--follow", typed=typed)
    assert status == 0
    assert "There is no move to take back." in out
    assert "\n6-6 is already on the table" in out
    assert "Down       [6|6] [5|1]\n" in out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((*ADVISE, "--moves", "6-6 6-6"), "6-6 is already on the table"),
        ((*ADVISE, "--scores", "x"), "--scores takes numbers"),
        ((*ADVISE, "--round", 0), "--round must be 1 or more"),
        ((*ADVISE, "--playouts", 0, "--moves", "6-6"), "must be 1 or more"),
        (("advise", "draw"), "--hand"),
        (("review", "no-such.json"), "Cannot read"),
        (("review", RECORD, "--hand", 9), "--hand must be 1, not 9"),
        (("mine", "--count", 0), "1 or more"),
    ],
)
def test_bad_input_gets_one_message(cli, args, message):
    status, out, err = cli(*args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_review_grades_the_moves_and_keeps_names_as_text(cli, tmp_path):
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    record["players"][0] = "[red]\x1b[2J"
    (path := tmp_path / "record.json").write_text(json.dumps(record), encoding="utf-16")
    status, out, _ = cli("review", path, "--playouts", 100, "--all")
    review = json.loads(cli("review", path, "--playouts", 100, "--json").out)
    assert status == 0
    assert "[red]?[2J" in out
    assert "hindsight" in out
    choices = [step for hand in review["hands"] for step in hand["steps"] if step["choice"]]
    assert choices
    graded = re.findall(r"^ +\d+  .*  (\w+)$", out, re.MULTILINE)
    assert [grade.lower() for grade in graded] == [step["choice"]["grade"] for step in choices]
    assert out.count("\n      Hand ") == len(choices)
    assert "\n      Ends " in out


def test_mine_finds_a_puzzle_and_prints_it_as_json(cli):
    open_hands = ("straight-block", "--rule", "hand_size=14", "--rule", "target=none")
    status, out, err = cli("mine", *open_hands, "--count", 1, "--hands", 30, "--seed", 1)
    puzzle = Puzzle(**json.loads(out))
    assert (status, err[:17]) == (0, "Puzzles found: 1.")
    assert puzzle.answer in puzzle.view.legal_moves()


def test_the_prompt_answers_hint_and_tracker(cli):
    _, out, _ = cli("play", "draw", "--against", "heavy", "--seed", 1, typed="hint\ntracker\n")
    assert "Wins the hand" in out
    assert "Likeliest" in out


def test_the_hint_names_moves_as_the_menu_does(cli):
    out = cli("play", "--against", "heavy", "--seed", 3, typed="3-3\nhint\n").out
    menu, hint = out.rpartition("Your turn.")[2].split("> hint")
    offered, weighed = (re.findall(r"^ +(\d)  (\S+)", part, re.MULTILINE) for part in (menu, hint))
    assert len(weighed) > 1
    assert set(weighed) <= set(offered)


def test_advise_takes_a_position_from_a_record(cli):
    moves = json.loads(RECORD.read_text(encoding="utf-8"))["hands"][0]["moves"]
    out = cli("advise", "--record", RECORD, "--at", 3, "--playouts", 20, "--json").out
    view = json.loads(out)["view"]
    assert [event["move"] for event in view["history"]] == moves[:3]
    assert moves[3] in view["legal_moves"]


@pytest.mark.parametrize(
    ("game", "table", "drawn"),
    [
        ("matador", "6-6 1-4 3-2", "[6|6] [1|4] [3|2] ○"),
        ("mexican-train --round 7", "6-1@t0 6-4@mex", "[6|1] ○"),
    ],
)
def test_advise_takes_a_position_with_no_history(cli, game, table, drawn):
    position = ("advise", *game.split(), "--hand", "5-2 3-1 4-0", "--table", table)
    position += ("--rule", "hand_size=4")
    status, out, _ = cli(*position, "--counts", "3,5", "--playouts", 20)
    assert status == 0
    assert drawn in out
    assert "Seat 1 holds 5 tiles." in out
    assert "Wins the hand" in out
    assert "--counts" in cli(*position).err
    assert cli(*position, "--counts", "4,5").status == 2


def test_review_takes_a_saved_game(cli, data):
    cli("play", "--against", "heavy", "--seed", 3, typed="1\n1\n1\n")
    status, out, _ = cli("review", data / "saved" / "1.json", "--playouts", 20)
    assert (status, "unfinished" in out) == (0, True)


def test_review_sums_up_several_files_for_whoever_played_in_all(cli):
    files = (RECORD, RECORD.with_name("matador.json"), "--playouts", 20)
    found = json.loads(cli("review", *files, "--json").out)
    choices = [
        step
        for review in found["reviews"]
        for hand in review["hands"]
        for step in hand["steps"]
        if step["choice"] and step["seat"] == 0
    ]
    assert found["progress"]["Player 1"]["choices"] == len(choices)
    out = cli("review", *files, "--name", "player 1").out
    assert f"Over {len(choices)} unforced moves" in out
    assert "Nobody in" in cli("review", *files, "--name", "South").err
    assert cli("review", RECORD, __file__).err.startswith(f"{__file__}: ")


def test_people_at_one_keyboard_get_hints_only_if_they_agreed_to(cli):
    together = ("play", "--seat", "human", "--seat", "human", "--seed", 1)
    assert "needs: bonepile play --hints" in cli(*together, typed="tracker\n").out
    assert "Likeliest" in cli(*together, "--hints", typed="tracker\n").out
