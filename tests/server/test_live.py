"""The socket that pushes each change."""

import json
import socket
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from bonepile.server.rooms.listener import OUTBOX_SIZE
from tests.server.client import (
    Caller,
    Live,
    dealt_pair,
    eventually,
    finish_hand,
    mover_and_other,
    ok,
    refusal,
    with_changes,
)


def test_each_move_is_pushed_to_players_and_spectators_as_they_would_get_it(http):
    mover, other = mover_and_other(*dealt_pair(http))
    with other.live() as playing, other.stranger.live() as watching:
        playing.next(), watching.next()
        version = mover.move()["version"]
        assert playing.when(lambda state: state["version"] == version) == other.state()
        seen = watching.when(lambda state: state["version"] == version)
        assert seen == other.stranger.state()
    assert (seen["view"]["hand"], seen["view"]["legal_moves"], seen["you"]) == ([], [], None)


def test_a_move_is_made_on_the_socket_which_stays_open_after_a_refusal(http):
    mover, other = mover_and_other(*dealt_pair(http))
    with mover.live() as own, other.live() as waiting:
        waiting.next()
        state = own.when(lambda state: state["seats"][other.seat]["connected"])
        order = {"move": state["view"]["legal_moves"][0], "version": state["version"]}
        for live, message, code in [
            (waiting, order, "not-your-turn"),
            (own, order | {"version": 0}, "stale"),
            (own, order | {"move": "9-9-9"}, "bad-move"),
            (own, {"move": "draw"}, "bad-request"),
            (own, order | {"version": "7"}, "bad-request"),
            (own, order | {"move": "6" * 201}, "bad-request"),
        ]:
            live.socket.send(json.dumps(message))
            assert live.when(lambda heard: "code" in heard)["code"] == code
        own.socket.send(json.dumps(order))
        assert own.next() == mover.state()
        assert waiting.next()["version"] == state["version"] + 1


def test_a_socket_that_asks_for_changes_can_rebuild_every_state(http):
    north, south = dealt_pair(http, game="all-fives", rules={"target": 1000})
    wants = {"layout": "tall", "words": True}
    with north.live(changes=True, **wants) as live:
        state = live.next()
        while state["phase"] == "playing":
            (north, south)[state["view"]["turn"]].move()
            assert with_changes(state, live.next()["changes"]) == north.state(**wants)
        ok(south.act("chat", text="Well played"))
        assert [path for path, *_ in live.next()["changes"]] == ["chat"]
        live.socket.send("{}")
        assert live.next() == {"changes": []}
        live.socket.send('{"layout": "tall"}')
        assert live.next() == north.state(**wants)


def test_a_hand_is_asked_for_on_the_socket_and_its_deal_comes_as_changes(http):
    north = Caller.create(http, "human", "human")
    south = north.invite()
    wants = {"layout": "wide", "words": True}
    with north.live(changes=True, **wants) as live, north.stranger.live() as watching:
        state = live.next()
        for socket_used, order, code in [
            (watching, {"hand": 0}, "no-token"),
            (live, {"hand": 1}, "wrong-hand"),
            (live, {"hand": "0"}, "bad-request"),
        ]:
            socket_used.socket.send(json.dumps(order))
            while "code" not in (heard := socket_used.next()):
                with_changes(state, heard.get("changes", []))
            assert heard["code"] == code
        south.ready()
        live.socket.send('{"hand": 0, "entropy": "north"}')
        while state["phase"] != "playing":
            with_changes(state, live.next()["changes"])
        assert state == north.state(**wants)
    assert finish_hand(north, south)["fairness"]["entropy"] == ["north", "random"]


def test_no_bots_move_is_skipped(http):
    me = Caller.create(http, "human", "heavy", "heavy", "heavy")
    with me.live() as live:
        first = live.next()["version"]
        me.ready()
        last = finish_hand(me)["version"]
        versions = [live.next()["version"] for _ in range(last - first - 1)]
    assert versions == list(range(first + 2, last + 1))


