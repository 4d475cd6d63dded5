import json
from datetime import date, timedelta

from bonepile.coach.puzzles import number_of_the_day, puzzle_numbered
from tests.tools import ROOT


def test_a_solved_puzzle_stays_solved_and_a_miss_is_remembered(cli):
    number = number_of_the_day(date.today())
    puzzle = puzzle_numbered(number)
    missed = cli("puzzle", typed=f"nonsense\n{puzzle.obvious}\n").out
    assert f"Puzzle {number} " in missed
    assert "Not this time" in missed
    solved = cli("puzzle", typed=f"{puzzle.answer}\n").out
    assert "You have missed it before." in solved
    assert "That is right." in solved
    assert f"Puzzle {number} " not in cli("puzzle").out
    assert f"Puzzle {number} " in cli("puzzle", number).out


def test_a_fault_from_a_review_comes_back_as_a_drill_until_its_next_day(cli):
    record = ROOT / "tests/data/records/all-fives.json"
    review = ("review", record, "--hand", 1, "--name", "Player 1", "--drills", "--playouts", 300)
    assert "New drills: 0" not in cli(*review).err
    assert "New drills: 0" in cli(*review).err
    out = cli("puzzle", "--drills", typed="1\n" * 20).out
    assert " due." in out
    again = cli("puzzle", "--drills").out
    assert again.startswith("The next drill is due on")
    assert date.fromisoformat(again.split()[-1].rstrip(".")) >= date.today() + timedelta(1)


def test_a_damaged_file_of_puzzles_is_named_and_kept(cli, data):
    (data / "kept").mkdir(parents=True)
    (data / "kept" / "puzzles.json").write_text(json.dumps({"version": 2}))
    status, _, err = cli("puzzle", 1, typed="1\n")
    assert (status, "puzzles.json is damaged" in err) == (2, True)
