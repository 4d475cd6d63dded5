"""Fair deals, and `bonepile verify`."""

import json
import re
from collections import Counter

import pytest

import bonepile
from bonepile.cli.main import run
from bonepile.game.fairness import fair_deal
from tests.server.client import dealt_pair, finish_hand, ok
from tests.tools import ROOT

RULES = bonepile.rules("matador")


def test_the_documented_method_gives_the_servers_deal():
    page = (ROOT / "docs" / "fair-deals.md").read_text(encoding="utf-8")
    documented = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], documented)
    deal = fair_deal(RULES, 0, documented["secret"], documented["entropy"])
    written = deal.to_dict(RULES)
    assert [*written["hands"][0], *written["hands"][1], *written["boneyard"]] == documented["tiles"]
    assert deal.fairness.commitment == documented["digest"](documented["secret"])


def test_the_secret_and_each_seats_text_all_change_the_deal():
    inputs = [
        ("s", ["a", "b"]),
        ("t", ["a", "b"]),
        ("s", ["b", "a"]),
        ("s", ["a\nb", ""]),
        ("s", ["ab", ""]),
    ]
    assert len({fair_deal(RULES, 0, *given).tiles for given in inputs}) == len(inputs)


def test_with_a_fixed_secret_one_players_text_puts_any_tile_anywhere_equally_often():
    deals = 5600
    places = Counter(
        place
        for n in range(deals)
        for place in enumerate(fair_deal(RULES, 0, "s", [str(n), ""]).tiles)
    )
    expected = deals / 28
    chi_square = sum((count - expected) ** 2 / expected for count in places.values())
    assert len(places) == 28 * 28
    assert abs(chi_square - 28 * 27) < 4 * 40  # Its mean, within four standard deviations.


@pytest.fixture(scope="module")
def served(http):
    north, south = dealt_pair(http, game="chicken-foot", rules={"max_pip": 6, "rounds": 2})
    finish_hand(north, south)
    north.ready("\U0001f063"), south.ready("")
    finish_hand(north, south)
    return north.get("record").text


@pytest.fixture
def verify(tmp_path, capsys):
    def command(record):
        (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
        status = run(["verify", str(tmp_path / "game.json"), "--json"])
        verdicts = [hand["verdict"] for hand in json.loads(capsys.readouterr().out)["hands"]]
        assert run(["verify", str(tmp_path / "game.json")]) == status
        assert f"{verdicts.count('fair')} of " in capsys.readouterr().out
        return status, verdicts

    return command


def test_a_served_game_verifies_even_with_its_hands_sorted(served, verify):
    record = json.loads(served)
    assert len({hand["fairness"]["secret"] for hand in record["hands"]}) == 2
    record["hands"][0]["deal"]["hands"][0].sort()
    assert verify(record) == (0, ["fair", "fair"])


@pytest.mark.parametrize(
    "tamper",
    [
        lambda hand: hand["fairness"].update(secret="0" * 64),
        lambda hand: hand["fairness"].update(commitment="0" * 64),
        lambda hand: hand["fairness"]["entropy"].reverse(),
        lambda hand: hand["deal"]["boneyard"].reverse(),
        lambda hand: hand["deal"]["hands"].reverse(),
        lambda hand: hand["deal"].update(starter=1 - hand["deal"]["starter"]),
    ],
)
def test_a_deal_that_was_tampered_with_fails(served, verify, tamper):
    record = json.loads(served)
    record["hands"][1]["moves"] = []
    tamper(record["hands"][1])
    assert verify(record) == (1, ["fair", "failed"])


def test_a_deal_with_no_commitment_is_not_called_fair(verify):
    assert verify(bonepile.Match(RULES, seed=1).to_record()) == (1, ["unchecked"])


def test_a_player_cannot_change_their_text_once_it_is_sent(http):
    north, south = dealt_pair(http, rules={"target": 1000})
    finish_hand(north, south)
    north.ready("first"), north.ready("second"), south.ready("")
    finish_hand(north, south)
    assert ok(north.get("record"))["hands"][1]["fairness"]["entropy"] == ["first", ""]
