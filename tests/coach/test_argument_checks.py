import pytest

import bonepile
from bonepile import BonepileError, coach
from tests.coach.hands import finished

MATCH = finished(bonepile.rules("block-matador"), 1)


@pytest.mark.parametrize(
    ("function", "given", "options", "code", "words"),
    [
        (coach.hint, MATCH, {}, "bad-view", "match.view(match.turn), not a Match"),
        (coach.track, MATCH.view(0).to_dict(), {}, "bad-view", "not a dict"),
        (coach.track, MATCH.view(0), {"deals": 0}, "bad-budget", "deals must be 1 or more"),
        (coach.review, "match.json", {}, "bad-match", "Match.load(path)"),
        (coach.review, MATCH, {"hands": 0}, "no-such-hand", "a list of numbers"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(function, given, options, code, words):
    with pytest.raises(BonepileError) as refusal:
        function(given, **options)
    assert refusal.value.code == code
    assert words in refusal.value.message
