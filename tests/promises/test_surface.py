"""Public names, signatures, flags and routes may be added, but never taken away."""

import pytest

from tests.promises import surface


@pytest.fixture(scope="module")
def current():
    return surface.current()


def test_every_promise_is_still_kept(current):
    promised = surface.promised()
    assert {fact.split()[0] for fact in promised} >= {"python", "game", "command", "route"}
    assert sorted(promised - current) == []
