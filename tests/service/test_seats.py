"""A seat belongs to its person."""

import pytest

from tests.service.club import Guest, mover_and_other, notices, play_hand, refused

LONG = {"target": 1000}


def names(guest):
    return [seat["name"] for seat in guest.get()["seats"]]


def test_being_away_loses_neither_the_seat_nor_the_hosting(club):
    north, south = club.pair()
    hand, second_tab = north.get()["view"]["hand"], south.invite("Tab", watch=True)
    club.away.add(north.person)
    assert (south.get()["host"], south.get()["you"]["is_host"]) == (0, False)
    assert south.get()["seats"][0]["offers"] == ["bot"]
    assert refused(south.act, "seat", seat=0, to=second_tab.person) == "not-host"
    assert refused(south.act, "seat", seat=0, to="human") == "not-host"
    for action in ({"action": "end"}, {"action": "clock", "seconds": 5}):
        assert refused(south.post, "actions", **action) == "not-host"
    assert north.get()["view"]["hand"] == hand


def test_a_stand_in_plays_until_its_person_returns(club):
    mover, other = mover_and_other(*club.pair())
    seat = mover.get()["seat"]
    assert refused(other.act, "seat", seat=seat, to="heavy") in ("seat-in-use", "not-host")
    club.away.add(mover.person)
    shown = other.act("seat", seat=seat, to="heavy")["seats"][seat]
    assert (shown["kind"], shown["stand_in"], shown["name"]) == ("bot", True, names(mover)[seat])
    assert refused(mover.post, "moves", version=mover.get()["version"], move="draw") == "not-now"
    other.wait()
    state = mover.act("return")
    assert (state["seats"][seat]["kind"], state["made_by"]) == ("human", {"0": "Heavy"})
    assert "Heavy" in other.state()["words"]["events"][0]
    play_hand(mover, other)
    assert other.get("/record")["hands"][0]["made_by"] == {"0": "Heavy"}


def test_a_founder_who_steps_out_to_send_the_link_keeps_their_seat(club):
    north = club.open("human", "human", "human")
    south = north.invite("South")
    assert refused(south.act, "fill") == "not-host"
    club.away.add(north.person)
    south.act("fill", bot="heavy"), south.act("seat", seat=0, to="heavy"), south.ready()
    assert len(north.act("return")["view"]["hand"]) == 6


def test_a_seat_with_tiles_in_play_never_goes_to_another_person(club):
    north = club.open("human", "human", "heavy", rules=LONG)
    south, watcher = north.invite("South"), north.invite("West", watch=True)
    north.ready(), south.ready()
    club.away.add(south.person)
    for seat in (1, 2):
        for heir in ("human", watcher.person):
            assert refused(north.act, "seat", seat=seat, to=heir) == "seat-in-use"
    play_hand(north, south)
    assert refused(north.act, "seat", seat=1, to="human") == "seat-in-use"
    assert south.act("leave")["seats"][1]["left"]
    north.act("seat", seat=1, to=watcher.person)
    assert names(north) == ["North", "West", "Heavy"]
    assert (south.get()["view"]["hand"], refused(south.post, "join")) == ([], "table-full")


def test_leaving_before_the_deal_opens_the_seat_and_passes_the_hosting_on(club):
    north = club.open("human", "human", "human")
    south = north.invite("South")
    north.act("leave")
    assert (names(south), south.get()["host"]) == ([None, "South", None], 1)
    assert south.act("leave")["phase"] == "over"
    assert north.result() == south.result() == (None, None)


def test_leaving_a_match_gives_the_seat_to_a_bot_and_is_a_loss(club):
    north, south = club.pair()
    south.act("leave")
    assert (north.get()["seats"][1]["kind"], notices(north)) == ("bot", ["South has left."])
    assert refused(north.act, "take-back", version=north.get()["version"]) == "not-now"
    assert play_hand(north)["phase"] == "over"
    assert south.result() == ("lost", "people")


@pytest.mark.parametrize(
    "name", ["Sam", "SAM", "\uff33\uff41\uff4d", "Sam\u200b", "S\u00adam", "Sam\u3164", "Sam\ufe0f"]
)
def test_two_names_at_a_table_never_look_alike(club, name):
    first = club.open("human", "human", name="Sam")
    second, watcher = first.invite(name), first.invite(name, watch=True)
    assert names(first) == ["Sam", f"{name} 2"]
    (line,) = watcher.act("chat", text="Hello")["chat"]
    assert (line["name"], line["spectator"]) == (f"{name} 3", True)
    first.act("rename", name="Jo"), second.act("rename", name="jo"), first.act("rename", name="Jo")
    assert names(first) == ["Jo", "jo 2"]


def test_a_name_can_be_neither_invisible_nor_a_bots(club):
    assert names(club.open("human", "heavy", name="\u200b\u2800\u3164")) == ["Player 1", "Heavy"]
    assert names(club.open("human", "heavy", name="heavy")) == ["heavy", "Heavy 2"]


def test_closing_a_table_to_spectators_ends_their_watching_but_lets_the_invited_in(club):
    north = club.open("human", "human")
    watcher = north.invite("West", watch=True)
    north.act("spectators", allow=False)
    assert refused(watcher.get) == "bad-token"
    assert refused(north.stranger.post, "join", watch=True) == "no-spectators"
    assert north.stranger.get()["phase"] == "waiting"
    north.invite("South")
    assert refused(north.stranger.get) == "no-spectators"


def test_a_rematch_gives_everybody_their_own_seat_and_is_never_a_finished_game(club):
    north, south = club.pair()
    club.away.add(south.person)
    north.act("seat", seat=1, to="heavy"), north.act("resign")
    second = Guest(club, north.post("rematch")["id"], south.token)
    assert [seat["kind"] for seat in second.get()["seats"]] == ["human", "human"]
    assert south.post("rematch")["id"] == second.id
    Guest(club, second.id, north.token).act("end")
    assert Guest(club, south.post("rematch")["id"], south.token).get()["phase"] == "waiting"


@pytest.mark.parametrize("order", [{"rules": LONG}, {"game": "chicken-foot"}])
def test_swapping_seats_deals_the_hand_just_played_at_a_table_that_is_not_over(club, order):
    me = club.open("human", "heavy", **order)
    for _ in range(2):
        me.ready()
        deal = play_hand(me)["fairness"]["deal"]
    swapped = Guest(club, me.post("rematch", same_deals=True)["id"], me.token)
    view = swapped.get()["view"]
    assert (view["hand_number"], sorted(view["hand"])) == (1, sorted(deal["hands"][1]))
    swapped.act("resign")
    assert me.post("rematch", same_deals=True)["id"] != swapped.id


def test_somebody_who_has_left_cannot_watch_a_table_that_is_closed_to_spectators(club):
    north, south = club.pair()
    watcher = north.invite("West", watch=True)
    watcher.act("leave"), south.act("leave"), north.act("spectators", allow=False)
    assert refused(watcher.get) == refused(south.get) == "no-spectators"
    play_hand(north)
    assert (refused(watcher.get), south.get()["you"]["outcome"]) == ("no-spectators", "lost")


def test_a_full_table_awaits_whoever_has_not_asked_for_its_deal(club):
    north = club.open("human", "human")
    south = north.invite("South")
    south.ready()
    mine, theirs = (one.summaries()["tables"][0] for one in (north, south))
    assert (mine["awaited"], mine["your_turn"], theirs["awaited"]) == (True, False, False)
