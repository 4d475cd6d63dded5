"""`bonepile arena` in this process or another, with a bot that shows how far a run has come."""

import json
import subprocess
import sys
import time

from bonepile.cli.main import run

PATIENCE = 180

HELD_BOT = """
import os, pathlib, time

class Held:
    '''Plays its first move. While the file `hold` exists, its tenth match in a process waits.'''

    matches = 0

    def __init__(self):
        Held.matches += 1
        folder = pathlib.Path(__file__).parent
        while Held.matches == 10 and (folder / "hold").exists():
            (folder / f"held-{os.getpid()}").touch()
            time.sleep(0.05)

    def choose(self, view):
        return view.legal_moves()[0]
"""


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


def held_processes(folder):
    return [int(path.name.removeprefix("held-")) for path in folder.glob("held-*")]


def result_in(text):
    """A JSON report, less the times, which never repeat."""
    report = json.loads(text)
    for bot in report["bots"]:
        del bot["seconds_per_move"]
    return report


def arena_here(capsys, line):
    status = run(["arena", *line.split(), "--json"])
    out, err = capsys.readouterr()
    assert status == 0, err
    return result_in(out)


def arena_apart(folder, line):
    # A shell starts its background jobs deaf to Ctrl-C, and their children inherit that.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "import bonepile.lab.arena.checkpoint as saves; saves.SECONDS_BETWEEN_SAVES = 0\n"
        "from bonepile.cli.main import main; main()"
    )
    return subprocess.Popen(
        [sys.executable, "-c", program, "arena", *line.split(), "--json"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
