"""Each limit gives a quick, clear refusal, and can be set."""

import re
from contextlib import suppress
from dataclasses import fields

import pytest
from websockets.exceptions import ConnectionClosed

from bonepile.server.errors import ServerError
from bonepile.server.settings import Limits
from bonepile.site.addresses import Addresses
from tests.server.client import Caller, Live, dealt_pair, eventually, ok, refusal
from tests.tools import ROOT


def test_a_large_body_is_refused_whether_or_not_it_declares_its_size(serve):
    http = serve(body_bytes=100)
    body = b'{"game": "draw"' + b" " * 84 + b"}"
    ok(http.post("/api/tables", content=body))
    assert refusal(http.post("/api/tables", content=body + b" ")) == (413, "too-large")
    assert refusal(http.post("/api/tables", content=iter([body, b" "]))) == (413, "too-large")


def test_a_large_message_closes_its_socket(serve):
    with Caller.create(serve(message_bytes=100), "human", "human").connect() as raw:
        raw.send("{}" + " " * 99)
        assert eventually(lambda: raw.close_code) == 1009


def test_long_names_and_chat_lines_are_refused(serve):
    http = serve(name_length=5, chat_length=8)
    me = Caller.create(http, "human", "human", name="North")
    ok(me.act("chat", text="12345678"))
    for answer in (
        http.post("/api/tables", json={"name": "Northern"}),
        http.post("/api/tables", json={"names": [None, "Northern"]}),
        me.stranger.post("join", name="Southern"),
        me.act("rename", name="Northern"),
        me.act("chat", text="123456789"),
    ):
        assert refusal(answer) == (422, "too-long")


def test_one_persons_chat_is_rationed_but_not_anothers(serve):
    north, south = dealt_pair(serve(chats_per_minute=1))
    ok(north.act("chat", text="one"))
    assert refusal(north.act("chat", text="two")) == (429, "too-many-requests")
    ok(south.act("chat", text="three"))


def test_requests_are_rationed_by_address_but_static_files_are_not(serve):
    http = serve(requests_per_second=1)
    answers = [http.get("/healthz") for _ in range(60)]
    assert {answer.status_code for answer in answers[:10]} == {200}
    refused = next(answer for answer in answers if answer.is_error)
    assert refusal(refused) == (429, "too-many-requests")
    assert refused.headers["retry-after"]
    assert {http.get(Addresses().static("icon.svg")).status_code for _ in range(3)} == {200}
    ok(http.get("/healthz", headers={"X-Forwarded-For": "192.0.2.7"}))
    eventually(lambda: http.get("/healthz").is_success)


def test_guessing_codes_is_stopped_but_players_at_that_address_play_on(serve):
    http = serve(unknown_tables_per_minute=2)
    me = Caller.create(http, "human", "human")
    assert [Caller(http, "guess").get().status_code for _ in range(3)] == [404, 404, 429]
    # A right guess must look like a wrong one.
    assert refusal(me.stranger.get()) == refusal(Caller(http, me.id, "x").get())
    assert refusal(me.stranger.get()) == (429, "too-many-requests")
    me.ready()


def test_an_address_can_open_only_so_many_tables(serve):
    http = serve(new_tables_per_hour=2)
    ok(http.post("/api/tables")), ok(http.post("/api/tables"))
    assert refusal(http.post("/api/tables")) == (429, "too-many-tables")


def test_a_full_server_refuses_a_new_table_unless_one_is_unused(serve):
    http = serve(tables=1, away_seconds=0.2)
    first = Caller.create(http, "human", "human")
    with first.live() as live:
        live.next()
        assert refusal(http.post("/api/tables")) == (503, "busy")
    eventually(lambda: http.post("/api/tables").is_success)
    assert len(http.registry.rooms) == 1
    eventually(lambda: first.get().is_success)


@pytest.mark.parametrize(
    ("limit", "ending"),
    [
        ("connections", ("busy", 4503)),
        ("connections_per_address", ("too-many-connections", 4429)),
        ("spectators", ("too-many-spectators", 4429)),
    ],
)
def test_one_connection_too_many_is_refused_until_another_closes(serve, limit, ending):
    watcher = Caller.create(serve(**{limit: 1}), "human", "human").stranger

    def first_message():
        with watcher.live() as live:
            return live.next()

    with watcher.live() as first:
        first.next()
        with watcher.live() as second:
            assert second.ending() == ending
    eventually(lambda: "version" in first_message())


def test_a_persons_newest_connection_takes_the_place_of_their_oldest(serve):
    me = Caller.create(serve(connections_per_person=1), "human", "human")
    with me.live() as old:
        old.next()
        with me.live() as new:
            assert new.next()["seats"][0]["connected"]
            assert old.ending() == ("too-many-connections", 4429)


def test_named_spectators_count_too(serve):
    me = Caller.create(serve(spectators=1), "human", "human")
    me.invite(watch=True)
    assert refusal(me.stranger.post("join", watch=True)) == (429, "too-many-spectators")


def test_a_socket_that_floods_is_closed(serve):
    me = Caller.create(serve(requests_per_second=1), "human", "human")
    with me.connect() as raw:
        with suppress(ConnectionClosed):
            for _ in range(100):
                raw.send("{}")
        assert Live(raw).ending() == ("too-many-requests", 4429)


def test_limits_are_read_from_the_command_line():
    assert Limits.parse(["Name-Length = 9", "tables=2"]) == Limits(name_length=9, tables=2)


@pytest.mark.parametrize("setting", ["tables", "tables=0", "tables=-1", "tables=x", "chairs=1"])
def test_a_bad_limit_is_named(setting):
    with pytest.raises(ServerError, match=setting[:6]):
        Limits.parse([setting])


def test_the_hosting_page_states_every_limit_with_its_default():
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8").partition("## Limits")[2]
    stated = dict(re.findall(r"^\| `(\w+)` \| ([^|]+) \|", page, re.MULTILINE))
    defaults = {limit.name: str(getattr(Limits(), limit.name)) for limit in fields(Limits)}
    assert stated == defaults | {"bot_workers": stated["bot_workers"]}
