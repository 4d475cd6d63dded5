"""Public names, signatures, flags and routes may be added, but never taken away."""

from tests.promises import surface


def test_every_promise_is_still_kept():
    promised = surface.promised()
    assert {fact.split()[0] for fact in promised} >= {"python", "game", "command", "route"}
    assert sorted(promised - surface.current()) == []
