import re
import subprocess
import sys
import threading

import httpx
import pytest

from examples import remote_bot
from tests.lab.arenas import PATIENCE, arena_here
from tests.server.process import ServerProcess
from tests.tools import ROOT

EXAMPLES = ROOT / "examples"


def example(name, *args, patience=PATIENCE):
    command = [sys.executable, EXAMPLES / name, *args]
    return subprocess.run(command, capture_output=True, text=True, timeout=patience, check=False)


def test_the_bot_in_twenty_lines_beats_random(folder, capsys, monkeypatch):
    assert len((EXAMPLES / "simple_bot.py").read_bytes().splitlines()) <= 20
    monkeypatch.chdir(EXAMPLES)
    report = arena_here(capsys, "straight-draw simple_bot:KeepOptions random --matches 80 --seed 1")
    assert report["forfeits"] == []
    assert report["bots"][0]["matches_won"]["low"] > 0.5


def shares_won(*args, patience=PATIENCE):
    """Before and after learning, each with its interval."""
    done = example("learn_matador.py", *args, patience=patience)
    assert done.returncode == 0, done.stderr
    return [list(map(float, re.findall(r"([\d.]+)%", line))) for line in done.stdout.splitlines()]


def test_a_short_lesson_improves_the_learning_agent():
    (before, _, _), (_, least_after, _) = shares_won("--hands=2000", "--test-deals=300")
    assert least_after > max(before, 50)


@pytest.mark.full
def test_the_learning_agent_comes_to_beat_random():
    (_, _, best_before), (_, least_after, _) = shares_won(patience=1800)
    assert least_after > max(best_before, 55)


def test_the_remote_bot_plays_whole_matches_on_a_real_server(tmp_path):
    with ServerProcess(tmp_path) as server:
        alone = example("remote_bot.py", server.url, "--game", "block-matador")
        assert alone.returncode == 0, alone.stderr
        table = re.search(r"Table (\w+) is over", alone.stdout)[1]
        assert httpx.get(f"{server.url}/api/tables/{table}").json()["view"]["is_over"]

        wanted = {
            "game": "block",
            "rules": {"target": 30, "hand_size": 3},
            "seats": ["human", "human"],
        }
        host = httpx.post(f"{server.url}/api/tables", json=wanted).json()
        address = f"{server.url}/api/tables/{host['id']}"
        other = threading.Thread(target=remote_bot.play, args=(address, host["token"]), daemon=True)
        other.start()
        guest = example("remote_bot.py", server.url, "--join", host["id"])
        assert guest.returncode == 0, guest.stderr
        other.join(PATIENCE)
        assert max(httpx.get(address).json()["view"]["scores"]) >= 30

        refused = example("remote_bot.py", server.url, "--game", "chess")
        assert (refused.returncode, "no game called" in refused.stderr) == (1, True)
