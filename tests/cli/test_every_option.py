import re
from contextlib import suppress

import pytest

import bonepile
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.saved_games import read_match
from bonepile.game.options import value_text
from bonepile.present.words import option_cards


def house_rules():
    """Each value of each option, on the first game that allows it. A quarter are quick."""
    found = {}
    for game in bonepile.GAMES:
        for card in option_cards(bonepile.rules(game)):
            values = [choice.value for choice in card.choices] or [card.most or card.least + 1]
            for value in values:
                with suppress(bonepile.RulesError):
                    if value != card.value and card.name not in ("rounds", "hand_size"):
                        bonepile.rules(game, **{card.name: value})
                        found.setdefault(f"{card.name}={value_text(value)}", game)
    return [
        pytest.param(game, rule, marks=[pytest.mark.full] * bool(at % 4))
        for at, (rule, game) in enumerate(found.items())
    ]


@pytest.mark.parametrize(("game", "rule"), house_rules())
def test_a_match_with_the_option_is_played_and_replayed(cli, tmp_path, game, rule):
    short = "rounds=1" if bonepile.rules(game).is_round_game else "target=2"
    options = ("--rule", "hand_size=3", "--rule", rule)
    options += () if rule.startswith("target") else ("--rule", short)
    record = tmp_path / "r.json"
    table = ("--against", "random", "--seed", 1, "--record", record)
    played = cli("play", game, *options, *table, typed="1\n" * 300)
    replayed = cli("replay", record)
    assert (played.status, replayed.status) == (0, 0)
    assert bonepile.Match.load(record).is_over
    assert max(map(len, replayed.out.splitlines())) <= 80


def test_a_bonus_is_told_with_the_move_that_earns_it(cli, tmp_path):
    hands = [["6-6", "6-1"], ["5-5", "4-4"], ["1-2", "3-3"], ["0-0", "5-4"]]
    rules = bonepile.rules("dominican", hand_size=2)
    match = bonepile.Match(rules, deal={"hands": hands})
    for move in ("6-6", "pass", "pass", "pass", "6-1"):
        match.play(move)
    match.save(tmp_path / "r.json")
    out = " ".join(cli("replay", tmp_path / "r.json").out.split())
    assert re.search(r" 2 Player 2 passed\. [^.]*pase de salida.* 3 Player 3", out)
    assert re.search(r" 5 Player 1 played 6-1[^─]*pase corrido", out)


@pytest.mark.parametrize("game", ["matador", "mexican-train"])
def test_a_tile_or_a_move_as_it_is_printed_can_be_typed_back(cli, data, game):
    out = cli("play", game, "--against", "heavy", "--seed", 3, typed="1\n").out
    match = read_match(data / "saved" / "1.json")
    view, last_turn = match.view(0), out.rpartition("\n Hand ")[2]
    assert bonepile.parse_tiles(last_turn.partition("\n\n")[0]) == view.hand
    entries = re.findall(r"^ +\d  (\S+) +(?:Lead )?([^;(\n]+)", last_turn, re.MULTILINE)
    assert len(entries) > 1
    menu = Menu(view)
    for short, in_words in entries:
        assert short in ("stop", "draw") or menu.entry_for(in_words)[1] == short
