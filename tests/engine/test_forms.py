"""The engine runs compiled or interpreted, and is the same either way."""

import os
import subprocess
import sys
from pathlib import Path

import bonepile
from scripts import prepare
from tests.tools import require


def loaded_compiled_files():
    modules = [module for name, module in sys.modules.items() if name.startswith("bonepile.")]
    paths = [Path(module.__file__) for module in modules if getattr(module, "__file__", None)]
    return [path for path in paths if path.suffix != ".py"]


def test_the_run_uses_the_form_that_was_asked_for(pytestconfig):
    if pytestconfig.getoption("--interpreted"):
        expected = False
    else:
        expected = bool(os.environ.get("CI") or prepare.compiled_files())
    assert bonepile.COMPILED is expected
    assert bool(loaded_compiled_files()) is expected


def test_set_up_watches_the_source_of_every_compiled_file():
    shims = [path for path in prepare.compiled_files() if "__mypyc" not in path.name]
    sources = {path.with_name(f"{path.name.partition('.')[0]}.py") for path in shims}
    assert sources <= set(prepare.watched_sources())


PRINT_TALLIES = """
import bonepile
for game in bonepile.GAMES:
    for max_pip in (bonepile.rules(game).max_pip, 15):
        tally = bonepile.simulate(bonepile.rules(game, max_pip=max_pip), 8, seed=1)
        print(dataclasses.astuple(tally))
print(bonepile.COMPILED)
"""
INTERPRET = "from tests.conftest import SourceFinder; sys.meta_path.insert(0, SourceFinder)"


def tallies(prelude):
    command = [sys.executable, "-c", f"import dataclasses, sys\n{prelude}\n{PRINT_TALLIES}"]
    return subprocess.check_output(command, cwd=prepare.ROOT, text=True).splitlines()


def test_both_forms_play_the_same_random_hands():
    """An i64 wraps when compiled and grows when interpreted, which would show here."""
    require(prepare.compiled_files(), "The compiled engine")
    (*compiled, first), (*interpreted, second) = tallies(""), tallies(INTERPRET)
    assert (first, second) == ("True", "False")
    assert compiled == interpreted
