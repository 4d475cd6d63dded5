"""A state is built on the one before it, and must come to what a new one would say."""

import json
import random

import pytest
from pydantic_core import to_json

import bonepile
from bonepile.i18n import speaking
from bonepile.service.requests import Wants
from bonepile.service.state import SnapshotCache, StateFeed
from tests.pseudo import untranslated
from tests.server.client import with_changes
from tests.service.club import notices, play_hand


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_through_moves_gaps_take_backs_and_deals_it_agrees_with_the_library(club, game):
    rng, players = random.Random(game), bonepile.rules(game).players
    me = club.open("human", *["heavy"] * (players - 1), game=game)
    wants, cache = Wants(layout="wide", words=True), SnapshotCache()
    feed, held = StateFeed(wants, cache), {}
    for step in range(60):
        state = me.get()
        if state["phase"] == "over":
            break
        if state["phase"] != "playing":
            me.ready()
        elif state["you"]["can_take_back"] and rng.random() < 0.05:
            me.act("take-back", version=state["version"])
        elif state["view"]["legal_moves"]:
            me.move()
        else:
            club.do_chores(me.id, most=rng.choice([1, 1, 2]))
        if step == 20:
            me.act("rename", name="East")
        told, caches = me.state(), club.caches
        club.caches = {}
        assert told == me.state()
        club.caches = caches
        assert told["view"] == json.loads(json.dumps(club.tables[me.id].match.view(0).to_dict()))
        table = club.tables[me.id]
        changes = feed.changes(table, table.people[0], club.attendance(me.id), cache, club.time)
        assert with_changes(held, json.loads(to_json(changes, fallback=str))) == told


def test_a_state_does_not_grow_with_the_match(club):
    me = club.open("human", "heavy", game="block", rules={"target": 10**6, "hand_size": 1})
    sizes = []
    for _ in range(100):
        me.ready()
        play_hand(me)
        sizes.append(len(json.dumps(me.state())) if len(sizes) in (39, 99) else 0)
    assert sizes[99] < 1.1 * sizes[39]
    assert len(me.get("/record")["hands"]) == 100
    view = me.get()["view"]
    assert view["result"] == view["results"][-1]


def test_two_people_at_one_table_each_read_their_own_language(club, pseudo):
    north, south = club.pair(clock=60)
    north.act("clock", seconds=120), north.act("hints", allow=True), south.ask("tracker")
    north.wait(60), south.act("leave"), north.act("resign")
    with speaking(pseudo):
        state = north.state()
    texts = [line["text"] for line in state["chat"]] + [seat["name"] for seat in state["seats"]]
    texts += [*state["made_by"].values(), *state["words"]["events"], state["words"]["match_result"]]
    assert untranslated(" ".join(texts), ["North", "South"]) == []
    assert notices(north)[-2:] == ["South has left.", "North has resigned."]
