import json
import re

import pytest

import bonepile
from tests.pseudo import disguised


def test_with_no_game_every_game_is_listed(cli):
    listed = re.findall(r"^  (\S+)", cli("rules").out, re.MULTILINE)
    assert sorted(listed) == sorted(bonepile.GAMES)
    assert [card["name"] for card in json.loads(cli("rules", "--json").out)] == [*bonepile.GAMES]


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_game_is_explained_with_all_its_options_in_80_columns(cli, game):
    out = cli("rules", game).out
    assert all(f"\n  {option} " in out for option in bonepile.rules(game).options)
    assert max(map(len, out.splitlines())) <= 80


def test_house_rules_change_the_words_and_the_json(cli):
    args = ("rules", "Russian Dominoes", "--players", 3, "--rule", "max_pip=12")
    assert "add up to thirteen" in cli(*args).out
    described = json.loads(cli(*args, "--json").out)
    assert described["rules"] == bonepile.rules("matador", players=3, max_pip=12).options
    assert described["sections"][1]["paragraphs"][0].startswith("The 3 players")


def test_a_game_can_be_named_by_its_title_in_the_readers_language(cli, pseudo):
    described = json.loads(cli("rules", disguised("Chicken Foot"), "--json").out)
    assert described["game"] == "chicken-foot"
