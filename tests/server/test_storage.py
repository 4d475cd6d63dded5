"""Games outlast full disks, damage, idleness and upgrades."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bonepile.cli.main import run
from bonepile.server.storage import opening, schema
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
from tests.server.save_database import CHAT

RELEASED = sorted((Path(__file__).parent / "databases").glob("*.db"))


def other_connection(folder):
    return closing(sqlite3.connect(folder / "bonepile.db", isolation_level=None))


def test_each_commit_reaches_the_disk(tmp_path):
    engine = opening.open_database(tmp_path / "bonepile.db")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()


def test_two_servers_on_one_file_never_damage_a_table(serve):
    first, second = serve(), serve()
    mover, other = mover_and_other(*dealt_pair(first))
    elsewhere = Caller(second, mover.id, mover.token)
    state = elsewhere.state()
    order = {"version": state["version"], "move": state["view"]["legal_moves"][0]}
    with elsewhere.live() as live:
        live.next()
        ok(mover.post("moves", **order))
        live.socket.send(json.dumps(order))
        assert live.when(lambda heard: "code" in heard)["code"] == "stale"
    ok(elsewhere.act("chat", text="Hello"))
    assert finish_hand(elsewhere, other)["chat"][0]["text"] == "Hello"
    assert len(ok(Caller(serve(), mover.id).get("record"))["hands"]) == 1


@pytest.mark.parametrize("is_killed", [False, True])
def test_what_is_left_of_the_clock_survives_a_restart(serve, tmp_path, is_killed):
    with serving(tmp_path) as http:
        north, _ = dealt_pair(http, clock=600)
    with other_connection(tmp_path) as connection:
        ((stored,),) = connection.execute("SELECT countdown FROM tables")
        stopped = json.loads(stored)["paused_at"] - 5000
        clock = {
            "seconds": 600,
            "ends_at": stopped + 200,
            "paused_at": None if is_killed else stopped,
        }
        connection.execute("UPDATE tables SET countdown = ?", [json.dumps(clock)])
        connection.execute("UPDATE presence SET last_seen = ?", [stopped])
    north.http = serve()
    state = north.state()
    assert (state["view"]["history"], state["clock"]["paused"]) == ([], False)
    assert 100 < state["clock"]["remaining"] <= 200


def test_a_locked_database_refuses_a_move_tells_nobody_and_leaves_the_game(
    serve, tmp_path, monkeypatch
):
    monkeypatch.setattr(opening, "BUSY_SECONDS", 0.05)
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
    monkeypatch.setattr(opening, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr("bonepile.tables.due.OVERDUE_SECONDS", 0)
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
        "UPDATE tables SET options = '{' WHERE id = ?",
        "UPDATE tables SET scores = x'ff00' WHERE id = ?",
        "UPDATE tables SET scores = CAST(x'ff' AS TEXT) WHERE id = ?",
        "UPDATE tables SET game = 'chess' WHERE id = ?",
        "DELETE FROM seats WHERE number = 0 AND table_id = ?",
        "UPDATE hands SET moves = replace(moves, '[\"6-6\"]', '[\"5-5\"]') WHERE table_id = ?",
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
        eventually(lambda: list(http.registry.rooms) == [watched.id])
    assert north.state(layout="wide", words=True) == before


def test_a_backup_of_a_live_database_can_be_served(http, tmp_path, capsys):
    north, south = dealt_pair(http)
    before = mover_and_other(north, south)[0].move()["version"]
    command = ["backup", str(tmp_path / "bonepile.db"), f"--data={http.registry.settings.data}"]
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
    assert run(["backup", str(tmp_path / "no" / "x"), f"--data={http.registry.settings.data}"]) == 2
    assert "Cannot write" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (
            [
                f"PRAGMA application_id = {opening.APPLICATION_ID}",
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
    with other_connection(tmp_path) as connection:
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

    def contents(file):
        with closing(sqlite3.connect(file)) as connection:
            return list(connection.iterdump())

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
