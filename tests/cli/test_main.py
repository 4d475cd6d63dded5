import json
import os
import subprocess
import sys

import pytest

import bonepile
from bonepile.cli import main
from tests.cli.terminals import COMMAND, PATIENCE, finished


def test_version_names_the_release(cli):
    assert cli("--version").out.startswith(f"bonepile {bonepile.__version__} (")


def test_help_lists_every_command_and_each_has_its_own(cli):
    status, out, _ = cli("--help")
    assert status == 0
    for name in main.COMMANDS:
        assert f"\n  {name} " in out
        assert cli(name, "-h").out.startswith(f"Usage: bonepile {name} ")
        assert cli("help", name) == cli(name, "-h")
    assert "...\n" not in out.partition("Commands:")[2]
    assert cli("help").out == out


def test_plain_bonepile_serves(cli, monkeypatch):
    served = []
    monkeypatch.setattr("bonepile.cli.serve.serve", lambda: served.append(True))
    assert cli().status == 0
    assert served


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shuffle", "no command 'shuffle'"),
        ("--port many", "a whole number, not 'many'. See 'bonepile serve --help'"),
        ("seat abc first", "a whole number, not 'first'"),
        ("play --colour", "no option --colour"),
        ("play --seed", "--seed lacks its value"),
        ("rules draw block", "'block' is one argument too many"),
        ("rules --language tlh", "no language 'tlh'"),
        ("play --at 3", "--at goes only with --from"),
        ("play --against nowhere:Bot", "No module named 'nowhere'"),
        ("play chess", "no game called 'chess'"),
        ("play --players many", "'many'"),
        ("play --players 5", "players must be 2 to 4"),
        ("play --players 3 --rule players=4", "disagree"),
        ("play --rule target", "name=value"),
        ("play --rule rounds=3", "an option of other games"),
        ("play --against nobody", "no bot called 'nobody'"),
        ("play --seat person", "A seat is 'human' or a bot"),
        ("play --players 2 --seat human --seat heavy --seat heavy", "3 seats named"),
        ("play --name North --name South", "1 human seat"),
        (f"play --name {'N' * 25}", "1 to 24 characters"),
        ("play --pace nan", "0 to 60 seconds"),
        ("play --resume", "no saved game"),
        ("play --resume 7", "no saved game 7"),
        ("play --resume --seed 0", "--resume cannot be used with --seed"),
        ("play --bot heavy", "only with --join"),
        ("play --join nowhere", "not a table's link"),
        ("play draw --join http://127.0.0.1/t/abc", "--join cannot be used with GAME"),
        ("play --record no/such/folder/game.json", "a folder that exists"),
        (f"play --record {'r' * 300}/game.json", "rrr"),
        ("rules --players 3", "need a game"),
        ("replay", "FILE is missing"),
        ("replay no-such-file.json", "Cannot read no-such-file.json"),
        ("bench --seconds -1", "0 to 60 seconds"),
    ],
)
def test_bad_input_is_one_line_on_standard_error_and_status_2(cli, data, line, cause):
    status, out, err = cli(*line.split())
    assert (status, out) == (2, "")
    assert cause in err
    assert err.count("\n") == 1
    assert not data.exists()


def test_an_error_never_repeats_an_escape_sequence(cli):
    assert "\x1b" not in cli("replay", "\x1b[2Jgone.json").err


def test_an_interpreted_engine_is_mentioned_once_and_leaves_json_clean(cli, monkeypatch):
    monkeypatch.setattr("bonepile.COMPILED", False)
    _, out, err = cli("rules", "--json")
    assert err.count("running interpreted") == 1
    assert json.loads(out)


@pytest.mark.parametrize(
    "args", [["rules", "--json"], ["rules", "draw"], ["play", "--seat", "heavy"], ["--help"]]
)
def test_a_closed_pipe_ends_the_command_quietly(args):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, *args], stdout=writer, stderr=subprocess.PIPE, timeout=PATIENCE, check=False
    )
    os.close(writer)
    assert done.returncode == 1
    assert b"Error" not in done.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_unicode_gets_ascii_and_survives_stray_bytes(encoding):
    done = finished(
        *("play", "chicken-foot", "--against", "heavy", "--seed", 1, "--name", "北"),
        typed=b"\xff\x81\n" + b"1\n" * 8,
        PYTHONIOENCODING=encoding,
    )
    assert done.returncode == 0
    assert b"Cannot read" in done.stdout
    last_table = done.stdout.rpartition(b"-- Chicken Foot")[2]
    assert b"[9|9] + [9|" in last_table
    assert last_table.isascii()
    assert b"?" not in last_table


def test_help_loads_neither_the_server_nor_the_drawing():
    script = (
        "import sys; from bonepile.cli.main import run; run(['--help']); "
        "sys.exit(sorted({'fastapi', 'rich', 'uvicorn', 'websockets'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
