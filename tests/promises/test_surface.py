"""The names, signatures, flags and routes that the manual shows are never taken away."""

import pytest

from tests.promises import surface


@pytest.fixture(scope="module")
def current():
    return surface.current()


def test_every_promise_is_still_kept(current):
    promised = surface.promised()
    assert {fact.split()[0] for fact in promised} >= {"python", "game", "command", "route"}
    assert sorted(promised - current) == []


def test_nothing_is_promised_that_the_manual_does_not_show():
    assert sorted(fact for fact in surface.promised() if not surface.is_in_manual(fact)) == []


def test_all_that_the_manual_shows_is_promised(current):
    missing = sorted(filter(surface.is_in_manual, current - surface.promised()))
    assert missing == [], "Add them with: python -m tests.promises.surface"
