"""The recipe of docs/servers.md, with real processes that are killed while people play."""

import asyncio
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psycopg
import pytest

from bonepile.server.storage import opening, postgres
from bonepile.server.storage import tables as stored
from bonepile.server.storage.database import Database
from bonepile.server.storage.postgres import PostgresAddress
from bonepile.tables.saving import moves_data
from tests.server.client import DEAL, Caller, Player, dealt_pair, eventually, ok
from tests.server.inside import client_of
from tests.server.nginx import free_port, nginx, recipe
from tests.server.postgres import PASSWORD
from tests.server.process import ServerProcess

pytestmark = pytest.mark.parametrize("backend", ["postgres"], indirect=True)


@pytest.fixture
def site(tmp_path, database):
    """Two servers that start together on an empty database, and a client of their proxy."""
    port = free_port()
    public = f"https://127.0.0.1:{port}"
    args = [f"--database={database}", f"--public-url={public}"]
    limits = {"requests_per_second": 100_000}
    servers = [
        ServerProcess(tmp_path / "unused", pace=0.05, args=args, limits=limits) for _ in "ab"
    ]
    with ExitStack() as stack, ThreadPoolExecutor(2) as threads:
        list(threads.map(stack.enter_context, servers))
        ports = iter(server.port for server in servers)
        upstream = re.sub(r":877\d", lambda _: f":{next(ports)}", recipe("servers"))
        trust = stack.enter_context(nginx(tmp_path, port, "http://bonepile", more=upstream))
        http = stack.enter_context(client_of(public, verify=trust))
        yield servers, http
        for server in servers:
            assert "Traceback" not in server.output
            assert PASSWORD not in server.output
    assert not (tmp_path / "unused").exists()


def test_another_server_takes_over_the_bots_and_clocks_of_one_that_is_killed(
    serve, tmp_path, database
):
    doomed = ServerProcess(tmp_path, pace=60, args=[f"--database={database}"])
    with doomed, client_of(doomed.url) as http:
        tables = [Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])]
        tables += dealt_pair(http, clock=5)[:1]
        doomed.kill()
    serve()
    # Nobody asks the survivor about these tables.
    with psycopg.connect(database, autocommit=True) as connection:
        movers = "SELECT string_agg(movers, '') FROM hands"
        eventually(lambda: "heavy" in connection.execute(movers).fetchone()[0])
        eventually(lambda: "clock" in connection.execute(movers).fetchone()[0])


class Regulars:
    """Play rated matches without a pause, and note every move that they send or are shown."""

    def __init__(self, http, opponent):
        self.players = [Player.create(http) for _ in range(1 + (opponent == "human"))]
        order = {"game": "block", "rated": True, "clock": 3600}
        self.seats = [self.players[0].open("human", opponent, **order)]
        self.seats += [player.join(self.seats[0]) for player in self.players[1:]]
        self.shown, self.sent, self.acknowledged = {}, set(), []

    def play_until(self, stop):
        while not stop.is_set():
            for me in self.seats:
                with suppress(httpx.TransportError, ConnectionError):
                    self.step(me)
            time.sleep(0.05)

    def step(self, me):
        state = self.answer(me.get())
        view = state["view"]
        if state["phase"] == "over":
            me.id = self.answer(me.post("rematch"))["id"]
        elif state["phase"] != "playing":
            self.answer(me.post("ready", hand=state["next_hand"]))
        elif view["legal_moves"]:
            move = (me.id, view["hand_number"], len(view["history"]), view["legal_moves"][0])
            self.sent.add(move)
            self.answer(me.post("moves", version=state["version"], move=move[-1]))
            self.acknowledged.append(move)

    def answer(self, response):
        if response.status_code in (409, 502, 503):
            raise ConnectionError
        if view := (state := ok(response)).get("view"):
            for at, event in enumerate(view["history"]):
                place = state["id"], view["hand_number"], at
                assert self.shown.setdefault(place, event["move"]) == event["move"]
        return state

    def check(self, connection):
        tables = [stored.read(connection, one) for one in {place[0] for place in self.shown}]
        kept, by_people = {}, set()
        for table in tables:
            for number in range(table.next_hand):
                hand = moves_data(table, number)
                for at, (move, mover) in enumerate(zip(hand["moves"], hand["movers"], strict=True)):
                    kept[table.id, number, at] = move
                    by_people |= {(table.id, number, at, move)} if type(mover) is int else set()
        assert self.shown.items() <= kept.items()
        assert set(self.acknowledged) <= by_people <= self.sent
        assert len(set(self.acknowledged)) == len(self.acknowledged)
        finished = sum(table.phase == "over" for table in tables)
        for player in self.players:
            assert (
                player.request("GET", "/api/me")["ratings"].get("block", {}).get("matches", 0)
                == finished
            )
        return finished


@pytest.mark.parametrize("kills", [2, pytest.param(200, marks=pytest.mark.full)])
def test_nothing_acknowledged_is_lost_or_done_twice_as_servers_and_the_database_are_killed(
    site, postgres, database, kills
):
    servers, http = site
    rng, stop = random.Random(kills), threading.Event()
    crowd = [Regulars(http, opponent) for opponent in ("human", "human", "human", "club")]

    def moves_made():
        for job in playing:
            assert not job.done(), job.result()
        return sum(len(one.acknowledged) for one in crowd)

    def play_on():
        goal = moves_made() + rng.randrange(3, 25)
        eventually(lambda: moves_made() >= goal)

    with ThreadPoolExecutor(len(crowd)) as threads:
        playing = [threads.submit(one.play_until, stop) for one in crowd]
        try:
            play_on()
            for victim in [servers[0], postgres, *rng.choices([*servers, postgres], k=kills - 2)]:
                victim.kill()
                if victim is not postgres:
                    play_on()
                victim.start()
                play_on()
        finally:
            stop.set()
    with opening.transaction(PostgresAddress(database)) as connection:
        matches = sum(one.check(connection) for one in crowd)
    print(f"{kills} kills, {sum(len(one.acknowledged) for one in crowd)} moves, {matches} matches")
    assert matches or kills == 2


def test_a_table_that_a_frozen_server_has_locked_fails_no_other_in_its_commit(
    serve, database, monkeypatch
):
    monkeypatch.setattr(postgres, "LOCK_SECONDS", 0.05)
    http, address = serve(), PostgresAddress(database)
    held, free = (Caller.create(http, "human", "human").id for _ in "ab")

    async def write_both():
        writer = Database(opening.open_database(address))
        writes = (writer.write(stored.lock, table) for table in (held, free))
        results = await asyncio.gather(*writes, return_exceptions=True)
        await writer.close()
        return results

    with opening.transaction(address, writes=True) as frozen, ThreadPoolExecutor(1) as thread:
        stored.lock(frozen, held)
        refused, done = thread.submit(asyncio.run, write_both()).result()
    assert (refused.code, done) == ("cannot-store", None)
