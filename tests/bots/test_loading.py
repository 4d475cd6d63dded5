import sys

import pytest

import bonepile
from bonepile.bots.loading import load_bot

MINE = """
class Search:
    def __init__(self, c=1, label="", greedy=False, seed=None, think=None):
        self.given = (c, label, greedy, seed, think)
        self.inverse = 1 / c

    def choose(self, view):
        return view.legal_moves()[0]
"""


@pytest.fixture(autouse=True)
def module_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "searching.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("searching", None)


def test_a_class_gets_its_parameters_and_only_the_budget_that_it_asks_for():
    made = load_bot("searching:Search, c=0.5,label=deep,greedy=true", 7, think=2, playouts=9)
    assert made.given == (0.5, "deep", True, 7, 2)


def test_a_budget_after_the_name_replaces_the_general_one():
    assert load_bot("searching.py:Search,playouts=5", think=2).given[-1] is None


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("nobody", "no bot called"),
        ("heavy,c=1", "think=SECONDS or playouts=N"),
        ("master,think=soon", "think must be"),
        ("searching:Search,c", "name=value"),
        ("searching:Search,d=1", "unexpected keyword argument 'd'"),
        ("searching:Search,c=0", r"ZeroDivisionError.*\(searching.py:5\)"),
        ("searching:Other", "AttributeError"),
        ("nowhere:Search", "ModuleNotFoundError"),
    ],
)
def test_a_bot_that_cannot_be_made_is_refused_with_the_cause(spec, cause):
    with pytest.raises(bonepile.RulesError, match=cause):
        load_bot(spec)


def test_what_is_no_bot_is_never_called(tmp_path):
    with pytest.raises(bonepile.RulesError, match="no method choose"):
        load_bot("os:mkdir,path=made")
    assert not (tmp_path / "made").exists()
