"""A player lasts from game to game and from device to device, with no sign-up."""

import socket
import sqlite3
import time
from contextlib import closing

import httpx
import pytest

from bonepile.server.storage import history, opening, players, schema
from bonepile.server.storage.postgres import PostgresAddress
from tests.server.client import Caller, Player, dealt_pair, eventually, finish_hand, ok, refusal
from tests.server.inside import client_of, serving

pytestmark = pytest.mark.parametrize(
    "backend", ["sqlite", pytest.param("postgres", marks=pytest.mark.full)], indirect=True
)

RATED = {"rated": True, "clock": 600}


@pytest.fixture
def http(http, backend, request):
    return request.getfixturevalue("postgres_http") if backend == "postgres" else http


def match_between(north, south, **order):
    host = north.open("human", "human", **order)
    guest = south.join(host)
    host.ready(), guest.ready()
    return host, guest


def ids(answer):
    return [table["id"] for table in answer["tables"]]


def test_a_key_opens_its_own_players_seats_and_no_others(http):
    north, south, west = (Player.create(http, name) for name in ("North", "South", "West"))
    host, guest = match_between(north, south)
    assert [seat["name"] for seat in guest.state()["seats"]] == ["North", "South"]
    assert north.join(host).seat == 0
    assert west.at(host.id).state()["view"]["hand"] == []
    assert refusal(west.at(host.id).act("resign")) == (401, "no-token")
    assert refusal(Caller(http, host.id, "bp-guess").get()) == (401, "bad-key")
    assert refusal(west.send("DELETE", f"/api/me/tables/{host.id}")) == (404, "no-table")
    for player, found in ((south, [host.id]), (west, [])):
        held = [{"id": host.id, "token": player.key}]
        assert ids(ok(http.post("/api/summaries", json={"tables": held}))) == found
    with guest.live() as live:
        assert live.next()["seat"] == 1


