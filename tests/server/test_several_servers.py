"""Two servers on one real PostgreSQL."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from bonepile.cli.main import run
from bonepile.server.storage import opening
from bonepile.server.storage import tables as stored
from bonepile.server.storage.postgres import PostgresAddress
from tests.server.client import (
    Caller,
    Player,
    dealt_pair,
    eventually,
    finish_hand,
    mover_and_other,
    ok,
    refusal,
)
from tests.server.inside import serving
from tests.server.postgres import PASSWORD

pytestmark = pytest.mark.parametrize("backend", ["postgres"], indirect=True)


def through(http, caller):
    return Caller(http, caller.id, caller.token, caller.seat)


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(lambda job: job(), jobs))


def test_the_same_request_to_two_servers_is_carried_out_once(serve):
    first, second = serve(), serve()
    pair = dealt_pair(first)
    for _ in range(5):
        mover = mover_and_other(*pair)[0]
        state = through(second, mover).state()
        order = {"version": state["version"], "move": state["view"]["legal_moves"][0]}
        twins = [through(http, mover) for http in (first, second)]
        answers = at_once(*(lambda me=me, order=order: me.post("moves", **order) for me in twins))
        assert sorted(answer.status_code for answer in answers) == [200, 409]
        key = {"Idempotency-Key": f"key {state['version']}"}
        made = at_once(
            *(lambda me=me, k=key: me.http.post("/api/tables", headers=k) for me in twins)
        )
        assert ok(made[0]) == ok(made[1])


@pytest.mark.parametrize("game", ["all-fives", "mexican-train"])
def test_a_socket_on_another_server_follows_each_move_and_its_copy_is_the_stored_one(serve, game):
    first, second = serve(), serve()
    pair = dealt_pair(first, game=game, clock=600)
    with through(second, pair[1]).live() as live:
        live.next()
        for _ in range(6):
            version = mover_and_other(*pair)[0].move()["version"]
            live.when(lambda state, version=version: state["version"] == version)
        copy = second.registry.rooms[pair[0].id].table
        with second.registry.database.engine.connect() as connection:
            truth = stored.read(connection, copy.id)
        assert stored.saving.to_data(copy) == stored.saving.to_data(truth)
        ok(pair[0].act("chat", text="Hello"))
        live.when(lambda state: state["chat"])


def test_a_missed_notice_is_made_up(serve, monkeypatch):
    mover, other = mover_and_other(*dealt_pair(serve()))
    monkeypatch.setattr("bonepile.server.storage.postgres.notify", lambda *_: None)
    with through(serve(), other).live() as live:
        live.next()
        version = mover.move()["version"]
        live.when(lambda state: state["version"] == version)


def test_who_is_there_and_the_limits_on_tables_hold_across_servers(serve):
    first, second = (serve(spectators=1, tables=2) for _ in range(2))
    north, south = dealt_pair(first)
    with north.live() as live:
        with through(second, south).live() as far:
            assert far.when(lambda state: state["seats"][0]["connected"])
            assert live.when(lambda state: state["seats"][1]["connected"])
        live.when(lambda state: not state["seats"][1]["connected"])
        with through(second, north.stranger).live() as watching:
            (stranger,) = live.when(lambda state: state["spectators"])["spectators"]
            assert refusal(north.stranger.post("join", watch=True)) == (429, "too-many-spectators")
            ok(north.act("remove", spectator=stranger["id"]))
            assert watching.ending() == ("removed", 4403)
    ok(first.post("/api/tables"))
    eventually(lambda: second.registry.tables_elsewhere)
    assert refusal(second.post("/api/tables")) == (503, "busy")


def test_a_player_and_an_open_table_are_known_to_every_server(serve):
    first, second = serve(), serve()
    north = Player.create(first, "North")
    north.http = second
    table = north.open("human", "human", open=True)
    assert [one["id"] for one in ok(first.get("/api/open-tables"))["tables"]] == [table.id]
    assert through(first, table).state()["you"]["name"] == "North"


def test_while_the_database_restarts_people_get_503_and_then_go_on(serve, postgres, caplog):
    first, second = serve(), serve()
    mover, other = mover_and_other(*dealt_pair(first))
    state = mover.state()
    order = {"version": state["version"], "move": state["view"]["legal_moves"][0]}
    with through(second, other).live() as live:
        live.next()
        postgres.stop()
        try:
            for answer in (mover.post("moves", **order), first.post("/api/tables")):
                assert refusal(answer) == (503, "cannot-store")
                assert "cannot reach its database" in answer.text
            assert second.get("/healthz").status_code == 503
        finally:
            postgres.start()
        eventually(lambda: first.get("/healthz").is_success)
        version = ok(mover.post("moves", **order))["version"]
        live.when(lambda state: state["version"] == version)
    assert "Cannot reach the database" in caplog.text
    assert PASSWORD not in caplog.text
    assert "Traceback" not in caplog.text


def test_a_newer_or_foreign_database_is_refused_with_the_reason(database, capsys):
    def start_after(statement):
        with psycopg.connect(database) as connection:
            connection.execute(statement)
        assert run(["serve", "--port=0", "--no-browser", f"--database={database}"]) == 2
        return capsys.readouterr().err

    opening.upgrade(PostgresAddress(database))
    assert "newer release" in start_after("UPDATE alembic_version SET version_num = '999'")
    assert "not a Bonepile database" in start_after("DROP TABLE facts")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://bonepile:wrong-s3cret@127.0.0.1:{port}/postgres",
        "postgresql://127.0.0.1:{port}/none?user=bonepile&password=s3cret-word",
        "postgresql://bonepile:a@s3cret@127.0.0.1:{port}/postgres",
        "postgresql://bonepile:s3cret/a@127.0.0.1:{port}/postgres",
        "postgresql://bonepile:s3cret%zz@127.0.0.1:{port}/postgres",
        "postgresql://bonepile:s3cret/postgres",
        "mysql://bonepile:s3cret@127.0.0.1:{port}/postgres",
    ],
)
def test_no_message_has_the_password(backend, postgres, capsys, url):
    for command in (["serve", "--port=0", "--no-browser"], ["seat"], ["backup"], ["restore", "x"]):
        assert run([*command, f"--database={url.format(port=postgres.port)}"]) == 2
        said = "".join(capsys.readouterr())
        assert said.count("\n") == 1
        assert "s3cret" not in said


def test_a_data_folder_is_copied_checked_and_played_on(serve, tmp_path, database, capsys):
    saved = Path(__file__).parent / "databases" / "format-1.db"
    (old := tmp_path / "old").mkdir()
    shutil.copy(saved, old / "bonepile.db")
    with serving(old) as http:
        player = Player.create(http, "North")
        north, south = dealt_pair(http)
        before = north.state(words=True, layout="wide")
    command = ["copy", f"--data={old}", f"--database={database}"]
    assert run(command) == 0
    assert "Every row matches" in capsys.readouterr().out
    north.http = south.http = player.http = http = serve()
    assert north.state(words=True, layout="wide") == before
    assert finish_hand(north, south)
    assert player.request("GET", "/api/me")["name"] == "North"
    for table in json.loads(saved.with_suffix(".json").read_text(encoding="utf-8")):
        assert Caller(http, table["id"], table["tokens"][0]).state()["game"] == table["game"]
    assert run(command) == 2
    assert "already has games" in capsys.readouterr().err


def test_a_copy_that_differs_is_undone(tmp_path, database, capsys):
    shutil.copy(Path(__file__).parent / "databases" / "format-1.db", tmp_path / "bonepile.db")
    opening.upgrade(PostgresAddress(database))
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("ALTER TABLE tables ALTER updated TYPE real")
        assert run(["copy", f"--data={tmp_path}", f"--database={database}"]) == 2
        assert "differs" in capsys.readouterr().err
        assert connection.execute("SELECT count(*) FROM tables").fetchone() == (0,)
