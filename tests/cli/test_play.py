import json
import shlex

import pytest

import bonepile
from bonepile.bots import DEFAULT_OPPONENT
from bonepile.cli.terminal import pace, saves

QUICK = ("--against", "heavy", "--seed", 3)
FIRST_CHOICE = "1\n" * 1000


def saved(data, number=1):
    return json.loads((data / "saved" / f"{number}.json").read_text(encoding="utf-8"))


def test_the_default_is_matador_against_the_default_opponent(cli, data, monkeypatch):
    monkeypatch.setattr("bonepile.cli.terminal.local.bot", lambda *_, **__: bonepile.bot("heavy"))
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


def test_a_game_saved_by_the_first_release_still_resumes(cli, data):
    (data / "saved").mkdir(parents=True)
    hand = {"deal": {"hands": [["6-6", "6-1"], ["6-2", "5-5"]]}, "moves": ["6-6", "6-2@6-6"]}
    record = {"format": "bonepile", "version": 1, "game": "block", "hands": [hand]}
    game = {"format": "bonepile-saved-game", "version": 1, "seed": 4, "seats": ["human", "heavy"]}
    record["rules"] = {"hand_size": 2, "target": 10}
    (data / "saved" / "1.json").write_text(json.dumps(game | {"record": record}))
    assert "You win the match with 10 points." in cli("play", "--resume", typed="61\n").out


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
    one, other = saves.find(data, None), saves.find(data, None)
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
    write, writes = saves.write_json, []

    def write_once(path, content):
        writes.append(path)
        if len(writes) > 1:
            raise bonepile.RecordError("The disk is full.")
        write(path, content)

    monkeypatch.setattr(saves, "write_json", write_once)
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
    assert saved(data)["record"]["players"] == ["Heavy 1", "Player 2", "Heavy 3"]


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