def test_the_cookie_is_the_servers_own_and_no_other_site_can_act_with_it(http, serve):
    with client_of(http.base_url, cookies=httpx.Cookies()) as browser:
        cookie = browser.post("/api/players").headers["set-cookie"]
        assert {"HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
        seated = Caller(browser, ok(browser.post("/api/tables"))["id"])
        assert seated.state()["seat"] == 0
        elsewhere = {"Origin": "https://elsewhere.example"}
        assert refusal(browser.delete("/api/me", headers=elsewhere)) == (403, "bad-origin")
        assert browser.get("/api/me").headers["set-cookie"] == cookie
    assert serve().post("/api/players").headers["set-cookie"][:17] != cookie[:17]


def test_a_link_adds_one_device_and_a_recovery_key_any_number(http):
    phone = Player.create(http, "North")
    link = phone.request("POST", "/api/me/link")
    assert link["url"].endswith(f"/me#code={link['code']}")
    assert ok(http.post("/api/devices", json={"code": link["code"].lower()}))["id"] == phone.id
    old, new = (phone.request("POST", "/api/me/recovery-key") for _ in range(2))
    for spent in (link, old):
        assert refusal(http.post("/api/devices", json=spent)) == (401, "bad-claim")
    for _ in range(2):
        assert ok(http.post("/api/devices", json=new))["id"] == phone.id
    assert len(phone.request("GET", "/api/me/devices")["devices"]) == 4


def test_a_browser_that_becomes_another_players_device_brings_its_games(http):
    phone, laptop = Player.create(http), Player.create(http)
    table = laptop.open("human", "human")
    laptop.request("POST", "/api/devices", **phone.request("POST", "/api/me/recovery-key"))
    assert ids(phone.tables()) == [table.id]


def test_a_device_that_is_signed_out_loses_its_key_its_tokens_and_its_socket(http):
    phone = Player.create(http)
    laptop = phone.add_device()
    made = phone.request("POST", "/api/tables", seats=["human", "human"])
    (lost,) = (
        one for one in laptop.request("GET", "/api/me/devices")["devices"] if not one["is_this"]
    )
    with phone.at(made["id"]).live() as live:
        live.next()
        laptop.request("DELETE", f"/api/me/devices/{lost['id']}")
        assert live.ending() == ("sign-in-again", 4409)
    assert refusal(phone.send("GET", "/api/me")) == (401, "bad-key")
    assert refusal(Caller(http, made["id"], made["token"]).get()) == (401, "bad-token")
    assert laptop.at(made["id"]).state()["seat"] == 0


def test_tokens_that_a_browser_holds_are_adopted_with_their_results(http):
    north, south = dealt_pair(http)
    ok(south.act("resign"))
    player, thief = Player.create(http), Player.create(http)
    for one, token in ((thief, "guess"), (player, north.token), (thief, north.token)):
        one.request("POST", "/api/me/tables", tables=[{"id": north.id, "token": token}])
    assert player.tables()["results"] == [
        {"game": "matador", "level": None, "won": 1, "lost": 0, "tied": 0}
    ]
    assert (player.at(north.id).state()["seat"], ids(thief.tables())) == (0, [])


def test_my_games_come_in_pages_with_filters_and_the_unfinished_on_the_first(http):
    north, south = Player.create(http, "North"), Player.create(http, "South")
    waiting, finished = north.open("human", "human"), []
    for game, loser in [("draw", 0), ("matador", 1), ("matador", 1)]:
        pair = match_between(north, south, game=game)
        ok(pair[loser].act("resign"))
        finished.insert(0, pair[0].id)
    alone = north.open("human", "heavy")
    alone.ready(), alone.act("resign")
    first = north.tables("limit=2")
    second = north.tables(f"limit=2&before={first['next']}")
    assert ids(first) == [alone.id, finished[0], waiting.id]
    assert (ids(second), second["next"]) == (finished[1:], None)
    assert ids(north.tables("game=matador&outcome=won")) == finished[:2]
    assert (
        ids(north.tables(f"opponent={south.id}")) == ids(north.tables("level=people")) == finished
    )
    assert north.request("GET", "/api/me/friends")["friends"] == [
        {"player": south.id, "name": "South", "won": 2, "lost": 1, "tied": 0}
    ]
    north.request("DELETE", f"/api/me/tables/{alone.id}")
    assert refusal(north.send("DELETE", f"/api/me/tables/{waiting.id}")) == (409, "not-now")
    assert (ids(north.tables()), north.tables()["results"]) == (
        [*finished, waiting.id],
        first["results"],
    )


def test_everything_can_be_downloaded_but_no_hidden_tile(http):
    north, south = Player.create(http, "North"), Player.create(http)
    over, unfinished = match_between(north, south), match_between(north, south)
    finish_hand(*over)
    north.request("PUT", "/api/me/documents/drills", solved=[1])
    everything = north.request("GET", "/api/me/export")
    records = {table["id"]: table["record"] for table in everything["tables"]}
    assert (records[over[0].id], records[unfinished[0].id]["hands"]) == (
        ok(over[0].get("record")),
        [],
    )
    assert everything["documents"] == {"drills": {"solved": [1]}}
    assert south.request("GET", "/api/me/documents/drills") is None


def test_only_tables_made_open_are_listed_while_they_have_a_seat_and_a_host(serve):
    http = serve(away_seconds=1)

    def listed():
        return ok(http.get("/api/open-tables"))["tables"]

    Caller.create(http, "human", "human")
    host = Caller.create(http, "human", "human", open=True, name="North", rules={"target": 50})
    with host.live() as live:
        live.next()
        (table,) = eventually(listed)
        assert (table["id"], table["names"]) == (host.id, ["North", None])
        assert ["50" in rule for rule in table["house_rules"]] == [True]
        guest = host.invite()
        assert listed() == []
        ok(guest.act("leave"))
        eventually(listed)
    eventually(lambda: not listed())


def test_finding_an_opponent_joins_a_fitting_table_or_opens_one(serve):
    http = serve()
    north, south, west, pest = (Player.create(http) for _ in range(4))
    north.request("PUT", f"/api/me/blocked/{pest.id}")

    def find(player, **order):
        return player.request("POST", "/api/open-tables", **order)["id"]

    first = find(north)
    assert find(north) == first
    assert len({first, find(west, game="draw"), find(pest)}) == 3
    assert find(south) == first


def test_a_blocked_player_can_neither_sit_nor_chat_at_the_blockers_tables(http):
    north, pest = Player.create(http), Player.create(http)
    _, seated = match_between(north, pest)
    north.request("PUT", f"/api/me/blocked/{pest.id}")
    assert refusal(seated.act("chat", text="Boo")) == (403, "blocked")
    table = north.open("human", "human")
    assert refusal(pest.at(table.id).post("join")) == (403, "blocked")
    north.request("DELETE", f"/api/me/blocked/{pest.id}")
    assert pest.join(table).seat == 1


def test_a_rated_table_has_the_games_own_rules_a_clock_and_no_help(http):
    north, south = Player.create(http), Player.create(http)
    assert refusal(http.post("/api/tables", json=RATED)) == (401, "no-player")
    for fault in (
        {"clock": None},
        {"rules": {"target": 5}},
        {"seats": ["human", "local"]},
        {"seats": ["human", "random"]},
    ):
        assert north.send("POST", "/api/tables", **RATED | fault).status_code == 422
    assert refusal(north.open("human", "human", **RATED).stranger.post("join")) == (
        401,
        "no-player",
    )
    host, _ = match_between(north, south, **RATED)
    for answer in (host.act("end"), host.act("hints", allow=True), host.act("clock", seconds=5)):
        assert refusal(answer) == (409, "not-now")
    alone = north.open("human", "club", **RATED)
    alone.ready()
    assert refusal(alone.post("coach", ask="hint")) == (403, "no-hints")
    assert refusal(alone.act("seat", seat=1, to="beginner")) == (409, "not-now")


def test_leaving_a_rated_game_is_a_loss_that_changes_both_ratings_once(http):
    north, south = Player.create(http), Player.create(http)
    host, guest = match_between(north, south, **RATED)
    lost = ok(guest.act("leave"))["you"]["rating"]
    guest.act("leave"), host.act("resign"), host.act("chat", text="Bye")
    assert host.state()["you"]["rating"]["change"] == -lost["change"] > 0
    (rating,) = south.request("GET", "/api/me")["ratings"].values()
    assert (rating["rating"], rating["matches"], rating["provisional"]) == (lost["rating"], 1, True)
    alone = south.open("human", "master", **RATED)
    alone.ready(), alone.act("resign")
    first, second = south.request("GET", "/api/me/ratings/matador")["ratings"]
    assert lost["rating"] == first["rating"] > second["rating"]


def test_forgetting_removes_a_name_from_everything_and_opponents_keep_their_results(
    tmp_path, database
):
    with serving(tmp_path, database) as http:
        north, gone = Player.create(http, "North"), Player.create(http, "Zebedee")
        over, playing = match_between(north, gone, **RATED), match_between(north, gone)
        ok(over[0].act("hints", allow=False)), ok(over[1].act("chat", text="I am Zebedee"))
        finish_hand(*over)
        gone.open("human", "local", names=[None, "Zebedee's cat"])
        before = north.tables()["results"], north.request("GET", "/api/me")["ratings"]
        with playing[0].live() as live:
            live.next()
            gone.request("DELETE", "/api/me")
            live.when(lambda state: "Zebedee" not in str(state))
        assert refusal(gone.send("GET", "/api/me")) == (401, "bad-key")
        assert (north.tables()["results"], north.request("GET", "/api/me")["ratings"]) == before
        assert "Zebedee" not in north.send("GET", "/api/me/export").text + over[0].get().text
    if database:
        with opening.transaction(PostgresAddress(database)) as connection:
            tables = schema.metadata.sorted_tables
            stored = str([connection.execute(table.select()).all() for table in tables])
        assert [text for text in ("North", "Zebedee", gone.id) if text in stored] == ["North"]
        return
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("bonepile.db*"))
    assert b"North" in stored
    assert not [text for text in ("Zebedee", north.key) if text.encode() in stored]
    with closing(sqlite3.connect(tmp_path / "bonepile.db")) as connection:
        assert gone.id not in "".join(connection.iterdump())


