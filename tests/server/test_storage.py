"""Games outlast full disks, damage, idleness and restarts, on either database."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from bonepile.server.storage import opening, postgres, schema, sqlite
from bonepile.server.storage import tables as stored
from bonepile.server.storage.postgres import PostgresAddress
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
from tests.server.inside import on_both_databases, serving
from tests.server.process import PATIENCE

pytestmark = on_both_databases


@pytest.fixture
def directly(tmp_path, database):
    """A transaction of the test's own."""
    location = PostgresAddress(database) if database else tmp_path / "bonepile.db"
    return lambda: opening.transaction(location, writes=True)


@pytest.fixture
def locked(directly, database, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(postgres, "LOCK_SECONDS", 0.05)

    @contextmanager
    def lock():
        with directly() as connection:
            if database:
                connection.execute(text("LOCK tables, facts IN EXCLUSIVE MODE"))
            yield

    return lock


def test_two_servers_on_one_database_never_damage_a_table(serve):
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
def test_what_is_left_of_the_clock_survives_a_restart(
    serve, tmp_path, database, directly, is_killed
):
    with serving(tmp_path, database) as http:
        north, _ = dealt_pair(http, clock=600)
    with directly() as connection:
        countdown = json.loads(connection.scalar(text("SELECT countdown FROM tables")))
        # One of several servers leaves the clock to the others.
        assert (countdown["paused_at"] is None) == bool(database)
        stopped = time.time() - 5000
        clock = {
            "seconds": 600,
            "ends_at": stopped + 200,
            "paused_at": None if is_killed else stopped,
        }
        connection.execute(
            schema.tables.update().values(countdown=json.dumps(clock), updated=stopped)
        )
        connection.execute(
            schema.facts.update().filter_by(name="running").values(value=str(stopped))
        )
        connection.execute(schema.presence.update().values(last_seen=stopped))
    north.http = serve()
    state = north.state()
    assert (state["view"]["history"], state["clock"]["paused"]) == ([], False)
    assert 100 < state["clock"]["remaining"] <= 200


def test_a_locked_database_refuses_a_move_tells_nobody_and_leaves_the_game(serve, locked):
    http = serve()
    mover, other = mover_and_other(*dealt_pair(http))
    with other.live() as live:
        live.next()
        before = mover.state()
        order = {"version": before["version"], "move": before["view"]["legal_moves"][0]}
        with locked():
            assert refusal(mover.post("moves", **order)) == (503, "cannot-store")
            assert refusal(mover.post("moves", MINIMAL, **order)) == (503, "cannot-store")
            assert refusal(http.post("/api/tables")) == (503, "cannot-store")
            assert refusal(http.get("/healthz")) == (503, "cannot-store")
            assert mover.state() == before
        ok(http.get("/healthz"))
        ok(other.act("chat", text="Back again"))
        assert live.next()["version"] == before["version"]
        ok(mover.post("moves", **order))


@pytest.mark.parametrize("query", ["update", "revision_of"])
def test_a_statement_that_waits_for_the_disk_holds_up_only_its_caller(serve, monkeypatch, query):
    http = serve()
    mover, other = mover_and_other(*dealt_pair(http))
    has_begun, may_end, run = threading.Event(), threading.Event(), getattr(stored, query)

    def slowly(*arguments):
        has_begun.set()
        assert may_end.wait(2 * PATIENCE)
        return run(*arguments)

    with other.live() as live, ThreadPoolExecutor() as threads:
        version, state = live.next()["version"], mover.state()
        monkeypatch.setattr(stored, query, slowly)
        moving = threads.submit(mover.move, state)
        try:
            assert has_begun.wait(PATIENCE)
            live.socket.send("{}")
            assert live.next()["version"] == version
            ok(http.get("/healthz"))
            assert not moving.done()
        finally:
            may_end.set()
        assert moving.result()["version"] == live.next()["version"] == version + 1


def test_a_bot_plays_on_once_the_database_is_free_again(
    serve, tmp_path, database, locked, monkeypatch
):
    monkeypatch.setattr("bonepile.tables.due.OVERDUE_SECONDS", 0)
    with serving(tmp_path, database, pace=1000) as http:
        me = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])
    with locked():
        me.http = serve()
        eventually(lambda: me.http.get("/healthz").status_code == 503)
        assert len(me.state()["view"]["history"]) == 1
    assert len(me.on_turn()["view"]["history"]) == 2


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET options = '{' WHERE id = :id",
        "UPDATE tables SET scores = x'ff00' WHERE id = :id",
        "UPDATE tables SET scores = CAST(x'ff' AS TEXT) WHERE id = :id",
        "UPDATE tables SET game = 'chess' WHERE id = :id",
        "DELETE FROM seats WHERE number = 0 AND table_id = :id",
        "UPDATE hands SET moves = replace(moves, '[\"6-6\"]', '[\"5-5\"]') WHERE table_id = :id",
        "DELETE FROM hands WHERE table_id = :id",
    ],
)
def test_one_unreadable_table_does_not_stop_the_others(serve, tmp_path, database, directly, damage):
    if database:  # PostgreSQL takes no bytes for text.
        damage = re.sub(r"x'\w+'", "'?'", damage)
    with serving(tmp_path, database, pace=1000) as http:
        broken = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])
        sound = Caller.create(http, "human", "local", deals=[DEAL])
    with directly() as connection:
        connection.execute(text(damage), {"id": broken.id})
    broken.http = sound.http = http = serve()
    assert refusal(broken.get()) == (503, "unreadable-table")
    sound.move()
    ok(http.get("/healthz"))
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


@pytest.mark.parametrize("damage", ["UPDATE tables SET options = '{'", "DROP TABLE hands"])
def test_a_server_that_can_read_no_table_is_not_healthy(serve, directly, damage):
    http = serve()
    dealt_pair(http), dealt_pair(http)
    with directly() as connection:
        connection.execute(text(damage))
    assert refusal(http.get("/healthz")) == (503, "unreadable-table")
