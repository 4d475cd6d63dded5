import json
import sys

import pytest

import bonepile
from bonepile.game.signature import signature

OUTSIDE_BOTS = """
class First:
    def choose(self, view):
        print("thinking aloud")
        return str(view.legal_moves()[0])

class Crashes:
    def choose(self, view):
        return 1 / 0

class Cheats:
    def choose(self, view):
        return "stop"

class Mute:
    def choose(self, view):
        return None

class Dies:
    def choose(self, view):
        import os
        os._exit(1)

class Spins:
    def choose(self, view):
        while True:
            pass

class Sleeps:
    def __init__(self, seconds=3600):
        self.seconds = seconds

    def choose(self, view):
        import time
        time.sleep(self.seconds)
        return view.legal_moves()[0]
"""


@pytest.fixture
def arena(cli, tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(OUTSIDE_BOTS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))

    def report(line):
        outcome = cli("arena", *line.split(), "--seed", 1, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return report


def share(report, entrant=0, of="hands_won"):
    return report["bots"][entrant][of]


def test_every_deal_is_played_from_every_seat(arena):
    report = arena("matador club club --hands 40")
    assert (report["deals"], report["hands"]) == (20, 40)
    assert [share(report, entrant)["value"] for entrant in (0, 1)] == [0.5, 0.5]
    assert [bot["bot"] for bot in report["bots"]] == ["club #1", "club #2"]


@pytest.mark.parametrize(
    ("line", "games_a_deal", "even"),
    [
        ("matador club heavy --players 4", 4, 0.25),
        ("matador club heavy random --players 3", 3, 1 / 3),
        ("matador club heavy random heavy --players 4 --rule teams=true", 4, 0.5),
        ("partnership club heavy --rule target=none", 2, 0.5),
        ("chicken-foot club heavy --rule rounds=1", 4, 0.25),
    ],
)
def test_the_bots_go_round_a_larger_table(arena, line, games_a_deal, even):
    report = arena(f"{line} --hands 12")
    assert (report["deals"], report["even_share"]) == (12 // games_a_deal, even)


def test_a_bot_named_twice_gets_two_labels_however_it_is_spaced(cli):
    report = json.loads(cli("arena", "matador", "heavy", "heavy ", "--hands", 2, "--json").out)
    assert [bot["bot"] for bot in report["bots"]] == ["heavy #1", "heavy #2"]


def test_a_short_run_claims_no_points_below_nothing(arena):
    points = share(arena("matador heavy random --hands 4"), of="points_per_hand")
    assert points["low"] == 0 < points["value"] < points["high"]


def test_a_match_to_a_target_counts_its_hands_and_its_winner(arena):
    report = arena("straight-draw club random --matches 40")
    assert report["matches"] == 40 < report["hands"]
    assert share(report, of="matches_won")["value"] > share(report)["value"] > 0.5
    assert share(report, 0, "points_per_hand")["low"] > share(report, 1, "points_per_hand")["high"]


def test_a_seed_and_playouts_give_one_result_however_many_jobs_run(arena):
    one, two = (arena(f"matador master ismcts --playouts 30 --hands 40 --jobs {n}") for n in (1, 2))
    for report in (one, two):
        for bot in report["bots"]:
            del bot["seconds_per_move"]
    assert one == two


@pytest.mark.parametrize(
    ("bots", "verdict"), [("club random", "stronger"), ("random club", "weaker")]
)
def test_the_sequential_test_stops_once_the_answer_is_clear(arena, bots, verdict):
    report = arena(f"matador {bots} --hands 100000 --sequential")
    assert report["verdict"] == verdict
    assert report["hands"] < 1000


def test_club_beats_beginner_who_beats_random(arena):
    assert share(arena("matador club beginner --hands 600"))["low"] > 0.5
    assert share(arena("straight-draw beginner random --hands 2000"))["low"] > 0.5


def test_an_outside_bot_plays_from_the_current_folder_and_its_prints_spoil_nothing(arena):
    report = arena("matador my_bots:First heavy --hands 10 --jobs 2")
    assert (report["hands"], report["forfeits"]) == (10, [])


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Crashes", "ZeroDivisionError: division by zero (my_bots.py"),
        ("Cheats", "played stop"),
        ("Mute", "played None"),
    ],
)
def test_an_outside_bot_that_fails_forfeits_the_hand_and_the_run_goes_on(arena, name, reason):
    report = arena(f"matador my_bots:{name} heavy --hands 10")
    assert report["bots"][0]["forfeits"] == report["hands"] == 10
    assert (share(report, 0)["value"], share(report, 1)["value"]) == (0, 1)
    assert share(report, 0, "points_per_hand")["value"] == 0
    assert reason in report["forfeits"][0]["reason"]


@pytest.mark.parametrize("name", ["Spins", "Sleeps"])
def test_a_bot_that_hangs_forfeits_and_is_withdrawn_if_it_goes_on(arena, name):
    report = arena(f"matador my_bots:{name} heavy --hands 100 --timeout 0.05")
    assert report["bots"][0]["forfeits"] == report["hands"] == 100
    reasons = [forfeit["reason"] for forfeit in report["forfeits"]]
    assert reasons[0] == "hung: no move within 0.05 s"
    assert "withdrawn" in reasons[-1]


def test_a_bot_that_overruns_its_time_is_flagged(cli, arena):
    line = "block my_bots:Sleeps,seconds=0.03 heavy --think 0.001 --hands 2 --rule target=none"
    assert arena(line)["bots"][0]["overruns"] > 0
    assert "overran its 0.001 s" in " ".join(cli("arena", *line.split()).out.split())


def test_a_report_says_all_that_is_needed_to_repeat_it(cli, arena):
    report = arena("matador master,playouts=3 expert,think=0.001 --hands 2")
    assert (report["version"], report["signature"]) == (bonepile.__version__, signature())
    assert [bot["budget"] for bot in report["bots"]] == [
        {"think": None, "playouts": 3},
        {"think": 0.001, "playouts": None},
    ]
    out = cli("arena", "matador", "master,playouts=3", "heavy", "--hands", 2, "--seed", 5).out
    for fact in (signature(), "seed 5", "target=none", "master,playouts=3: playouts=3"):
        assert fact in out


def test_more_bots_than_seats_play_a_round_robin(cli, arena):
    report = arena("matador club heavy random --hands 200")
    assert (report["rules"]["players"], report["round_robin"], report["hands"]) == (2, True, 600)
    club, _, random = (bot["rating"] for bot in report["bots"])
    assert club["low"] > 0 > random["high"]
    table = report["cross_table"]
    assert table[0][0] is None
    won, lost = table[0][2]["matches_won"], table[2][0]["matches_won"]
    assert won["low"] == pytest.approx(1 - lost["high"])
    assert won["low"] > 0.5
    assert "1. club" in cli("arena", "matador", "random", "club", "heavy", "--hands", 400).out


@pytest.mark.parametrize("game", ["partnership", "cut-throat --players 3", "chicken-foot"])
def test_in_a_round_robin_equal_bots_get_equal_seats(arena, game):
    length = "rounds=1" if game == "chicken-foot" else "target=none"
    report = arena(f"{game} club club club --round-robin --hands 6 --rule {length}")
    assert [bot["rating"]["value"] for bot in report["bots"]] == pytest.approx([0, 0, 0], abs=1e-6)


def test_a_long_name_stays_whole(cli, arena):
    name = "my_bots:Sleeps,seconds=0.000000000000000000000000000001"
    assert name in cli("arena", "matador", name, "heavy", "--hands", 2).out.splitlines()


def test_the_report_for_people_fits_80_columns_and_names_forfeits(cli, arena):
    out = cli("arena", "matador", "my_bots:Cheats", "heavy", "--hands", 4, "--sequential").out
    assert "Hands forfeited by my_bots:Cheats: 4." in out
    assert "100.0 (" in out
    assert max(len(line) for line in out.splitlines() if "Match seed" not in line) <= 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("matador club", "two or more bots"),
        ("matador club heavy --timeout -1", "timeout must be 0 or more"),
        ("matador club nobody", "no bot called 'nobody'"),
        ("matador club missing:Bot", "No module named 'missing'"),
        ("matador club my_bots:Missing", "no attribute 'Missing'"),
        ("matador club builtins:object", "no method choose"),
        ("matador club master,depth=3", "think=SECONDS or playouts=N"),
        ("matador club master --think 0", "think must be"),
        ("matador club heavy --hands 0", "'--hands': it must be 1 or more, not 0"),
        ("matador club heavy --matches ten", "a whole number, not 'ten'"),
        ("matador club heavy --playouts 1.5", "a whole number, not '1.5'"),
        ("matador club heavy --think 1s", "a number, not '1s'"),
        ("matador club heavy --jobs 300", "1 to 256, not 300"),
        ("matador club heavy --hands 2 --matches 2", "not both"),
        ("matador club my_bots:Dies --jobs 2", "worker process died"),
    ],
)
def test_bad_input_gets_one_message(cli, arena, line, cause):
    outcome = cli("arena", *line.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
