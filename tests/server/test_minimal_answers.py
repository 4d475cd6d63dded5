"""A move that asks for a minimal answer is the same move, with the same refusals."""

import pytest

from tests.server.client import MINIMAL, Caller, dealt_pair, mover_and_other, refusal


def test_it_is_acknowledged_once_and_the_sockets_bring_the_state(http):
    mover, other = mover_and_other(*dealt_pair(http))
    with mover.live() as own, other.live() as others:
        before = own.next()
        order = {"version": before["version"], "move": before["view"]["legal_moves"][0]}
        answer = mover.post("moves", MINIMAL, **order)
        assert (answer.status_code, answer.content) == (204, b"")
        assert answer.headers["preference-applied"] == "return=minimal"
        assert answer.headers["content-security-policy"]
        for caller, live in ((mover, own), (other, others)):
            state = live.when(lambda state: state["version"] > before["version"])
            assert state["version"] == before["version"] + 1
            assert state["view"] == caller.state()["view"]
        assert refusal(mover.post("moves", MINIMAL, **order)) == (409, "stale")


def test_it_is_refused_just_as_any_move_is(http):
    mover, other = mover_and_other(*dealt_pair(http))
    state = mover.state()
    legal = {"version": state["version"], "move": state["view"]["legal_moves"][0]}
    attempts = [
        (mover.stranger, {}, legal, "no-token"),
        (Caller(http, mover.id, "wrong"), {}, legal, "bad-token"),
        (Caller(http, "nowhere", mover.token), {}, legal, "no-table"),
        (mover.invite(watch=True), {}, legal, "not-seated"),
        (other, {}, legal, "not-your-turn"),
        (mover, {"Origin": "https://elsewhere.example"}, legal, "bad-origin"),
        (mover, {}, legal | {"version": 0}, "stale"),
        (mover, {}, legal | {"version": "1"}, "bad-request"),
        (mover, {}, legal | {"move": "x" * 70_000}, "too-large"),
        (mover, {}, {}, "bad-request"),
    ]
    for caller, headers, body, code in attempts:
        usual = caller.post("moves", headers, **body)
        minimal = caller.post("moves", headers | MINIMAL, **body)
        assert refusal(minimal)[1] == code
        assert (minimal.status_code, minimal.json()) == (usual.status_code, usual.json())
    assert mover.state()["version"] == state["version"]


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"[" * 50_000], ids=range(4))
def test_a_body_that_is_not_a_json_object_is_refused(http, body):
    answer = http.post("/api/tables/any/moves", content=body, headers=MINIMAL)
    assert refusal(answer) == (422, "bad-request")


def test_the_next_hand_can_be_asked_for_with_no_answer(http):
    me = Caller.create(http, "human", "local")
    assert me.post("ready", MINIMAL, hand=0).status_code == 204
    assert me.state()["phase"] == "playing"


def test_other_routes_pass_over_the_preference(http):
    me = Caller.create(http, "human", "human")
    assert me.post("actions", MINIMAL, action="chat", text="Hello").json()["id"] == me.id
    assert refusal(http.get(f"/api/tables/{me.id}/moves", headers=MINIMAL))[0] == 405
