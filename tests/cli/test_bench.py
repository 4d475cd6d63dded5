import json
import subprocess
import sys
from dataclasses import replace

import bonepile
from bonepile.engine.presets import PRESETS
from bonepile.game.options import CHOICES
from bonepile.game.signature import SIGNED, signature

# Change this only in a commit that means to change how a game is dealt, played or scored.
SIGNATURE = "02956ac1c0e363e1"


def test_the_signature_is_pinned(cli):
    assert cli("bench", "--seconds", 0).out.endswith(f"Signature: {SIGNATURE}\n")


def test_the_interpreted_engine_gives_the_same_signature(pytestconfig):
    script = (
        "import sys; from tests.conftest import SourceFinder;"
        "sys.meta_path.insert(0, SourceFinder); from bonepile.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "bench", "--seconds", "0", "--json"],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        check=True,
    )
    report = json.loads(done.stdout)
    assert (report["compiled"], report["signature"]) == (False, SIGNATURE)
    assert done.stderr.count(b"running interpreted") == 1


def test_the_signature_covers_every_value_of_every_choice():
    signed = [bonepile.rules(game, **options).options for game, options in SIGNED]
    for name, values in CHOICES.items():
        assert {options[name] for options in signed if name in options} == set(values)


def test_a_small_change_of_scoring_changes_the_signature(monkeypatch):
    cheaper_blank = replace(PRESETS["chicken-foot"], double_blank=49)
    monkeypatch.setitem(PRESETS, "chicken-foot", cheaper_blank)
    assert signature.__wrapped__() != SIGNATURE


def test_the_first_eleven_games_play_as_they_did_in_the_first_release():
    assert signature(20) == "adcead01aade05ba"


def test_every_game_is_timed(cli):
    games = json.loads(cli("bench", "--seconds", 0.001, "--json").out)["games"]
    assert [game["game"] for game in games] == list(bonepile.GAMES)
    assert all(game["moves_per_second"] > game["hands_per_second"] for game in games)
