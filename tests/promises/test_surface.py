"""Public names, signatures, flags and routes may be added, but never taken away."""

import re

import pytest

from tests.promises import surface
from tests.tools import ROOT


@pytest.fixture(scope="module")
def current():
    return surface.current()


def test_every_promise_is_still_kept(current):
    promised = surface.promised()
    assert {fact.split()[0] for fact in promised} >= {"python", "game", "command", "route"}
    assert sorted(promised - current) == []


def test_nothing_becomes_public_by_accident(current):
    """Make it private, or promise it with `python -m tests.promises.surface`."""
    assert sorted(current - surface.promised()) == []


def test_the_manual_names_all_of_the_public_library():
    pages = (ROOT / "docs" / f"{name}.md" for name in ("library", "coach", "rules"))
    manual = " ".join(page.read_text(encoding="utf-8") for page in pages)
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", manual))))
    names = {fact.split()[1].rpartition(".")[2] for fact in surface.library()}
    assert sorted(names - in_code) == []
