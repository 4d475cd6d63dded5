"""Bots at a table: what they are told, how long they take, and what happens when they fail."""

import asyncio
import pickle
import threading
import time

import pytest

import bonepile
from bonepile.bots import OPPONENTS
from bonepile.server.rooms import pacing
from bonepile.server.workers.pool import Pool
from tests.server.client import DEAL, Caller, eventually, finish_hand, refusal
from tests.server.process import PATIENCE


@pytest.fixture
def jobs(monkeypatch):
    """Stands in for the processes: notes each job, and holds it back until `release` is set."""

    class Jobs(list):
        release = threading.Event()

    async def call(_pool, _function, name, view, think):
        noted.append((name, view, think))
        assert await asyncio.to_thread(noted.release.wait, PATIENCE)
        return str(view.legal_moves()[0])

    noted = Jobs()
    monkeypatch.setattr(Pool, "call", call)
    yield noted
    noted.release.set()


def test_a_bot_is_sent_the_same_bytes_whatever_the_hidden_tiles_are(http, jobs):
    jobs.release.set()
    mine, bots = DEAL["hands"]
    for hand in (mine, ["6-6", "6-1", "6-2", "6-3", "5-0", "5-1", "5-2"]):
        Caller.create(
            http, "human", "heavy", deals=[{"hands": [hand, bots]}], moves=["6-6"]
        ).on_turn()
    first, second = jobs
    assert (first[0], first[1].seat) == ("heavy", 1)
    assert pickle.dumps(first) == pickle.dumps(second)


def pause_before_move(serve, monkeypatch, bots_hand, load=0, **rules):
    """How many moves the bot has, and the time by which the server means its move to appear."""
    began, waits, sleep = time.monotonic(), [], asyncio.sleep

    async def note(seconds):
        if asyncio.current_task().get_coro().__name__ == "_do" and seconds:
            waits.append((seconds, time.monotonic() - began))
        await sleep(min(seconds, 0.01))

    monkeypatch.setattr(pacing.asyncio, "sleep", note)
    monkeypatch.setattr(pacing.Pacer, "measure_load", lambda _: sleep(0))
    http = serve(pace=1000)
    http.registry.pacer.load = load
    deal = {"hands": [DEAL["hands"][0], bots_hand]}
    match = bonepile.Match(bonepile.rules("matador", **rules), deal=deal)
    match.play("6-6")
    me = Caller.create(http, "human", "heavy", rules=rules, deals=[deal], moves=["6-6"])
    me.on_turn()
    seconds, spent = waits[0]
    return len(match.legal_moves()), pytest.approx(seconds + spent / 2, abs=spent / 2)


NO_PLAY = ["0-2", "2-2", "3-0", "3-2", "3-3", "4-0", "4-2"]


def test_on_a_full_server_a_bot_first_gives_way_for_twice_its_pace(serve, monkeypatch):
    assert pause_before_move(serve, monkeypatch, NO_PLAY, load=1)[1] == 2000


@pytest.mark.parametrize(
    ("hand", "rules", "choices", "seconds"),
    [
        (DEAL["hands"][1], {}, 4, 1000),
        (["1-0", *NO_PLAY[1:]], {}, 1, 1000),
        (NO_PLAY, {}, 1, 400),
        (NO_PLAY, {"voluntary_draw": True}, 1, 1000),
    ],
    ids=["a chosen play", "a forced play", "a draw", "a draw that might have been chosen"],
)
def test_timing_tells_nothing_that_the_move_does_not(
    serve, monkeypatch, jobs, hand, rules, choices, seconds
):
    jobs.release.set()
    assert pause_before_move(serve, monkeypatch, hand, **rules) == (choices, seconds)
    assert any(len(view.history) == 1 for _, view, _ in jobs) == (seconds == 1000)


def test_every_level_plays_at_a_table(serve, caplog):
    me = Caller.create(
        serve(pace=0.01), "human", *OPPONENTS, game="matador-nine", rules={"hand_size": 3}
    )
    me.ready()
    assert finish_hand(me)["phase"] == "over"
    assert not caplog.records


def test_people_play_on_while_the_bots_queue_is_full_but_no_bot_table_opens(serve, jobs):
    http = serve(bot_workers=1, bot_queue=1)
    waiting = [Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"])]
    eventually(lambda: jobs)  # Until its worker has started, the first bot fills the queue.
    waiting.append(Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"]))
    eventually(lambda: http.registry.workers.pools["bots"].waiting)
    assert refusal(http.post("/api/tables", json={"seats": ["human", "heavy"]})) == (503, "busy")
    Caller.create(http, "human", "local", deals=[DEAL]).move()
    jobs.release.set()
    for me in waiting:
        me.on_turn()


def test_a_move_thought_of_before_a_take_back_is_never_played(serve, jobs):
    http = serve(bot_workers=1)
    me = Caller.create(http, "human", "heavy", deals=[DEAL])
    version = me.move()["version"]
    eventually(lambda: jobs)
    me.act("take-back", version=version)
    jobs.release.set()
    Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6"]).on_turn()
    assert me.state()["view"]["history"] == []
