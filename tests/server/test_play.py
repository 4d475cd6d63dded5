"""Games played through the routes that outside programs rely on."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

import bonepile
from tests.server.client import DEAL, Caller, dealt_pair, finish_hand, mover_and_other, ok, refusal


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_match_of_each_game_is_played_against_bots_with_the_fixed_fields_alone(http, game):
    rules = bonepile.rules(game)
    short = (
        {"rounds": 2, "max_pip": 6}
        if rules.is_round_game
        else {"target": 2 if rules.six_love else 15}
    )
    me = Caller.create(http, "human", *["heavy"] * (rules.players - 1), game=game, rules=short)
    assert me.state()["view"] is None
    commitments = []
    while not (state := me.state())["view"] or not state["view"]["is_over"]:
        commitments.append(state["commitment"])
        ok(me.post("ready", hand=len(commitments) - 1, entropy="mine"))
        finish_hand(me)
    record = ok(me.get("record"))
    assert state["view"] == bonepile.Match.from_record(record).view(0).to_dict()
    assert [hand["fairness"]["commitment"] for hand in record["hands"]] == commitments
    assert {hand["fairness"]["entropy"][0] for hand in record["hands"]} == {"mine"}


def test_every_field_of_a_new_table_is_optional(http):
    made = ok(http.post("/api/tables"))
    state = Caller(http, made["id"], made["token"]).state()
    assert state["game"] == "matador"
    assert [seat["kind"] for seat in state["seats"]] == ["human", "bot"]


def test_the_seats_set_the_number_of_players_and_the_caller_takes_the_first_human_one(http):
    me = Caller.create(http, "heavy", "human", "heavy", "human")
    assert me.seat == 1
    assert [seat["name"] for seat in me.state()["seats"]] == ["Heavy", "Player 2", "Heavy 2", None]


@pytest.mark.parametrize(
    ("order", "code"),
    [
        ({"game": "chess"}, "unknown-game"),
        ({"rules": {"target": -1}}, "bad-option"),
        ({"seats": ["human", "wizard"]}, "unknown-bot"),
        ({"seats": ["heavy", "heavy"]}, "bad-seats"),
        ({"seats": ["human"] * 3, "rules": {"players": 2}}, "bad-seats"),
        ({"seats": ["human"] * 5}, "bad-option"),
        ({"seats": "human"}, "bad-request"),
        ({"seats": ["human", "human"], "deals": [DEAL]}, "bad-seats"),
        ({"deals": [{"hands": [["6-6"], ["6-6"]]}]}, "bad-deal"),
        ({"moves": ["6-6"]}, "bad-request"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(http, order, code):
    assert refusal(http.post("/api/tables", json=order)) == (422, code)


def test_a_hand_is_dealt_once_every_seat_is_taken_and_every_person_has_asked(http):
    north = Caller.create(http, "human", "human")
    assert north.ready()["view"] is None
    assert refusal(north.post("moves", version=1, move="6-6")) == (409, "not-dealt")
    south = north.invite()
    assert south.state()["view"] is None
    assert refusal(south.post("ready", hand=1)) == (409, "wrong-hand")
    assert len(south.ready()["view"]["hand"]) == 7
    assert refusal(south.post("ready", hand=1)) == (409, "wrong-hand")
    assert refusal(north.stranger.post("join")) == (409, "table-full")


def test_a_refused_move_says_why_and_changes_nothing(http):
    me = Caller.create(http, "human", "local", deals=[DEAL], moves=["6-6"])
    before = me.state()
    response = me.post("moves", version=before["version"], move="2-2")
    assert response.status_code == 422
    assert "needs a 1" in response.json()["message"]
    assert ok(me.get("check", move="2-2")) == {"move": None, "refusal": response.json()}
    assert refusal(me.post("moves", version=before["version"], move="what"))[0] == 422
    assert ok(me.get("check", move="[2|1]")) == {"move": "1-2@6-6", "refusal": None}
    assert me.state() == before


def test_only_the_player_on_turn_can_move(http):
    mover, other = mover_and_other(*dealt_pair(http))
    state = mover.state()
    order = {"version": state["version"], "move": state["view"]["legal_moves"][0]}
    assert refusal(other.post("moves", **order)) == (409, "not-your-turn")
    assert refusal(other.stranger.post("moves", **order)) == (401, "no-token")
    assert refusal(other.invite(watch=True).post("moves", **order)) == (403, "not-seated")
    assert mover.state()["version"] == state["version"]


def test_a_double_clicked_draw_draws_once(http):
    me = Caller.create(http, "human", "local", deals=[DEAL], rules={"voluntary_draw": True})
    state = me.move()
    clicks = together(*[lambda: me.post("moves", version=state["version"], move="draw")] * 6)
    assert sorted(click.status_code for click in clicks) == [200] + [409] * 5
    assert {refusal(click) for click in clicks if click.is_error} == {(409, "stale")}
    assert me.state()["view"]["tile_counts"] == [6, 8]


def test_chat_names_and_presence_do_not_make_a_move_stale(http):
    mover, other = mover_and_other(*dealt_pair(http))
    state = mover.state()
    ok(other.act("chat", text="Your go"))
    ok(other.act("rename", name="West"))
    with other.live() as live, other.invite(watch=True).live() as watching:
        live.next(), watching.next()
        assert mover.move(state)["version"] == state["version"] + 1


def test_two_people_asking_for_the_next_hand_together_get_exactly_one(http):
    north, south = dealt_pair(http, rules={"target": 1000})
    finish_hand(north, south)
    asks = together(*[lambda who=who: who.post("ready", hand=1) for who in (north, south) * 3])
    assert {ask.status_code for ask in asks} == {200}
    assert north.state()["view"]["hand_number"] == 1
    assert [seat["ready"] for seat in north.state()["seats"]] == [False, False]


def test_two_people_asking_for_a_rematch_together_get_one_with_the_same_seats_and_rules(http):
    north, south = dealt_pair(http, game="block", rules={"target": None, "hand_size": 3})
    assert refusal(north.post("rematch")) == (409, "not-now")
    old = finish_hand(north, south)
    answers = [
        ok(one)
        for one in together(*[lambda who=who: who.post("rematch") for who in (north, south) * 2])
    ]
    assert {answer["id"] for answer in answers} == {north.state()["rematch"]}
    new = Caller(http, answers[0]["id"], south.token).state()
    assert (new["seat"], new["view"], new["rules"]) == (1, None, old["rules"])
    assert [seat["name"] for seat in new["seats"]] == ["North", "South"]
    assert new["commitment"] != old["commitment"]


def test_a_create_or_join_sent_again_with_its_key_gets_the_same_seat(http):
    def send(path, key, **body):
        return ok(http.post(path, json=body, headers={"Idempotency-Key": key}))

    key, other_key = str(uuid.uuid4()), str(uuid.uuid4())
    first, *again = together(*[lambda: send("/api/tables", key, seats=["human"] * 3)] * 4)
    assert again == [first] * 3
    assert send("/api/tables", other_key, seats=["human"] * 3)["id"] != first["id"]
    join = f"/api/tables/{first['id']}/join"
    joined, *again = together(*[lambda: send(join, other_key, name="South")] * 4)
    assert again == [joined] * 3
    south = Caller(http, first["id"], joined["token"])
    assert ok(south.post("join")) == joined
    assert [seat["kind"] for seat in south.state()["seats"]] == ["human", "human", "open"]


def test_the_record_holds_only_finished_hands(http):
    north, south = dealt_pair(http, rules={"target": 1000})
    assert ok(north.get("record"))["hands"] == []
    assert north.state()["fairness"] is None
    shown = finish_hand(north, south)["fairness"]
    north.ready(), south.ready()
    (hand,) = ok(north.stranger.get("record"))["hands"]
    assert shown == hand["fairness"] | {"deal": hand["deal"]}
    assert shown["entropy"] == ["north", "south"]
    assert north.state()["fairness"] is None


def test_a_table_answers_to_its_code_however_it_is_typed(http):
    me = Caller.create(http, "human", "human")
    code = ok(me.get("invitation"))["code"]
    for typed in (code, code.lower(), code.replace("-", " ")):
        assert Caller(http, typed).state()["id"] == me.id
    assert refusal(Caller(http, "AAAA-AAAA").get()) == (404, "no-table")
