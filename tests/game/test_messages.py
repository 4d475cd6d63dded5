"""Whatever the game refuses, it says in the reader's language."""

import pytest

import bonepile
from bonepile import Match, View
from bonepile.game.pad_scoring import tally
from bonepile.i18n import speaking
from tests.pseudo import untranslated

MATADOR, DOMINICAN = bonepile.rules("matador"), bonepile.rules("dominican")
HAND = "6-6 5-5 4-4 3-3 2-2 1-1 0-0"
NAMES = [
    *bonepile.GAMES,
    *{name for game in bonepile.GAMES for name in bonepile.rules(game).options},
    *("pips", "hands", "draw", "seat", "xx"),
]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: bonepile.rules("xx"),
        lambda: bonepile.rules("matador", xx=1),
        lambda: bonepile.rules("matador", rounds=1),
        lambda: bonepile.rules("matador", players="xx"),
        lambda: bonepile.rules("matador", hand_size=20),
        lambda: bonepile.rules("matador", target=0),
        lambda: bonepile.rules("matador", scoring="xx"),
        lambda: bonepile.rules("matador", capicua=1),
        lambda: Match(MATADOR, seed="xx"),
        lambda: Match(MATADOR, deal={"hands": [HAND]}),
        lambda: Match(MATADOR, deal={"hands": [HAND, HAND]}),
        lambda: Match(MATADOR).undo(),
        lambda: Match(MATADOR).next_hand(),
        lambda: Match(MATADOR).view(2),
        lambda: View.from_moves(MATADOR, "6-6"),
        lambda: View.from_moves(MATADOR, HAND, scores=[1]),
        lambda: View.from_moves(MATADOR, HAND, "6-6 1-1"),
        lambda: View.from_moves(MATADOR, HAND, "6-6 draw=1-0"),
        lambda: View.from_position(MATADOR, HAND, "6-5 6-4", [7, 5]),
        lambda: View.from_position(MATADOR, HAND, "6-5", [7, 2]),
        lambda: tally(DOMINICAN, [1, 2, 3, 4]),
        lambda: tally(DOMINICAN, [100, 200, 3, 4]),
    ],
)
def test_a_refusal_is_wholly_translated(pseudo, attempt):
    with pytest.raises(bonepile.BonepileError) as refused:
        attempt()
    with speaking(pseudo):
        assert untranslated(refused.value.message, NAMES) == []
