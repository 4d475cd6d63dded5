import json
import shlex
import shutil
import sys

import pytest

import bonepile
from bonepile.bots import DEFAULT_OPPONENT
from bonepile.cli.terminal import pace, saved_games
from tests.tools import ROOT

QUICK = ("--against", "heavy", "--seed", 3)
FIRST_CHOICE = "1\n" * 1000


def saved(data, number=1):
    return json.loads((data / "saved" / f"{number}.json").read_text(encoding="utf-8"))


def test_the_default_is_matador_against_the_default_opponent(cli, data, monkeypatch):
    monkeypatch.setattr(
        "bonepile.cli.terminal.local_game.load_bot", lambda *_, **__: bonepile.bot("heavy")
    )
    assert cli("play").status == 0
    assert saved(data)["seats"] == ["human", DEFAULT_OPPONENT]
    assert saved(data)["record"]["game"] == "matador"


def test_a_finished_match_leaves_its_record_and_no_saved_game(cli, data):
    status, out, _ = cli("play", *QUICK, "--name", "North", typed=FIRST_CHOICE)
    [record] = (data / "records").iterdir()
    match = bonepile.Match.load(record)
    assert (status, match.is_over, match.players) == (0, True, ("North", "Heavy"))
    assert f"the match with {max(match.scores)} points." in out
    assert f"The record is in {record}" in out
    assert not list((data / "saved").iterdir())


def test_a_refused_move_says_why_and_asks_again(cli, data):
    out = cli("play", *QUICK, typed="3-3\n3-2\n6-6\nnonsense\n\n9\n[6|4]\n").out
    assert "Ends add to seven here" in out
    assert "You do not hold 6-6." in out
    assert "Cannot read 'nonsense' as a move." in out
    assert "There is no move 9." in out
    assert saved(data)["record"]["hands"][0]["moves"][2] == "4-6@3-3"


@pytest.mark.parametrize(
    ("command", "shown"),
    [("help", "* marks a matador"), ("RULES", "add up to seven"), ("moves", "   1  You led 3-3.")],
)
def test_a_command_shows_something_and_makes_no_move(cli, data, command, shown):
    assert shown in cli("play", *QUICK, typed=f"3-3\n{command}\nquit\n6-4\n").out
    assert len(saved(data)["record"]["hands"][0]["moves"]) == 2


def test_all_fives_shows_the_count_as_a_sum_at_every_turn(cli):
    tables = cli("play", "all-fives", *QUICK, typed="1\n" * 4).out.split("── All Fives")[2:]
    assert tables
    assert all("\n Count  " in table for table in tables)


def test_a_resumed_match_runs_as_if_it_had_never_stopped(cli, tmp_path):
    game = ("play", "draw", "--against", "random", "--seed", 8, "--rule", "target=60")
    cli(*game, "--record", tmp_path / "whole.json", typed=FIRST_CHOICE)
    assert "bonepile play --resume" in cli(*game, typed="1\n" * 3).out
    cli("play", "--resume", "--record", tmp_path / "resumed.json", typed=FIRST_CHOICE)
    whole, resumed = (bonepile.Match.load(tmp_path / f"{n}.json") for n in ("whole", "resumed"))
    assert whole.hand_number > 0
    assert resumed.to_record() == whole.to_record()


def test_a_new_game_leaves_the_unfinished_ones_alone(cli, data):
    cli("play", *QUICK, typed="1\n")
    first = saved(data)
    assert "1 unfinished game" in cli("play", "block", *QUICK).out
    assert saved(data) == first
    assert [line.split()[0] for line in cli("play", "--saved").out.splitlines()[::2]] == ["2", "1"]
    assert cli("play", "--resume").out.startswith("Block.")
    assert cli("play", "--resume", "matador").out.startswith("Matador.")
    assert cli("play", "--resume", 2, typed="abandon\n").out.endswith("The game is deleted.\n")
    assert [path.name for path in (data / "saved").iterdir()] == ["1.json"]


def test_two_terminals_that_resume_one_game_do_not_overwrite_each_other(cli, data):
    cli("play", *QUICK)
    one, other = saved_games.find(data, None), saved_games.find(data, None)
    one.match.play("3-3")
    one.save()
    other.save()
    assert [saved(data, n)["record"]["hands"][0]["moves"] for n in (1, 2)] == [["3-3"], []]


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"seats": ["human"]}, {"seed": "x"}, {"record": 3}, {"format": 0}]
)
def test_a_damaged_save_is_named_kept_and_no_obstacle_to_the_others(cli, data, damage):
    cli("play", *QUICK)
    broken = data / "saved" / "2.json"
    broken.write_text(json.dumps(saved(data) | damage))
    assert cli("play", "--resume", 2).status == 2
    status, out, err = cli("play", "--resume")
    assert (status, out[:8]) == (0, "Matador.")
    assert f"{broken} cannot be resumed" in err
    assert broken.exists()


