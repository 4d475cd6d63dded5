"""The waiting room, the host's powers, and seats that move."""

import pytest

from bonepile.cli.main import run
from tests.server.client import Caller, dealt_pair, finish_hand, mover_and_other, ok, refusal
from tests.server.inside import serving


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), away_seconds=0.3) as http:
        yield http


def names(state):
    return [seat["name"] for seat in state["seats"]]


def test_the_host_arranges_partners_and_fills_the_rest_with_bots(http):
    north = Caller.create(http, *["human"] * 4, game="partnership", name="North")
    south = north.invite("South")
    north.ready(), south.ready()
    assert refusal(south.act("fill")) == (403, "not-host")
    assert refusal(north.act("arrange", order=[0, 0, 1, 2])) == (422, "bad-request")
    ok(north.act("arrange", order=[0, 2, 1, 3]))
    ok(north.act("seat", seat=1, to="random"))
    state = ok(north.act("fill", bot="heavy"))
    assert names(state) == ["North", "Random", "South", "Heavy"]
    assert (state["phase"], south.state()["view"]["seat"]) == ("playing", 2)
    assert refusal(north.act("arrange", order=[0, 1, 2, 3])) == (409, "not-now")


def test_eight_people_can_share_a_table(http):
    host = Caller.create(http, *["human"] * 8, game="mexican-train")
    everybody = [host, *(host.invite() for _ in range(7))]
    for player in everybody:
        player.ready()
    hands = [player.state()["view"]["hand"] for player in everybody]
    assert len({tile for hand in hands for tile in hand}) == 80


def test_a_seat_is_not_taken_from_somebody_who_has_only_just_gone(http):
    north, south = dealt_pair(http)
    with south.live() as live:
        live.next()
    state = north.when(lambda state: not state["seats"][1]["connected"])
    assert not state["seats"][1]["away"]
    assert refusal(north.act("seat", seat=1, to="heavy")) == (409, "seat-in-use")
    assert refusal(north.act("seat", seat=0, to="heavy")) == (409, "seat-in-use")


def test_somebody_whose_phone_has_slept_comes_back_to_their_seat(impatient):
    north, south = dealt_pair(impatient)
    hand = north.state()["view"]["hand"]
    with south.live() as live:
        state = live.when(lambda state: state["seats"][0]["away"])
        assert (state["host"], state["you"]["is_host"], names(state)[0]) == (0, False, "North")
        assert refusal(south.act("seat", seat=0, to="human")) == (403, "not-host")
        assert (north.state()["view"]["hand"], north.state()["you"]["is_host"]) == (hand, True)


def test_a_stand_in_plays_the_hand_out_and_the_token_still_works(impatient):
    north, south = dealt_pair(impatient)
    with north.live() as live:
        live.when(lambda state: state["seats"][1]["away"])
        state = ok(north.act("seat", seat=1, to="heavy"))
    assert state["chat"][-1]["text"] == "Heavy is playing for South, who is away."
    assert finish_hand(north)["phase"] == south.state()["phase"] == "over"


def test_between_hands_a_bots_seat_goes_to_a_latecomer_who_is_watching(http):
    north = Caller.create(http, "human", "heavy", rules={"target": 1000})
    north.ready()
    late = north.invite("West", watch=True)
    finish_hand(north)
    with late.live() as live:
        watching = live.next()
        assert (late.seat, watching["view"]["hand"]) == (None, [])
        ok(north.act("seat", seat=1, to=watching["you"]["id"]))
        north.ready(), late.ready()
        assert len(live.when(lambda state: state["phase"] == "playing")["view"]["hand"]) == 7


def test_the_host_removes_spectators_and_can_keep_them_out(http):
    north, _ = dealt_pair(http)
    guest = north.invite("West", watch=True)
    with guest.live() as named, north.stranger.live() as nameless:
        for spectator in north.when(lambda state: len(state["spectators"]) == 2)["spectators"]:
            state = ok(north.act("remove", spectator=spectator["id"]))
        assert state["spectators"] == []
        assert named.ending() == ("bad-token", 4401)
        assert nameless.ending() == ("removed", 4403)
    assert refusal(north.act("remove", spectator=1)) == (422, "no-such-spectator")
    assert refusal(north.stranger.get()) == (403, "removed")
    assert refusal(north.stranger.post("join", watch=True)) == (403, "removed")
    ok(north.act("spectators", allow=False)), ok(north.act("spectators", allow=True))
    with north.stranger.live() as returned:
        returned.next()
        ok(north.act("spectators", allow=False))
        assert returned.ending() == ("no-spectators", 4403)
    assert refusal(north.stranger.get("record")) == (403, "no-spectators")
    assert refusal(north.stranger.post("join", watch=True)) == (403, "no-spectators")


@pytest.mark.parametrize(
    ("game", "rules", "best"),
    [("draw", {"target": 1000}, max), ("mexican-train", {"max_pip": 6}, min)],
)
def test_the_host_ends_a_match_early_on_the_scores_so_far(http, game, rules, best):
    north, south = dealt_pair(http, game=game, rules=rules)
    scores = finish_hand(north, south)["view"]["scores"]
    north.ready(), south.ready()
    mover, _ = mover_and_other(north, south)
    legal = mover.state()["view"]["legal_moves"]
    assert refusal(south.act("end")) == (403, "not-host")
    ok(north.act("end"))
    state = mover.state(words=True)
    view = state["view"]
    assert (state["phase"], state["ended_early"], state["fairness"]) == ("over", True, None)
    assert (view["is_over"], view["turn"], view["legal_moves"]) == (True, None, [])
    assert view["winners"] == ([] if scores[0] == scores[1] else [scores.index(best(scores))])
    assert state["words"]["match_result"]
    assert refusal(mover.post("moves", version=state["version"], move=legal[0])) == (409, "not-now")
    assert len(ok(north.get("record"))["hands"]) == 1
    ok(south.post("rematch"))


