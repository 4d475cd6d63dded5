"""A real server process, killed or starved of disk."""

import random
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

import bonepile
from tests.server.client import DEAL, Caller, dealt_pair, eventually, mover_and_other, ok, refusal
from tests.server.inside import client_of
from tests.server.process import ServerProcess

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")


class Witness:
    """Plays against a bot without a pause, and notes every move that the server has shown."""

    def __init__(self, http, game):
        rules = bonepile.rules(game)
        self.order = {"game": game, "rules": {} if rules.is_round_game else {"target": 100_000}}
        self.seats = ["human", *["heavy"] * (rules.players - 1)]
        self.me = Caller.create(http, *self.seats, **self.order)
        self.told = {}
        self.moves_made = 0

    def play_until_cut_off(self):
        with suppress(httpx.TransportError):
            while True:
                state = self.note(self.me.state())
                if state["phase"] == "over":
                    self.me = Caller(self.me.http, ok(self.me.post("rematch"))["id"], self.me.token)
                elif state["phase"] != "playing":
                    self.note(ok(self.me.post("ready", hand=state["next_hand"])))
                elif state["view"]["legal_moves"]:
                    self.note(self.me.move(state))
                    self.moves_made += 1
                else:
                    time.sleep(0.005)

    def note(self, state):
        if view := state["view"]:
            self.told[state["id"], view["hand_number"]] = [
                event["move"] for event in view["history"]
            ]
        return state

    def check(self):
        for table_id in {table_id for table_id, _ in self.told}:
            me = Caller(self.me.http, table_id, self.me.token)
            view = me.state()["view"]
            kept = {
                number: hand["moves"] for number, hand in enumerate(ok(me.get("record"))["hands"])
            }
            kept.setdefault(view["hand_number"], [event["move"] for event in view["history"]])
            for (told_at, number), moves in self.told.items():
                assert told_at != table_id or kept[number][: len(moves)] == moves


@pytest.mark.parametrize("kills", [1, pytest.param(20, marks=pytest.mark.full)])
def test_every_acknowledged_move_outlasts_kill_9_under_load(tmp_path, kills):
    rng = random.Random(kills)
    with (
        ServerProcess(tmp_path, limits={"requests_per_second": 100_000}) as server,
        client_of(server.url) as http,
        ThreadPoolExecutor(len(bonepile.GAMES)) as pool,
    ):
        witnesses = [Witness(http, game) for game in bonepile.GAMES[:: 1 if kills > 2 else 5]]
        for _ in range(kills):
            goal = sum(one.moves_made for one in witnesses) + rng.randrange(30, 90)
            playing = [pool.submit(one.play_until_cut_off) for one in witnesses]
            try:
                eventually(lambda goal=goal: sum(one.moves_made for one in witnesses) >= goal)
            finally:
                server.kill()
            for job in playing:
                job.result()
            server.start()
            for one in witnesses:
                one.check()
        assert "Traceback" not in server.output


@pytest.mark.full
def test_a_bot_that_was_thinking_moves_after_a_restart_with_nobody_asking(tmp_path):
    with ServerProcess(tmp_path, pace=60) as server, client_of(server.url) as http:
        Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])
        server.kill()
    with ServerProcess(tmp_path), closing(sqlite3.connect(tmp_path / "bonepile.db")) as connection:
        eventually(lambda: "@6-6" in connection.execute("SELECT moves FROM hands").fetchall()[0][0])


def test_a_short_clock_loses_none_of_the_time_that_a_killed_server_was_down(tmp_path):
    with ServerProcess(tmp_path) as server, client_of(server.url) as http:
        north, _ = dealt_pair(http, clock=600)
        ends = time.time() + north.state()["clock"]["remaining"]
        with closing(sqlite3.connect(tmp_path / "bonepile.db")) as connection:
            noted = "SELECT value FROM facts WHERE name = 'running' AND 0 + value > ?"
            eventually(lambda: connection.execute(noted, [ends - 599]).fetchall())
        server.kill()
        left = ends - time.time()
        server.start()
        asked = time.time()
        remaining = north.state()["clock"]["remaining"]
        assert left - (time.time() - asked) - 0.5 < remaining < 599.5


@linux_only
def test_no_bot_process_outlives_a_killed_server(tmp_path):
    def is_running(pid):
        with suppress(OSError):
            return "zombie" not in Path(f"/proc/{pid}/status").read_text()

    with ServerProcess(tmp_path) as server, client_of(server.url) as http:
        Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"]).on_turn()
        lists = Path(f"/proc/{server.pid}/task").glob("*/children")
        children = [pid for path in lists for pid in path.read_text().split()]
        assert any(map(is_running, children))
        server.kill()
        eventually(lambda: not any(map(is_running, children)))


@linux_only
def test_a_disk_that_takes_no_more_refuses_a_move_and_leaves_the_game(tmp_path):
    import resource

    with ServerProcess(tmp_path) as server, client_of(server.url) as http:
        mover, _ = mover_and_other(*dealt_pair(http))
        before = mover.state()
        order = {"version": before["version"], "move": before["view"]["legal_moves"][0]}
        # Room for part of the move, so that the write is cut short.
        size = (tmp_path / "bonepile.db-wal").stat().st_size + 5000
        usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        assert refusal(mover.post("moves", **order)) == (503, "cannot-store")
        assert mover.state() == before
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
        after = ok(mover.post("moves", **order))
        server.kill()
        server.start()
        assert mover.state() == after