def test_making_players_is_rationed_and_those_who_never_played_expire(serve):
    http = serve(new_players_per_hour=2)
    idle, keen = Player.create(http), Player.create(http)
    keen.open("human", "human")
    assert refusal(http.post("/api/players")) == (429, "too-many-requests")
    for days, status in ((29, 200), (31, 401)):
        with http.registry.database.engine.begin() as connection:
            players.expire(connection, time.time() + days * 86_400)
        assert [one.send("GET", "/api/me").status_code for one in (idle, keen)] == [status, 200]


def test_my_games_are_listed_newest_first_and_removed_ones_take_no_room(http, monkeypatch):
    monkeypatch.setattr(history, "MOST_UNFINISHED", 1)
    north = Player.create(http)
    kept, removed, finished = (north.open("human", "heavy") for _ in range(3))
    north.request("DELETE", f"/api/me/tables/{removed.id}")
    finished.ready(), finished.act("resign")
    assert ids(north.tables()) == [finished.id, kept.id]


def test_a_blocked_player_cannot_call_the_blocker_to_a_rematch_and_is_never_found_for_them(serve):
    http = serve()
    north, pest = Player.create(http), Player.create(http)
    host, guest = match_between(north, pest)
    ok(host.act("resign"))
    north.request("PUT", f"/api/me/blocked/{pest.id}")
    assert refusal(guest.post("rematch")) == (403, "blocked")
    assert refusal(guest.act("rename", name="Boo")) == (403, "blocked")
    theirs = pest.request("POST", "/api/open-tables")["id"]
    assert north.request("GET", "/api/open-tables")["tables"] == []
    assert north.request("POST", "/api/open-tables")["id"] != theirs


