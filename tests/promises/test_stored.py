"""Seeds and records are for ever. If a test here fails, mend the code and leave the data."""

import hashlib
import json
from pathlib import Path

import pytest

import bonepile

RECORDS = Path(__file__).parents[1] / "data" / "records"


def deals(rules, seed, count):
    match = bonepile.Match(rules, seed=seed)
    while match.hand_number < count - 1:
        if match.hand_over:
            match.next_hand()
        else:
            match.play(min(match.legal_moves(), key=str))
    return [hand["deal"] for hand in match.to_record()["hands"]]


def test_seed_seven_deals_these_tiles():
    [deal] = deals(bonepile.rules("matador"), 7, 1)
    assert [" ".join(hand) for hand in deal["hands"]] == [
        "4-0 4-4 1-0 6-3 2-0 2-1 5-3",
        "5-5 5-4 4-3 4-1 2-2 6-1 5-1",
    ]


@pytest.mark.parametrize(
    ("game", "options", "seed", "digest"),
    [
        ("draw", {"target": 1000}, 0, "891b50c63f46a8f7"),
        ("matador-nine", {"target": 1000, "players": 5}, -1, "4d605d96a83b0172"),
        ("mexican-train", {}, 7, "6122bbd752305f16"),
        ("chicken-foot", {"max_pip": 15, "players": 8}, 2**70, "6a882fce320d4b82"),
    ],
)
def test_a_seed_gives_the_same_three_deals_in_every_release(game, options, seed, digest):
    text = json.dumps(deals(bonepile.rules(game, **options), seed, 3), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_record_of_every_game_still_opens_with_its_outcome(game):
    path = RECORDS / f"{game}.json"
    stored = json.loads(path.read_text(encoding="utf-8"))
    match = bonepile.Match.load(path)
    assert {"scores": list(match.scores), "winners": list(match.winners)} == stored["outcome"]
    assert match.to_record()["hands"] == stored["hands"]
    assert stored["rules"].items() <= match.rules.options.items()
