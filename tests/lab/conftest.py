import sys

import pytest

from tests.lab.arenas import HELD_BOT


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with the bot `held:Held` in it."""
    (tmp_path / "held.py").write_text(HELD_BOT, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    monkeypatch.setattr("bonepile.COMPILED", True)
    yield tmp_path
    sys.modules.pop("held", None)