def test_data_moves_the_folder_and_one_that_cannot_be_written_is_refused(cli, tmp_path):
    cli("play", *QUICK, "--data", tmp_path / "other")
    assert (tmp_path / "other" / "terminal" / "saved" / "1.json").exists()
    (tmp_path / "file").touch()
    status, out, err = cli("play", *QUICK, "--data", tmp_path / "file")
    assert (status, out) == (2, "")
    assert "Choose another folder with --data" in err


def test_a_disk_that_fills_is_reported_once_and_play_goes_on(cli, monkeypatch):
    write, writes = saved_games.write_json, []

    def write_once(path, content, **how):
        writes.append(path)
        if len(writes) > 1:
            raise bonepile.RecordError("The disk is full.")
        write(path, content, **how)

    monkeypatch.setattr(saved_games, "write_json", write_once)
    status, out, err = cli("play", *QUICK, typed="1\n1\n")
    assert (status, err.count("You can play on")) == (2, 1)
    assert "You played" in out
    assert "The game is saved" not in out


def test_names_stay_text(cli):
    out = cli("play", "--seat", "human", "--seat", "human", "--name", "[red]\x1b[2J:bell:").out
    assert "[red]?[2J:bell:" in out
    assert "\x1b" not in out


def test_naming_more_seats_makes_a_larger_table(cli, data):
    cli("play", "block", "--seat", "heavy", "--seat", "Human", "--seat", "heavy")
    assert saved(data)["record"]["players"] == ["Heavy", "Player 2", "Heavy 2"]


def test_bots_alone_play_a_match_with_no_input_and_no_delay_when_piped(cli, monkeypatch):
    monkeypatch.setattr(pace.time, "sleep", lambda _: pytest.fail("A pipe was kept waiting."))
    status, out, _ = cli("play", "all-fives", "--seat", "random", *QUICK)
    assert status == 0
    assert "wins the match" in out


