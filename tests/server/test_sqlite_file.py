"""The SQLite file: upgrades, backups, and files that must not be taken for a sound database."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bonepile.cli.main import run
from bonepile.server import folder
from bonepile.server.storage import opening, schema, sqlite
from tests.server.client import Caller, Player, dealt_pair, finish_hand, mover_and_other
from tests.server.inside import serving
from tests.server.save_database import CHAT

RELEASED = sorted((Path(__file__).parent / "databases").glob("*.db"))
FORMAT_1 = Path(__file__).parent / "databases" / "format-1.db"
KILLED_AT_A_STATEMENT = """
import itertools, os, pathlib, sys
from sqlalchemy import Engine, event
from bonepile.server.storage.opening import open_database

count = itertools.count(1)

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    # A small cache makes SQLite write the unfinished upgrade to the disk.
    cursor.connection.execute("PRAGMA cache_size = 1")
    if statement.lstrip().startswith(sys.argv[2]) and next(count) == int(sys.argv[3]):
        os._exit(9)

open_database(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def command(capsys, monkeypatch):
    monkeypatch.setattr("bonepile.server.launch._Server.run", lambda *_: pytest.fail("It started."))
    return lambda *args: (run(list(map(str, args))), "".join(capsys.readouterr()))


def start(command, data):
    return command("serve", "--port=0", "--no-browser", "--data", data)


def contents(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def crashed(tmp_path, command):
    """A folder as a killed server leaves it, a backup made earlier, and a seat as it was then."""
    data, backup = tmp_path / "crashed", tmp_path / "backup.db"
    with serving(tmp_path / "live") as http:
        north, south = dealt_pair(http)
        mover_and_other(north, south)[0].move()
        assert command("backup", backup, "--data", tmp_path / "live")[0] == 0
        before = north.state()["view"]
        finish_hand(north, south)
        shutil.copytree(tmp_path / "live", data)
    return data, backup, north, before


def test_a_backup_is_restored_over_a_stale_log_and_what_it_replaces_is_kept(crashed, command):
    data, backup, north, before = crashed
    status, said = command("restore", backup, "--data", data)
    assert (status, "Restored 1 table to" in said) == (0, True)
    with serving(data) as north.http:
        assert north.state()["view"] == before
    (kept,) = data.glob("replaced-*")
    with serving(kept) as north.http:
        assert north.state()["view"]["hand_over"]


def test_a_backup_copied_beside_a_stale_log_is_refused_with_the_command_that_mends_it(
    crashed, command
):
    data, backup, north, before = crashed
    path = shutil.copy(backup, data / "bonepile.db")
    status, said = start(command, data)
    assert (status, said.endswith(f"bonepile restore {path}\n")) == (2, True)
    assert path.read_bytes() == backup.read_bytes()
    assert command("restore", path, "--data", data)[0] == 0
    with serving(data) as north.http:
        assert north.state()["view"] == before


def test_a_log_beside_another_database_is_refused(crashed, command, tmp_path):
    sqlite.set_journal(other := shutil.copy(FORMAT_1, tmp_path / "other.db"), "WAL")
    shutil.copy(other, crashed[0] / "bonepile.db")
    assert "does not belong with" in start(command, crashed[0])[1]


def test_a_database_that_is_empty_or_has_left_its_log_behind_is_not_started_anew(crashed, command):
    data = crashed[0]
    (data / "bonepile.db").unlink()
    assert "is missing, but its log" in start(command, data)[1]
    (data / "bonepile.db").touch()
    assert "is empty" in start(command, data)[1]
    assert (data / "bonepile.db-wal").stat().st_size


def test_a_damaged_database_is_neither_backed_up_nor_restored(tmp_path, command):
    damaged = bytearray(FORMAT_1.read_bytes())
    damaged[-8192:-4096] = bytes(4096)
    (tmp_path / "bonepile.db").write_bytes(damaged)
    status, said = command("backup", tmp_path / "copy.db", "--data", tmp_path)
    assert (status, "is damaged" in said) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["bonepile.db"]
    (sound := tmp_path / "sound").mkdir()
    path = shutil.copy(FORMAT_1, sound / "bonepile.db")
    for file in (tmp_path / "bonepile.db", __file__, tmp_path / "missing.db"):
        assert command("restore", file, "--data", sound)[0] == 2
    assert path.read_bytes() == FORMAT_1.read_bytes()


def test_a_backup_with_a_game_that_does_not_replay_is_made_but_fails(tmp_path, command):
    with closing(sqlite3.connect(shutil.copy(FORMAT_1, tmp_path / "bonepile.db"))) as file, file:
        file.execute("DELETE FROM hands WHERE table_id = 'sffkhvtt'")
    status, said = command("backup", tmp_path / "copy.db", "--data", tmp_path)
    assert (status, "SFFK-HVTT" in said) == (1, True)
    assert contents(tmp_path / "copy.db") == contents(tmp_path / "bonepile.db")


def test_a_backup_needs_a_database_and_a_new_file(tmp_path, command):
    assert "no Bonepile database" in command("backup", tmp_path, "--data", tmp_path)[1]
    path = shutil.copy(FORMAT_1, tmp_path / "bonepile.db")
    assert "Cannot write" in command("backup", tmp_path / "no" / "x", "--data", tmp_path)[1]
    assert "already exists" in command("backup", path, "--data", tmp_path)[1]
    assert list(tmp_path.iterdir()) == [path]


def test_nothing_is_restored_under_a_running_server(tmp_path, command):
    with folder.lock(tmp_path):
        assert "Stop it first" in command("restore", FORMAT_1, "--data", tmp_path)[1]


def test_no_upgrade_begins_under_a_server_of_an_earlier_release(tmp_path, command, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(shutil.copy(FORMAT_1, tmp_path / "bonepile.db"))) as earlier:
        earlier.execute("PRAGMA journal_mode = WAL")
        earlier.execute("SELECT * FROM tables").fetchall()
        assert "Stop any server" in start(command, tmp_path)[1]
    assert contents(tmp_path / "bonepile.db") == contents(FORMAT_1)


def test_a_checkpoint_puts_every_game_in_the_main_file(serve, tmp_path):
    me = Caller.create(serve(), "human", "human")
    sqlite.checkpoint(me.http.registry.database.engine)
    assert me.id in "".join(contents(shutil.copy(tmp_path / "bonepile.db", tmp_path / "copy.db")))


@pytest.mark.parametrize(
    ("statement", "number"),
    [
        ("DROP TABLE", 2),
        *(
            pytest.param(*moment, marks=pytest.mark.full)
            for moment in [
                ("ALTER", 1),
                ("CREATE", 5),
                ("INSERT", 40),
                ("PRAGMA user_version =", 1),
            ]
        ),
    ],
)
def test_a_kill_in_mid_upgrade_loses_nothing(tmp_path, statement, number):
    path, whole = (shutil.copy(FORMAT_1, tmp_path / name) for name in ("cut.db", "whole.db"))
    dying = [sys.executable, "-c", KILLED_AT_A_STATEMENT, path, statement, str(number)]
    assert subprocess.run(dying, check=False).returncode == 9
    assert contents(tmp_path / "cut.format-1.db") == contents(FORMAT_1)
    for file in (path, whole):
        opening.open_database(file).dispose()
    after, expected = ([line for line in contents(f) if "facts" not in line] for f in (path, whole))
    assert sorted(after) == sorted(expected)


def test_each_commit_reaches_the_disk(tmp_path):
    engine = opening.open_database(tmp_path / "bonepile.db")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (
            [
                f"PRAGMA application_id = {sqlite.APPLICATION_ID}",
                "PRAGMA user_version = 999",
                "CREATE TABLE later (x)",
            ],
            "newer release",
        ),
        (["CREATE TABLE recipes (name)"], "not a Bonepile database"),
        ([], "not a database"),
    ],
)
def test_a_database_that_is_not_for_this_release_is_refused_untouched(
    tmp_path, capsys, statements, message
):
    with closing(sqlite3.connect(tmp_path / "bonepile.db")) as connection:
        for statement in statements:
            connection.execute(statement)
    path = tmp_path / "bonepile.db"
    before = path.read_bytes() or b"a letter" * 100
    path.write_bytes(before)
    assert run(["serve", "--port=0", "--no-browser", f"--data={tmp_path}"]) == 2
    assert message in capsys.readouterr().err
    assert path.read_bytes() == before


