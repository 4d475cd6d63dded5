import importlib
import sys

import pytest

import bonepile.lab
from bonepile.cli.main import run
from scripts.prepare import pyproject


@pytest.fixture
def without(monkeypatch):
    """Makes a package impossible to import, and forgets the module of ours that uses it."""

    def remove(package, module):
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            monkeypatch.delitem(sys.modules, name)
        monkeypatch.setitem(sys.modules, package, None)
        monkeypatch.delitem(sys.modules, f"bonepile.lab.{module}", raising=False)
        monkeypatch.delattr(bonepile.lab, module, raising=False)

    return remove


def assert_names(extra, message):
    [line] = message.splitlines()
    assert line.endswith(f'pip install "bonepile[{extra}]"')
    assert extra in pyproject()["project"]["optional-dependencies"]


@pytest.mark.parametrize(
    ("package", "module", "extra"),
    [("pettingzoo", "pettingzoo", "rl"), ("pyspiel", "openspiel", "openspiel")],
)
def test_an_import_names_its_missing_extra(without, package, module, extra):
    without(package, module)
    with pytest.raises(ImportError) as caught:
        importlib.import_module(f"bonepile.lab.{module}")
    assert_names(extra, str(caught.value))


@pytest.mark.parametrize(
    ("package", "module", "extra"),
    [("distributed", "cluster", "cluster"), ("matplotlib", "plot", "lab")],
)
def test_a_flag_names_its_missing_extra(without, folder, capsys, package, module, extra):
    without(package, f"arena.{module}")
    assert run(["arena", "matador", "heavy", "random", f"--{module}", ".png"]) == 2
    assert_names(extra, capsys.readouterr().err)