def test_a_forced_play_takes_as_long_as_a_chosen_one(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pace.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(pace.time, "sleep", lambda seconds: now.append(now.pop() + seconds))

    class Ponderer:
        def choose(self, view):
            now[0] += 0.75 * (len(view.legal_moves()) > 1)
            return view.legal_moves()[0]

    match, timer, times = bonepile.Match(bonepile.rules("draw"), seed=1), pace.Pace(1), {}
    while not match.hand_over:
        start, is_forced = now[0], len(match.legal_moves()) == 1
        if match.play(timer.move_of(Ponderer(), match.view(match.turn))).tile:
            times.setdefault(is_forced, set()).add(round(now[0] - start, 6))
    assert times == {True: {1}, False: {1}}


def test_the_command_that_is_offered_resumes_a_game_in_another_folder(cli, tmp_path):
    left = cli("play", "--seed", 1, "--data", tmp_path / "my games", typed="1\n")
    _, *offered = shlex.split(left.out.rpartition("Continue it with: ")[2])
    assert offered[-1].endswith("my games")
    assert cli(*offered).status == 0


def test_games_saved_by_the_first_release_resume_whole_and_become_private(cli, data):
    shutil.copytree(ROOT / "tests/data/saved_games", data / "saved")
    for path in (data, data / "saved", *data.glob("saved/*")):
        path.chmod(0o755)
    assert "Mexican Train" in cli("play", "--saved").out
    assert {path.stat().st_mode & 0o077 for path in (data, *data.glob("saved/*"))} == {0}
    for number in (1, 2):
        before = saved(data, number)
        assert cli("play", "--resume", number).status == 0
        after = saved(data, number)
        assert (after["seats"], after["seed"]) == (before["seats"], before["seed"])
        assert after["record"]["hands"] == before["record"]["hands"]
    assert "You played" in cli("play", "--resume", 1, typed="1\n" * 5).out


def test_a_new_saved_game_is_private(cli, data):
    cli("play", *QUICK)
    assert {path.stat().st_mode & 0o077 for path in (data, data / "saved" / "1.json")} == {0}


def test_a_record_replaces_a_file_only_when_told_to(cli, data, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    game = ("play", *QUICK, "--seat", "heavy", "--record", notes)
    status, out, err = cli(*game)
    assert (status, out, notes.read_text()) == (2, "", "mine")
    assert "already exists" in err
    assert cli(*game, "--force").status == 0
    assert bonepile.Match.load(notes).is_over


def test_a_file_that_appears_during_the_match_is_kept_and_so_is_the_game(cli, data, monkeypatch):
    monkeypatch.setattr("bonepile.cli.play.check_new_file", lambda path, _: path.write_text("new"))
    data.mkdir(parents=True)
    status, _, err = cli("play", *QUICK, "--record", data / "r.json", typed=FIRST_CHOICE)
    assert (status, (data / "r.json").read_text()) == (2, "new")
    assert "The game is kept" in err
    assert cli("play", "--resume", "--record", data / "r.json", "--force").status == 0


def test_a_long_match_prints_each_row_of_its_score_sheet_twice_at_most(cli, tmp_path):
    game = ("block", "--seat", "heavy", *QUICK, "--rule", "target=100", "--rule", "hand_size=2")
    played = cli("play", *game, "--record", tmp_path / "r.json").out
    assert bonepile.Match.load(tmp_path / "r.json").hand_number > 5
    for out in (played, cli("replay", tmp_path / "r.json").out):
        assert out.count("\n Hand 1  ") == 2


def test_undo_takes_back_a_choice_with_the_replies_to_it(cli, data):
    cli("play", *QUICK, typed="3-3\n")
    out = cli("play", *QUICK, typed="undo\n3-3\n6-4\nundo\n").out
    assert "There is no move to take back." in out
    assert "You played 6-4" in out
    assert saved(data, 2) == saved(data, 1)


def test_people_at_one_keyboard_cannot_undo(cli):
    out = cli("play", "--seat", "human", "--seat", "human", typed="1\nundo\n").out
    assert "only against bots" in out


@pytest.fixture
def position(tmp_path):
    """Seat 1 is on turn after two moves, with 5-2 and 3-1."""
    rules = bonepile.rules("matador", hand_size=3)
    match = bonepile.Match(rules, deal={"hands": [["4-1", "5-5", "6-3"], ["6-6", "5-2", "3-1"]]})
    for move in ("6-6", "1-4@6", "3-1@4"):
        match.play(move)
    match.save(tmp_path / "position.json")
    return ("play", "--from", tmp_path / "position.json", "--at", 2, "--against", "heavy")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("hand", "You hold 5-2 matador and 3-1. You can play"),
        ("counts", "Heavy holds 2 tiles. You hold 2 tiles. The boneyard has 22 tiles."),
        ("last", "Heavy played 4-1 on the 6. Your turn."),
        ("ends", "The 4 of 4-1 needs a 3 or a matador."),
    ],
)
def test_a_question_is_answered_in_sentences(cli, position, question, answer):
    out = cli(*position, typed=f"{question}\n").out
    assert answer in " ".join(out.partition(f"> {question}")[2].split())


def test_play_goes_on_from_a_record_in_the_seat_on_turn(cli, data, position):
    cli(*position, typed="[5|2]*@4\n")
    assert saved(data)["seats"] == ["heavy", "human"]
    assert saved(data)["record"]["hands"][0]["moves"][:3] == ["6-6", "1-4@6-6", "5-2@1-4"]


OWN_BOT = """
class Nth:
    def __init__(self, n=0):
        self.n = n

    def choose(self, view):
        return view.legal_moves()[self.n]
"""


def test_a_bot_of_ones_own_takes_a_seat_and_its_failure_keeps_the_game(
    cli, data, tmp_path, monkeypatch
):
    (tmp_path / "nth.py").write_text(OWN_BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    out = cli("play", "--seat", "nth:Nth,n=-1", "--against", "nth:Nth", "--seed", 1).out
    assert "Nth led" in out
    assert "wins the match" in out
    status, _, err = cli("play", "--against", "nth:Nth,n=99", "--seed", 3, typed="1\n")
    assert status == 2
    assert "The bot Nth could not move. IndexError" in err
    assert "(nth.py:7)" in err
    assert saved(data)["seats"] == ["human", "nth:Nth,n=99"]


def test_names_that_look_alike_are_told_apart_as_at_any_table(cli, data):
    people = ("--seat", "human", "--seat", "human")
    cli("play", *people, "--name", "North", "--name", "nor\u200bth")
    assert saved(data)["record"]["players"] == ["North", "nor\u200bth 2"]
    assert cli("play", "--name", "\u200b").status == 2