def test_forgetting_reaches_tables_from_which_the_player_was_sent_away(http):
    host, gone = Caller.create(http, "human", "human"), Player.create(http, "Zebedee")
    for _ in range(2):
        seated = gone.join(host)
        ok(seated.act("chat", text="I am Zebedee"))
        ok(host.act("seat", seat=1, to="human"))
        assert seated.state()["you"] is None
    assert gone.request("GET", "/api/me/export")["tables"] == []
    gone.request("DELETE", "/api/me")
    assert "Zebedee" not in host.get().text


def test_a_browser_that_becomes_another_players_device_brings_its_rating_and_blocks(http):
    phone, laptop, pest = (Player.create(http) for _ in range(3))
    alone = phone.open("human", "club", **RATED)
    alone.ready(), alone.act("resign")
    phone.request("PUT", f"/api/me/blocked/{pest.id}")
    pest.request("PUT", f"/api/me/blocked/{phone.id}")
    ratings = phone.request("GET", "/api/me")["ratings"]
    phone.request("POST", "/api/devices", **laptop.request("POST", "/api/me/recovery-key"))
    assert laptop.request("GET", "/api/me")["ratings"] == ratings != {}
    assert laptop.request("GET", "/api/me/friends")["blocked"] == [pest.id]
    assert pest.request("GET", "/api/me/friends")["blocked"] == [laptop.id]


def test_a_rematch_asked_for_after_a_seat_has_moved_is_closed_to_the_old_device(http):
    phone, laptop, south = (Player.create(http) for _ in range(3))
    host, guest = match_between(phone, south)
    ok(host.act("resign"))
    moved = ok(laptop.at(host.id).post("join", claim=ok(host.post("transfer"))["claim"]))
    following = ok(guest.post("rematch"))["id"]
    assert phone.at(following).state()["seat"] is None
    assert Caller(http, following, moved["token"]).state()["seat"] == 0


def test_my_games_are_named_in_my_language(pseudo, http):
    north = Player.create(http, "North")
    north.open("human", "heavy")
    assert north.tables(f"language={pseudo}")["tables"][0]["names"] == ["North", "Ĥéáṽý"]


def test_a_seat_moved_after_the_end_leaves_its_result_but_takes_the_rematch(http):
    phone, laptop, south = (Player.create(http) for _ in range(3))
    host, guest = match_between(phone, south)
    ok(host.act("resign"))
    following = ok(guest.post("rematch"))["id"]
    laptop.join(host, claim=ok(host.post("transfer"))["claim"])
    assert (ids(phone.tables()), ids(laptop.tables())) == ([host.id], [following])
    assert phone.at(following).state()["seat"] is None


def test_a_caller_who_hangs_up_on_a_get_is_no_fault_of_the_server(http, caplog):
    player = Player.create(http)
    head = f"GET /api/me HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {player.key}\r\n\r\n"
    for _ in range(20):
        with socket.create_connection((http.base_url.host, http.base_url.port)) as hasty:
            hasty.sendall(head.encode())
    player.request("GET", "/api/me")
    assert "Exception in ASGI application" not in caplog.text


def test_a_rated_seat_that_has_moved_is_closed_to_its_player_whose_result_it_remains(http):
    phone, laptop, south = (Player.create(http) for _ in range(3))
    host = phone.open("human", "human", **RATED)
    joined = ok(laptop.at(host.id).post("join", claim=ok(host.post("transfer"))["claim"]))
    assert refusal(phone.at(host.id).post("join")) == (409, "not-now")
    moved, guest = Caller(http, host.id, joined["token"]), south.join(host)
    moved.ready(), guest.ready()
    assert phone.at(host.id).state()["view"]["hand"] == []
    back = phone.join(host, claim=ok(moved.post("transfer"))["claim"])
    assert phone.at(host.id).state()["view"]["hand"] != []
    laptop.join(host, claim=ok(back.post("transfer"))["claim"])
    ok(guest.act("resign"))
    assert [table["outcome"] for table in phone.tables()["tables"]] == ["won"]
