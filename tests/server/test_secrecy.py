"""Two games that differ only in tiles that somebody cannot see must look the same to them."""

import json
import random
import re
from contextlib import ExitStack

import pytest

import bonepile
from bonepile.game.deal import Deal, Fairness, seeded_deal
from bonepile.site.addresses import Addresses
from bonepile.tables.tokens import spoken
from tests.server.client import Caller, dealt_pair, finish_hand, ok, refusal
from tests.server.process import PATIENCE

MOVES = 8
QUICK = ("matador", "all-fives", "dominican", "mexican-train", "chicken-foot")
EVERYTHING = {"layout": "wide", "words": True}


def twin_deals(rules, watcher):
    """Two deals and the moves that both allow, which differ in all that `watcher` has not seen."""
    for seed in range(1000):
        rng, deal = random.Random(seed), seeded_deal(rules, 0, seed)
        match = bonepile.Match(rules, deal=deal)
        while not match.hand_over and len(match.view(None).history) < MOVES:
            match.play(rng.choice(match.legal_moves()))
        history = match.view(watcher).history
        seen = {str(event.move.tile) for event in history} | set(map(str, match.view(watcher).hand))
        written = deal.to_dict(rules)
        order = [tile for tiles in (*written["hands"], written["boneyard"]) for tile in tiles]
        hidden = [at for at, tile in enumerate(order) if tile not in seen]
        tiles = list(deal.tiles)
        for at, source in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            tiles[at] = deal.tiles[source]
        twin = Deal(tuple(tiles), deal.starter)
        other = bonepile.Match(rules, deal=twin)
        try:
            for event in history:
                other.play(event.move)
        except bonepile.IllegalMoveError:
            continue
        is_alike = not match.hand_over and other.view(watcher) == match.view(watcher)
        if is_alike and other.view(1).hand != match.view(1).hand:
            return deal, twin, history
    raise AssertionError("No pair of deals was found.")


