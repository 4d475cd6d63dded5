"""The engine runs compiled or interpreted, and is the same either way."""

import os
import sys
from pathlib import Path

import bonepile
from scripts import prepare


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
    folders = {path.parent for path in prepare.compiled_files() if "__mypyc" not in path.name}
    assert folders <= set(prepare.HOT_FOLDERS)
