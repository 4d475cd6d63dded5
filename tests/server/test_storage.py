"""Games outlast full disks, damage, idleness and upgrades."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bonepile
from bonepile.cli.main import run
from bonepile.server import database
from bonepile.server.refusal import ServerError
from tests.server.client import (
    DEAL,
    MINIMAL,
    Caller,
    dealt_pair,
    eventually,
    finish_hand,
    mover_and_other,
    ok,
    refusal,
)
from tests.server.inside import serving

RELEASED = sorted((Path(__file__).parent / "databases").glob("*.db"))


def other_connection(folder):
    return closing(sqlite3.connect(folder / "bonepile.db", isolation_level=None))


def test_each_commit_reaches_the_disk(tmp_path):
    with closing(database.open_database(tmp_path / "bonepile.db")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_locked_database_refuses_a_move_tells_nobody_and_leaves_the_game(
    serve, tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    http = serve()
    mover, other = mover_and_other(*dealt_pair(http))
    with other.live() as live:
        live.next()
        before = mover.state()
        order = {"version": before["version"], "move": before["view"]["legal_moves"][0]}
        with other_connection(tmp_path) as lock:
            lock.execute("BEGIN IMMEDIATE")
            assert refusal(mover.post("moves", **order)) == (503, "cannot-store")
            assert refusal(mover.post("moves", MINIMAL, **order)) == (503, "cannot-store")
            assert refusal(http.post("/api/tables")) == (503, "cannot-store")
            assert refusal(http.get("/healthz")) == (503, "cannot-store")
            assert mover.state() == before
        ok(http.get("/healthz"))
        ok(other.act("chat", text="Back again"))
        assert live.next()["version"] == before["version"]
        ok(mover.post("moves", **order))


def test_a_bot_plays_on_once_the_database_is_free_again(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr("bonepile.server.room._RETRY_SECONDS", 0.05)
    with serving(tmp_path, pace=1000) as http:
        me = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])
    with other_connection(tmp_path) as lock:
        lock.execute("BEGIN IMMEDIATE")
        me.http = serve()
        eventually(lambda: me.http.get("/healthz").status_code == 503)
        assert len(me.state()["view"]["history"]) == 1
    assert len(me.on_turn()["view"]["history"]) == 2


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET sheet = '{' WHERE id = ?",
        "UPDATE tables SET sheet = x'ff00' WHERE id = ?",
        "UPDATE tables SET sheet = replace(sheet, 'matador', 'chess') WHERE id = ?",
        "UPDATE hands SET hand = replace(hand, '[\"6-6\"]', '[\"5-5\"]') WHERE table_id = ?",
        "DELETE FROM hands WHERE table_id = ?",
    ],
)
def test_one_unreadable_table_does_not_stop_the_others(serve, tmp_path, damage):
    with serving(tmp_path, pace=1000) as http:
        broken = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])
        sound = Caller.create(http, "human", "local", deals=[DEAL])
    with other_connection(tmp_path) as connection:
        connection.execute(damage, (broken.id,))
    broken.http = sound.http = http = serve()
    assert refusal(broken.get()) == (503, "unreadable-table")
    sound.move()
    held = [{"id": me.id, "token": me.token} for me in (broken, sound)]
    assert ok(http.post("/api/summaries", json={"tables": held}))["tables"][0]["id"] == sound.id


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(serve):
    http = serve(idle_seconds=0.1)
    watched, _ = dealt_pair(http)
    with watched.live() as live:
        live.next()
        north, south = dealt_pair(http, game="mexican-train")
        mover_and_other(north, south)[0].move()
        ok(south.act("chat", text="Back soon"))
        before = north.state(layout="wide", words=True)
        eventually(lambda: list(http.lobby.rooms) == [watched.id])
    assert north.state(layout="wide", words=True) == before


def test_a_backup_of_a_live_database_can_be_served(http, tmp_path, capsys):
    north, south = dealt_pair(http)
    before = mover_and_other(north, south)[0].move()["version"]
    command = ["backup", str(tmp_path / "bonepile.db"), f"--data={http.lobby.settings.data}"]
    assert run(command) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["bonepile.db"]
    finish_hand(north, south)
    assert run(command) == 2
    assert "already exists" in capsys.readouterr().err
    with serving(tmp_path) as north.http:
        assert north.state()["version"] == before


def test_a_backup_needs_a_database_and_somewhere_to_go(http, tmp_path, capsys):
    assert run(["backup", str(tmp_path), f"--data={tmp_path}"]) == 2
    assert "no Bonepile database" in capsys.readouterr().err
    assert run(["backup", str(tmp_path / "no" / "x"), f"--data={http.lobby.settings.data}"]) == 2
    assert "Cannot write" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ([*database.MIGRATIONS[0], "PRAGMA user_version = 999"], "newer release"),
        (["CREATE TABLE recipes (name)"], "not a Bonepile database"),
        ([], "not a database"),
    ],
)
def test_a_database_that_is_not_for_this_release_is_refused_untouched(
    tmp_path, capsys, statements, message
):
    with other_connection(tmp_path) as connection:
        for statement in statements:
            connection.execute(statement)
    path = tmp_path / "bonepile.db"
    before = path.read_bytes() or b"a letter" * 100
    path.write_bytes(before)
    assert run(["serve", "--port=0", "--no-browser", f"--data={tmp_path}"]) == 2
    assert message in capsys.readouterr().err
    assert path.read_bytes() == before


def test_a_migration_is_applied_once_and_whole_or_not_at_all(tmp_path, monkeypatch):
    path, earlier = tmp_path / "bonepile.db", database.MIGRATIONS
    database.open_database(path).close()
    monkeypatch.setattr(database, "MIGRATIONS", (*earlier, ("CREATE TABLE later (x)", "nonsense")))
    with pytest.raises(ServerError, match="nonsense"):
        database.open_database(path)
    monkeypatch.setattr(database, "MIGRATIONS", (*earlier, ("CREATE TABLE later (x)",)))
    database.open_database(path).close()
    with closing(database.open_database(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (len(earlier) + 1,)


def test_there_is_a_saved_database_of_the_present_format():
    assert f"format-{len(database.MIGRATIONS)}.db" in [path.name for path in RELEASED]


@pytest.mark.parametrize("saved", RELEASED, ids=lambda path: path.stem)
def test_the_games_of_every_release_open_and_play_on(serve, tmp_path, saved):
    shutil.copy(saved, tmp_path / "bonepile.db")
    http = serve()
    tables = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    assert {table["game"] for table in tables} == set(bonepile.GAMES)
    for table in tables:
        players = [Caller(http, table["id"], token) for token in table["tokens"]]
        state = players[0].state()
        assert {key: state[key] for key in table["state"]} == table["state"]
        assert {key: state["view"][key] for key in table["view"]} == table["view"]
        if state["phase"] == "between":
            for player in players:
                player.ready()
            assert players[0].state()["view"]["hand_number"] == state["next_hand"]
        elif state["phase"] == "playing":
            assert next(one for one in players if one.state()["view"]["legal_moves"]).move()
