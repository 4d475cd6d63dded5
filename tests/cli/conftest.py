import io
from typing import NamedTuple

import pytest

from bonepile.cli.main import run


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """No test touches the real data folder, or depends on the terminal that runs it."""
    monkeypatch.setenv("BONEPILE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "data" / "terminal"


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process, with `typed` as its standard input."""
    monkeypatch.setattr("bonepile.COMPILED", True)

    def command(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        status = run([str(arg) for arg in args])
        return Outcome(status, *capsys.readouterr())

    return command
