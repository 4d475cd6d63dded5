"""Outside programs that tests need. A missing one is a skip, which CI turns into a failure."""

from pathlib import Path

import pytest

from scripts.prepare import find_chromium, find_program

ROOT = Path(__file__).parents[1]


def require(found, name):
    if not found:
        pytest.skip(f"{name} is missing")
    return found


def program(name):
    return require(find_program(name), name)


def chromium_path():
    return require(find_chromium(), "Chromium")