def test_two_tabs_agree_and_the_old_ones_late_close_does_not_disturb_the_new(http):
    mover, other = mover_and_other(*dealt_pair(http))
    listeners = http.registry.rooms[other.id].presence.listeners
    with other.live() as old, other.live() as new:
        old.next(), new.next()
        ok(mover.act("chat", text="Hello"))
        assert old.when(lambda state: state["chat"]) == new.when(lambda state: state["chat"])
        old.socket.close()
        eventually(lambda: len(listeners) == 1)
        state = mover.move()
        assert state["seats"][other.seat]["connected"]
        assert new.next()["version"] == state["version"]
    mover.when(lambda state: not state["seats"][other.seat]["connected"])


def test_a_later_message_changes_what_is_sent_or_asks_again(http):
    north, _ = dealt_pair(http)
    with north.live(layout="wide", words=True) as live:
        assert live.next()["layout"]["shape"] == "wide"
        live.socket.send('{"layout": "tall"}')
        state = live.next()
        assert (state["layout"]["shape"], state["words"]["stage"]) == ("tall", "A single hand")
        live.socket.send("{}")
        assert live.next() == state


@pytest.mark.parametrize(
    ("greeting", "ending"),
    [
        ('{"token": "wrong"}', ("bad-token", 4401)),
        ('{"token": ""}', ("bad-token", 4401)),
        ('{"token": 5}', ("bad-request", 4422)),
        ("hello", ("bad-request", 4422)),
        (b"\xff", ("bad-request", 4422)),
    ],
)
def test_a_bad_first_message_gets_a_reason_and_no_state(http, greeting, ending):
    with dealt_pair(http)[0].connect() as raw:
        raw.send(greeting)
        error = Live(raw).next()
        assert set(error) == {"code", "message"}
        assert (error["code"], eventually(lambda: raw.close_code)) == ending


def test_a_socket_that_says_nothing_or_names_no_table_is_closed(http, monkeypatch):
    with Caller(http, "nowhere").live() as live:
        assert live.ending() == ("no-table", 4404)
    monkeypatch.setattr("bonepile.server.api.live._GREETING_SECONDS", 0.05)
    with Caller.create(http, "human", "human").connect() as raw:
        assert Live(raw).ending() == ("too-slow", 4408)


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_can_neither_listen_nor_post(http, origin):
    me = Caller.create(http, "human", "human")
    with pytest.raises(InvalidStatus, match="403"):
        me.connect(origin)
    assert refusal(http.post("/api/tables", headers={"Origin": origin})) == (403, "bad-origin")


def test_the_sites_own_pages_can_listen_at_either_of_its_addresses(serve):
    http = serve(public_url="https://dominoes.example.org")
    me = Caller.create(http, "human", "human")
    for origin in (str(http.base_url), "https://dominoes.example.org"):
        with me.live(origin) as live:
            assert live.next()["id"] == me.id


def test_a_client_that_stops_reading_delays_nobody_and_later_catches_up(serve):
    http = serve(chats_per_minute=100_000, chat_length=20_000)
    north, south = dealt_pair(http)
    listeners = http.registry.rooms[north.id].presence.listeners
    with closing(socket.socket()) as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect((http.base_url.host, http.base_url.port))
        options = {"sock": narrow, "compression": None, "max_queue": 1}
        with north.connect(**options) as stalled, south.live() as reading:
            stalled.send(json.dumps({"token": north.token}))
            eventually(lambda: len(listeners) == 2)
            (outbox,) = (one.outbox for one in listeners if one.id == 0)
            for number in range(1, 500):
                ok(south.act("chat", text="x" * 20_000))
                reading.when(
                    lambda state, n=number: state["chat"] and state["chat"][-1]["number"] == n
                )
                if len(outbox) == OUTBOX_SIZE:
                    break
            assert len(outbox) == OUTBOX_SIZE
            version = mover_and_other(north, south)[0].move()["version"]
            reading.when(lambda state: state["version"] == version)
            narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
            Live(stalled).when(lambda state: state["version"] == version)


def test_a_fault_in_one_clients_state_keeps_the_move_from_nobody_else(http, monkeypatch):
    mover, other = mover_and_other(*dealt_pair(http))
    with other.live(layout="wide") as unlucky, other.live() as plain:
        unlucky.next(), plain.next()
        listeners = http.registry.rooms[other.id].presence.listeners
        (faulty,) = (listener for listener in listeners if listener.wants.layout)
        monkeypatch.setattr(faulty, "post_state", lambda *_: 1 / 0)
        version = mover.move()["version"]
        assert plain.next()["version"] == version
        assert unlucky.ending() == ("server-fault", 4500)