def test_a_player_moves_their_seat_to_another_device(http):
    north, south = dealt_pair(http)
    before = south.state()
    transfer = ok(south.post("transfer"))
    assert transfer["url"].endswith(f"/t/{south.id}#claim={transfer['claim']}")
    with south.live() as old_device:
        old_device.next()
        moved = north.invite(claim=transfer["claim"].lower())
        assert old_device.ending() == ("bad-token", 4401)
    assert moved.state() == before
    assert refusal(south.get()) == (401, "bad-token")
    assert refusal(north.stranger.post("join", claim=transfer["claim"])) == (401, "bad-claim")


def test_a_seat_moves_at_every_rematch_of_its_table_too(http):
    north, south = dealt_pair(http)
    ok(north.act("resign"))
    next_id = ok(north.post("rematch"))["id"]
    with Caller(http, next_id, south.token).live() as old_device:
        old_device.next()
        moved = north.invite(claim=ok(south.post("transfer"))["claim"])
        assert old_device.ending() == ("bad-token", 4401)
    there = Caller(http, next_id, moved.token)
    again = there.invite(claim=ok(there.post("transfer"))["claim"])
    assert refusal(moved.get()) == (401, "bad-token")
    assert Caller(http, north.id, again.token).state()["seat"] == 1


def test_a_claim_follows_its_holder_and_lapses_with_their_seat(http):
    north = Caller.create(http, "human", "human", "human")
    south, west = north.invite("South"), north.invite("West")
    souths, wests = (ok(player.post("transfer"))["claim"] for player in (south, west))
    ok(north.act("arrange", order=[0, 2, 1]))
    assert north.invite(claim=souths).state()["you"]["name"] == "South"
    ok(north.act("seat", seat=1, to="human"))
    north.invite("East")
    assert refusal(north.stranger.post("join", claim=wests)) == (401, "bad-claim")


def test_a_claim_runs_out(http, monkeypatch):
    monkeypatch.setattr("bonepile.server.api.tables.TRANSFER_SECONDS", -1)
    north = Caller.create(http, "human", "human")
    claim = ok(north.post("transfer"))["claim"]
    assert refusal(north.stranger.post("join", claim=claim)) == (401, "bad-claim")


def test_an_old_idempotency_key_does_not_win_back_a_seat_that_has_moved(http):
    def create():
        return http.post("/api/tables", json={}, headers={"Idempotency-Key": "moved on"})

    made = ok(create())
    me = Caller(http, made["id"], made["token"])
    me.invite(claim=ok(me.post("transfer"))["claim"])
    assert refusal(create()) == (409, "seat-in-use")


def test_whoever_runs_the_server_recovers_a_seat_while_it_is_running(http, capsys):
    north, south = dealt_pair(http)
    hand, data = south.state()["view"]["hand"], f"--data={http.registry.settings.data}"
    code = ok(north.get("invitation"))["code"]
    assert run(["seat", data]) == run(["seat", code, data]) == 0
    listing = capsys.readouterr().out
    assert f"{code}  matador" in listing
    assert "1  human  South" in listing
    assert run(["seat", f"{http.base_url}/t/{north.id}", "1", data]) == 0
    claim = capsys.readouterr().out.partition("#claim=")[2].split()[0]
    assert north.invite(claim=claim).state()["view"]["hand"] == hand
    assert refusal(south.get()) == (401, "bad-token")
    assert run(["seat", code, "2", data]) == run(["seat", "AAAA-AAAA", data]) == 2


def test_the_clock_is_off_unless_asked_for_and_then_moves_for_a_slow_player(http):
    north, south = dealt_pair(http)
    assert north.state()["clock"] is None
    ok(north.act("clock", seconds=5))
    clock = mover_and_other(north, south)[0].move()["clock"]
    assert 0 <= clock["remaining"] <= clock["seconds"] == 5
    with south.live() as live:
        live.when(lambda state: state["made_by"].get("1") == "The clock")


def test_the_clock_waits_while_everybody_is_away(impatient):
    north, _ = dealt_pair(impatient, clock=600)
    with north.stranger.live() as live:
        live.when(lambda state: state["clock"]["paused"])
    assert not north.state()["clock"]["paused"]


def test_a_table_that_only_this_computer_can_reach_says_how_to_open_it_up(http):
    me = Caller.create(http, "human", "human")
    invitation = ok(me.get("invitation"))
    assert invitation["url"] == f"{http.base_url}/t/{me.id}"
    assert invitation["qr"].startswith("data:image/svg+xml")
    assert "--host 0.0.0.0" in invitation["advice"]
    assert invitation == ok(me.stranger.get("invitation"))


@pytest.mark.parametrize(
    ("settings", "site"),
    [
        ({"network_url": "http://192.168.1.5:8777"}, "http://192.168.1.5:8777"),
        ({"public_url": "https://dominoes.example.org"}, "https://dominoes.example.org"),
    ],
)
def test_an_invitation_gives_the_address_that_others_can_use(serve, settings, site):
    me = Caller.create(serve(**settings), "human", "human")
    invitation = ok(me.get("invitation"))
    assert (invitation["url"], invitation["advice"]) == (f"{site}/t/{me.id}", None)
