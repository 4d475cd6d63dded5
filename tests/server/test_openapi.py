"""/openapi.json tells the truth, and any input gets an answer of the promised shape."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bonepile.service import requests, responses
from tests.server.client import DEAL, Caller, Player, finish_hand, ok, refusal
from tests.tools import ROOT


@pytest.fixture(scope="module")
def document(http):
    return ok(http.get("/openapi.json"))


def operations(document):
    return {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def template_of(response, document):
    fits = (
        path
        for path in document["paths"]
        if re.fullmatch(path.replace("{id}", "[^/]+"), response.request.url.path)
    )
    return next(fits)


def as_a_player(http, seated):
    """An answer from each of the players' routes."""
    heard, player = [], Player.create(http, "North")
    player.heard = heard
    heard.append(Player.create(http).made)
    player.request("POST", "/api/me/tables", tables=[{"id": seated.id, "token": seated.token}])
    player.request("POST", "/api/open-tables", clock=600, rated=True)
    player.request("POST", "/api/me", name="South")
    player.request("POST", "/api/me/recovery-key")
    player.request("POST", "/api/devices", code=player.request("POST", "/api/me/link")["code"])
    player.key = heard[-1].json()["key"]
    for route in ("", "/tables", "/friends", "/ratings/matador", "/export"):
        player.request("GET", f"/api/me{route}")
    player.request("GET", "/api/open-tables")
    for method in ("PUT", "DELETE"):
        player.request(method, "/api/me/blocked/other")
    player.request("DELETE", f"/api/me/tables/{seated.id}")
    other = player.add_device()
    first = other.request("GET", "/api/me/devices")["devices"][0]["id"]
    other.request("DELETE", f"/api/me/devices/{first}")
    other.request("DELETE", "/api/me")
    return heard


def test_it_lists_the_routes_of_the_protocol_page_and_no_others(document):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| `(GET|POST|PUT|DELETE) (\S+)`",
        page.replace("\u2026", "/api/tables/{id}"),
        re.MULTILINE,
    )
    assert set(operations(document)) == set(rows)
    for name in re.findall(r'"#/components/schemas/(\w+)"', json.dumps(document)):
        assert name in document["components"]["schemas"]


def test_every_route_answers_with_exactly_the_fields_that_it_lists(http, document):
    me = Caller.create(http, "human", "heavy", clock=600)
    held = {"tables": [{"id": me.id, "token": me.token}]}
    heard = [me.get(), me.stranger.post("join", watch=True), me.post("ready", hand=0)]
    state = me.on_turn()
    heard += [me.get("check", move=move) for move in ("x", state["view"]["legal_moves"][0])]
    heard.append(me.post("moves", version=state["version"], move=state["view"]["legal_moves"][0]))
    finish_hand(me)
    heard += [
        me.act("chat", text="Hello"),
        me.get(layout="wide", words=True),
        me.stranger.get(),
    ]
    heard += [me.get("record"), me.get("invitation"), me.post("rematch"), me.post("transfer")]
    heard += [
        http.get("/healthz"),
        http.post("/api/tables"),
        http.post("/api/summaries", json=held),
    ]
    heard += as_a_player(http, me)
    unseen = set(operations(document))
    for response in heard:
        route = (response.request.method, template_of(response, document))
        unseen.discard(route)
        promise = operations(document)[route]["responses"]["200"]["content"]["application/json"]
        model = getattr(responses, promise["schema"]["$ref"].rpartition("/")[2])
        parsed = model.model_validate(ok(response), strict=True)
        assert parsed.model_dump(exclude_unset=True) == response.json()
    assert not unseen


def test_the_routes_that_need_a_token_say_so(http, document):
    stranger = Caller.create(http, "human", "human", "human").stranger
    body = {"version": 0, "move": "draw", "hand": 0, "action": "end", "tables": []}
    listed = operations(document)
    del listed["POST", "/api/devices"]  # It needs a code instead.
    for (method, path), operation in listed.items():
        answer = http.request(method, path.replace("{id}", stranger.id) + "?move=draw", json=body)
        needs_token = operation["security"] == [{"token": []}]
        assert answer.status_code == (401 if needs_token else 200), path
        assert set(operation["responses"]) - {"204"} == {"200", "4XX", "503"}


def test_only_a_move_and_asking_for_a_hand_offer_a_minimal_answer(document):
    offering = {
        path: it for (_, path), it in operations(document).items() if "204" in it["responses"]
    }
    assert set(offering) == {"/api/tables/{id}/moves", "/api/tables/{id}/ready"}
    for operation in offering.values():
        assert {part["name"] for part in operation["parameters"]} == {
            "id",
            "layout",
            "words",
            "Prefer",
        }


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b"[" * 50_000,
        b"9" * 5000,
        b'{"name": "\\ud800", "game": "\\ud800"}',
    ],
    ids=range(7),
)
def test_a_body_that_is_not_a_json_object_is_refused_in_the_usual_shape(http, body):
    assert refusal(http.post("/api/tables", content=body)) == (422, "bad-request")


def test_a_wrong_address_method_or_field_is_refused_in_the_usual_shape(http):
    me = Caller.create(http, "human", "human")
    assert refusal(http.get("/api/chairs")) == (404, "not-found")
    assert refusal(http.delete(f"/api/tables/{me.id}")) == (405, "method-not-allowed")
    assert refusal(me.get(layout="round")) == (422, "bad-request")
    assert me.post("moves", move="draw").json()["message"] == "version: Field required."


WORDS = ["human", "local", "heavy", "draw", "6-6", "1-0@6-6", "mexican-train", "", "\ud800", "\x00"]
SCALARS = st.sampled_from([None, True, 0, 1, 2, -1, 6, 2**63, 10**40, 0.5, *WORDS])
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["target", "reserve", "hands", "id", "token", "\ud800"]),
            inner,
            max_size=2,
        )
    ),
    max_leaves=4,
)
ACTIONS = {
    name: model
    for model in requests.AnyAction.__args__
    for name in model.model_fields["action"].annotation.__args__
}
REQUESTS = [
    ("/api/tables", requests.NewTable, {}),
    ("/api/tables", requests.NewTable, {"deals": [DEAL]}),
    ("/api/summaries", requests.Holdings, {}),
    ("/api/tables/{}/join", requests.Join, {}),
    ("/api/tables/{}/ready", requests.Ready, {"hand": 0}),
    ("/api/tables/{}/moves", requests.NewMove, {"version": 2}),
    *(("/api/tables/{}/actions", model, {"action": name}) for name, model in ACTIONS.items()),
]


@settings(max_examples=200)
@given(st.data())
def test_no_body_breaks_the_server_or_a_table(http, data):
    path, model, start = data.draw(st.sampled_from(REQUESTS))
    names = st.sampled_from([name for name in model.model_fields if name != "action"] or ["x"])
    body = start | data.draw(st.dictionaries(names, VALUES, max_size=2))
    me = Caller.create(http, "human", "local")
    if data.draw(st.booleans()):
        ok(me.post("ready", hand=0))
    headers = {"Authorization": f"Bearer {me.token}"}
    answer = http.post(path.format(me.id), content=json.dumps(body), headers=headers)
    assert answer.status_code == 200 or 400 <= refusal(answer)[0] < 500
    if answer.status_code == 200 and path == "/api/tables":
        me = Caller(http, answer.json()["id"], answer.json()["token"])
        ok(me.post("ready", hand=0))
    me.state(layout="tall", words=True)
