import random

import pytest

import bonepile
from bonepile import BonepileError
from bonepile.coach.scorepad import Entry, score_pad
from tests.coach.hands import NAMES


def entry_for(rules, result, as_tiles):
    empty = [seat for seat, left in enumerate(result.tiles_left) if not left]
    left = [
        " ".join(map(str, tiles)) if as_tiles and tiles else str(pips)
        for tiles, pips in zip(result.tiles_left, result.pips, strict=True)
    ]
    return Entry(left, empty[0] if empty else None, [result.play_points[s[0]] for s in rules.sides])


@pytest.mark.parametrize("game", bonepile.GAMES)
@pytest.mark.parametrize("as_tiles", [True, False])
def test_the_pad_scores_a_match_as_the_engine_does(game, as_tiles):
    rules, rng = bonepile.rules(game), random.Random(as_tiles)
    match, names = bonepile.Match(rules, as_tiles + 1), NAMES[: rules.players]
    while not match.is_over:
        match.next_hand() if match.hand_over else match.play(rng.choice(match.legal_moves()))
    pad = score_pad(rules, names, [entry_for(rules, result, as_tiles) for result in match.results])
    totals = [tuple(result.scores[side[0]] for side in rules.sides) for result in match.results]
    assert [row.totals for row in pad.rows] == totals
    assert [name in pad.verdict for name in names] == [
        s in match.winners for s in range(len(names))
    ]


def test_a_correction_that_ends_the_match_sooner_leaves_later_entries_uncounted():
    entries = [Entry(["", "60+45"], out=0), Entry(["9", ""], out=1)]
    pad = score_pad(bonepile.rules("draw"), NAMES[:2], entries)
    assert [row.points for row in pad.rows] == [(105, 0)]
    assert pad.verdict.startswith("North wins the match with")
    assert pad.next_label is None


@pytest.mark.parametrize(
    ("game", "entry", "message"),
    [
        ("draw", Entry(["", ""], 0), "Hand 1: Give the pips or the tiles that East was left with"),
        ("draw", Entry(["5", "9"], 0), "went out has nothing"),
        ("draw", Entry(["6-4", "4-6"]), "6-4 is listed twice"),
        ("draw", Entry(["9-4", "3"]), "double-six"),
        ("draw", Entry(["169", "0"]), "the whole set counts 168"),
        ("draw", Entry(["1"]), "each of the 2 players"),
        ("draw", Entry(["1", "2"], None, [5, 0]), "Nothing is scored"),
        ("all-fives", Entry(["1", "2"], None, [7, 0]), "multiple of five"),
        ("all-fives", Entry(["1", "2"], None, [100, 100]), "two cannot"),
        ("chicken-foot", Entry(["9-9", "2"]), "engine"),
    ],
)
def test_an_entry_that_cannot_be_is_refused_with_its_cause(game, entry, message):
    with pytest.raises(BonepileError, match=message):
        score_pad(bonepile.rules(game, players=2), NAMES[:2], [entry])
