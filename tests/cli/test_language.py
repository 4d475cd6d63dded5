import re
from dataclasses import fields

import pytest

import bonepile
from bonepile.bots import BOTS
from bonepile.cli import main
from bonepile.game.options import CHOICES
from bonepile.present.words import GAME_CARDS
from bonepile.server.settings import Limits
from tests.client.hosts import Host
from tests.pseudo import disguised, untranslated
from tests.server.process import ServerProcess
from tests.tools import ROOT

RECORDS = ROOT / "tests/data/records"
FILES = {"RECORD": RECORDS / "all-fives.json", "RECORD2": RECORDS / "matador.json"}
CODES = [
    *main.COMMANDS,
    *BOTS,
    *map(str.capitalize, BOTS),
    *(name for card in GAME_CARDS.values() for name in (card.name, *card.aliases)),
    *(name for game in bonepile.GAMES for name in bonepile.rules(game).options),
    *(str(value).lower() for values in CHOICES.values() for value in values),
    *("bonepile", "draw", "pass", "stop", "mex", "true", "false", "none", "North", "Player"),
    *(limit.name for limit in fields(Limits)),
]
QUICK = ("matador", "dominican", "five-up", "mexican-train", "chicken-foot")
QUESTIONS = "help\ntable\nends\nhand\ncounts\nlast\nmoves\nscores\nrules\nundo\n99\n\n"


def in_english(outcome):
    """Less what was typed, paths, options and the capitals that stand for their values."""
    text = outcome.out + outcome.err
    return untranslated(re.sub(r"(?m)^> .*|\S*/\S*|--[a-z-]+|\b[A-Z_]{2,}\b", " ", text), CODES)


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=[pytest.mark.full] * (game not in QUICK)) for game in bonepile.GAMES],
)
def test_a_hand_of_each_game_is_played_with_no_english(cli, pseudo, game):
    short = ("--rule", "rounds=1" if bonepile.rules(game).is_round_game else "target=1")
    short += ("--rule", "hand_size=3", "--against", "heavy", "--seed", 2)
    played = cli("play", game, *short, "--language", pseudo, typed=QUESTIONS + "1\n" * 300)
    assert disguised("The record is in") in played.out
    assert in_english(played) == []
    assert in_english(cli("rules", game, "--language", pseudo)) == []


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} --help" for name in main.COMMANDS),
        *("--help", "backup", "restore x", "copy", "seat", "remove x", "serve --limit x=1"),
        *("rules", "replay RECORD", "replay RECORD --move 2", "verify RECORD", "play --saved"),
        "review RECORD --hand 1 --all --playouts 10",
        "review RECORD RECORD2 --hand 1 --playouts 10",
        *("me", "puzzle 1", "puzzle --drills"),
        "advise --record RECORD --at 3 --playouts 10",
        "advise mexican-train --rule hand_size=2 --hand 12-1,1-4 --playouts 10 --follow",
        *("play --seed", "play --seed x", "play --sead", "play --at 1", "replay", "rules a b"),
        *("play --resume", "play --join x", "advise", "replay RECORD --hand 99", "x"),
    ],
)
def test_commands_with_their_help_and_errors_have_no_english(cli, pseudo, line):
    args = [FILES.get(arg, arg) for arg in line.split()]
    outcome = cli(*args, f"--language={pseudo}", typed="help\ntracker\n1\n")
    assert outcome.out or outcome.err
    assert in_english(outcome) == []


def test_the_option_comes_before_the_locale(cli, pseudo, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", f"{pseudo}_001.UTF-8")
    assert cli("play", "--saved").out == disguised("There is no saved game.\n")
    assert cli("--language", "en", "play", "--saved").out == "There is no saved game.\n"


def test_a_command_is_typed_in_the_players_language_or_in_english(cli, pseudo):
    typed = f"{disguised('counts').upper()}\ncounts\n"
    out = cli("play", "--against", "heavy", "--language", pseudo, typed=typed).out
    assert " ".join(out.split()).count(disguised("The boneyard has")) == 2


def test_the_score_pad_has_no_english(cli, pseudo):
    typed = disguised("help\nx\n0\n5\n6\n20\n1\n1\n1\n2\n0\ncorrect 9\nundo\n")
    outcome = cli("score", "dominican", "--language", pseudo, typed=typed)
    assert disguised("is removed") in outcome.out
    assert in_english(outcome) == []


def test_an_online_table_has_no_english(cli, pseudo, tmp_path):
    typed = "help\nbot\nreturn\nsay 1\nhint\n1\nundo\n1\nresign\n"
    with ServerProcess(tmp_path / "server") as server:
        link = Host(server, others=("heavy",), clock=600).seat_link()
        outcome = cli("play", "--join", link, "--language", pseudo, typed=typed)
    assert disguised("You resigned.") in outcome.out
    assert in_english(outcome) == ["minutoj"]  # Babel's own word, in the borrowed language.