def transcript(http, monkeypatch, rules, deal, history, watcher):
    """Every byte that the watcher is sent, but for the table's id and the commitments."""
    proof = Fairness("commitment", str(deal.tiles), ("",) * rules.players)
    monkeypatch.setattr(
        "bonepile.tables.dealing.fair_deal", lambda *_: deal._replace(fairness=proof)
    )
    host = Caller.create(http, *["human"] * rules.players, game=rules.game)
    players = [host, *(host.invite() for _ in range(1, rules.players))]
    me = host.stranger if watcher is None else players[watcher]
    tiles = [f"{high}-{low}" for high in range(7) for low in range(high + 1)]
    heard = []

    def hear(response):
        headers = {name: value for name, value in response.headers.items() if name != "date"}
        if "content-encoding" in headers:
            del headers["content-length"]  # It varies with the id and the commitment.
        heard.append(f"{response.status_code} {headers} {response.text}")

    def look():
        hear(me.get(**EVERYTHING))
        hear(me.get("record"))

    with ExitStack() as sockets:
        live = sockets.enter_context(me.live(**EVERYTHING))
        heard.append(live.socket.recv(PATIENCE))
        look()
        for player in players:
            player.ready()
            heard.append(live.socket.recv(PATIENCE))
        for event in history:
            version = json.loads(heard[-1])["version"]
            answer = players[event.seat].post("moves", version=version, move=str(event.move))
            assert answer.status_code == 200
            if event.seat == watcher:
                hear(answer)
            look()
            heard.append(live.socket.recv(PATIENCE))
        version = json.loads(heard[-1])["version"]
        heard.append(sockets.enter_context(me.live(**EVERYTHING)).socket.recv(PATIENCE))
        for move in ["draw", "pass", "draw=6-6", *tiles[:: 1 if watcher == 0 else 28]]:
            hear(me.get("check", move=move))
        hear(me.post("moves", version=version, move="6-6@6-6@6-6"))
        hear(me.get(at=len(history) // 2, **EVERYTHING))
        hear(me.post("rematch", same_deals=True))
        hear(http.get(f"/t/{me.id}"))
        hear(http.post("/api/summaries", json={"tables": [{"id": me.id, "token": me.token or ""}]}))
        ok(host.act("end"))
        look()
    varying = rf'{me.id}|{spoken(me.id)}|(?<="commitment":")[0-9a-f]{{64}}|(?<="updated":)\d+'
    varying += r'|(?<="id":-)\d+'  # A spectator with no name gets a random number.
    return [re.sub(varying, "*", text) for text in heard]


@pytest.mark.parametrize("watcher", [0, None])
@pytest.mark.parametrize(
    "game",
    [one if one in QUICK else pytest.param(one, marks=pytest.mark.full) for one in bonepile.GAMES],
)
def test_hidden_tiles_make_no_difference_to_what_is_sent(http, monkeypatch, game, watcher):
    rules = bonepile.rules(game)
    deal, twin, history = twin_deals(rules, watcher)
    first = transcript(http, monkeypatch, rules, deal, history, watcher)
    assert first == transcript(http, monkeypatch, rules, twin, history, watcher)


def test_the_comparison_notices_a_seat_whose_own_tiles_differ(http, monkeypatch):
    rules = bonepile.rules("matador")
    deal, twin, history = twin_deals(rules, 0)
    first = transcript(http, monkeypatch, rules, deal, history, 1)
    assert first != transcript(http, monkeypatch, rules, twin, history, 1)


def test_a_wrong_token_gets_401_and_nothing_else(http):
    north, _ = dealt_pair(http)
    for token in ("wrong", dealt_pair(http)[0].token):
        intruder = Caller(http, north.id, token)
        answers = [
            intruder.get(route, move="draw") for route in ("", "record", "invitation", "check")
        ]
        answers += [
            intruder.post(route, hand=0, version=0, move="draw")
            for route in ("moves", "ready", "join", "rematch", "transfer")
        ]
        answers.append(intruder.act("end"))
        assert {refusal(answer) for answer in answers} == {(401, "bad-token")}
    basic = http.get(f"/api/tables/{north.id}", headers={"Authorization": f"Basic {north.token}"})
    assert refusal(basic) == (401, "bad-token")


def test_tokens_keys_and_claims_are_not_stored_logged_or_put_in_an_invitation(
    serve, tmp_path, caplog
):
    caplog.set_level("INFO")
    http, key = serve(), "a key that only the client knows"
    made = ok(
        http.post("/api/tables", json={"seats": ["human"] * 2}, headers={"Idempotency-Key": key})
    )
    north = Caller(http, made["id"], made["token"])
    south = north.invite()
    north.ready(), south.ready()
    claim = ok(south.post("transfer"))["claim"]
    with north.live() as live:
        live.next()
        finish_hand(north, south)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("bonepile.db*")).decode("latin-1")
    assert north.id in stored
    told = stored + caplog.text + north.get("invitation").text + north.get("record").text
    for secret in (north.token, south.token, key, claim, claim.replace("-", "").lower()):
        assert secret not in told


def test_names_and_chat_stay_one_line_of_text(http):
    markup = "<b>[red]\u00e9\U0001f063</b>"
    me = Caller.create(http, "human", "human", name=f"\x1b[2J{markup}\u202e\n")
    state = ok(me.act("chat", text=f" {markup}\r\n\x9b0m\x00"))
    assert state["seats"][0]["name"] == f"[2J{markup}"
    assert state["chat"][0]["text"] == f"{markup} 0m"
    assert refusal(me.act("chat", text="\x07 ")) == (422, "bad-request")


@pytest.mark.parametrize(
    "path", ["/", "/healthz", "/api/tables/none", Addresses().static("icon.svg"), "/none"]
)
def test_every_answer_has_a_strict_content_security_policy(http, path):
    policy = http.get(path).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