def test_an_upgrade_keeps_a_copy_and_is_whole_or_not_at_all(tmp_path, monkeypatch):
    path = Path(shutil.copy(RELEASED[0], tmp_path / "bonepile.db"))

    with monkeypatch.context() as patch:
        patch.setattr("alembic.op.drop_table", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            opening.open_database(path)
    assert contents(path) == contents(RELEASED[0])
    engine = opening.open_database(path)
    assert contents(tmp_path / "bonepile.format-1.db") == contents(RELEASED[0])
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_there_is_a_saved_database_of_the_present_format():
    assert f"format-{schema.FORMAT}.db" in [path.name for path in RELEASED]


@pytest.mark.parametrize("saved", RELEASED, ids=lambda path: path.stem)
def test_the_games_of_every_release_open_and_play_on(serve, tmp_path, saved):
    shutil.copy(saved, tmp_path / "bonepile.db")
    http = serve()
    tables = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    assert len({table["game"] for table in tables}) >= 11
    for table in tables:
        players = [Caller(http, table["id"], token) for token in table["tokens"]]
        state = players[0].state()
        state["chat"] = [{key: line[key] for key in CHAT} for line in state["chat"]]
        assert {key: state[key] for key in table["state"]} == table["state"]
        assert {key: state["view"][key] for key in table["view"]} == table["view"]
        if state["phase"] == "between":
            for player in players:
                player.ready()
            assert players[0].state()["view"]["hand_number"] == state["next_hand"]
        elif state["phase"] == "playing":
            assert next(one for one in players if one.state()["view"]["legal_moves"]).move()


def test_a_finished_pass_and_play_game_of_format_1_is_among_its_adopters_games(serve, tmp_path):
    *_, shared = json.loads(FORMAT_1.with_suffix(".json").read_text(encoding="utf-8"))
    ended = "'$.ended_early', json('true'), '$.standing.phase', 'over', '$.standing.turn', NULL"
    with closing(sqlite3.connect(shutil.copy(FORMAT_1, tmp_path / "bonepile.db"))) as old, old:
        old.execute(f"UPDATE tables SET sheet = json_set(sheet, {ended}) WHERE id = :id", shared)
    player = Player.create(serve())
    held = {"id": shared["id"], "token": shared["tokens"][0]}
    player.request("POST", "/api/me/tables", tables=[held])
    assert [(one["id"], one["outcome"]) for one in player.tables()["tables"]] == [
        (held["id"], None)
    ]
