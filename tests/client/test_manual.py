"""docs/own-bot.md, followed from an empty folder."""

import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bonepile
from bonepile.client import RemoteSeat
from tests.server.process import PATIENCE, ServerProcess
from tests.tools import ROOT

PAGE = (ROOT / "docs" / "own-bot.md").read_text(encoding="utf-8")
FIRST, SEARCH, ONLINE = re.findall(r"```py\n(.*?)```", PAGE, re.DOTALL)
WATCH, MEASURE, JOIN, CREATE = re.findall(r"```sh\n(.*?)\n```", PAGE, re.DOTALL)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(FIRST + SEARCH)
    (tmp_path / "online.py").write_text(ONLINE)
    monkeypatch.setenv("BONEPILE_DATA", str(tmp_path / "data"))

    def output_of(line):
        program, *args = shlex.split(line)
        command = [sys.executable, *["-m", program] * (program != "python"), *args]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=5 * PATIENCE, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output_of


def test_the_first_bot_plays_and_the_sampling_one_beats_heavy(shell):
    assert "First played" in shell(WATCH)
    report = json.loads(shell(f"{MEASURE} --json"))
    assert report["forfeits"] == []
    assert report["bots"][0]["hands_won"]["low"] > 0.5


def test_the_bot_plays_online_from_the_terminal_and_from_python(shell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # So the server could import the bot too, and must not.
    with ServerProcess(tmp_path / "server") as server, ThreadPoolExecutor() as threads:
        assert "The scores at" in shell(CREATE.replace("SITE", server.url))
        with RemoteSeat.create(server.url, bonepile.rules("matador"), ["human"]) as host:
            played = threads.submit(host.play, bonepile.bot("heavy"))
            assert "Search bot (you)" in shell(JOIN.replace("LINK", host.link))
            assert played.result(PATIENCE).view.is_over
        with pytest.raises(bonepile.BonepileError, match="no bot called"):
            RemoteSeat.create(server.url, bonepile.rules("matador"), ["mine:First"])
