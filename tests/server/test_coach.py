import json

import pytest

from tests.server.client import Caller, dealt_pair, mover_and_other, ok, refusal
from tests.tools import ROOT

MINE = ["6-6", "5-2", "3-1"]
REPORT = {"rules": {"hand_size": 3}, "hand": " ".join(MINE), "moves": ["6-6", "1-4@6"]}


def against_the_computer(http, theirs):
    order = {"rules": REPORT["rules"], "moves": REPORT["moves"]}
    return Caller.create(http, "human", "heavy", deals=[{"hands": [MINE, theirs]}], **order)


def recorded(http, name, encoding="utf-8"):
    text = (ROOT / f"tests/data/records/{name}.json").read_text(encoding="utf-8")
    record = ok(http.post("/api/coach/record", content=text.encode(encoding)))
    return [record["game"] | hand for hand in record["hands"]]


def test_against_the_computer_a_hint_is_free_but_makes_the_game_practice(http):
    me = Caller.create(http, "human", "heavy")
    me.ready()
    state = me.on_turn()
    ok(me.post("coach", ask="tracker"))
    assert not me.state()["practice"]
    best, *_ = ok(me.post("coach", ask="hint"))["hint"]["candidates"]
    assert best["move"] in state["view"]["legal_moves"]
    assert (me.state()["practice"], me.state()["chat"]) == (True, [])
    ok(me.post("moves", version=state["version"], move=best["move"]))


def test_a_worker_is_sent_nothing_that_depends_on_a_hidden_tile(http, monkeypatch):
    sent = []

    async def keep(*job):
        sent.append(job)
        return {}

    monkeypatch.setattr(http.registry.workers, "run", keep)
    for theirs in (["4-1", "5-5", "3-3"], ["4-1", "0-0", "6-1"]):
        ok(against_the_computer(http, theirs).post("coach", ask="hint"))
    assert sent[0] == sent[1]


def test_between_people_the_host_allows_hints_and_everybody_sees_each_one(http):
    north, south = dealt_pair(http)
    mover, other = mover_and_other(north, south)
    assert refusal(mover.post("coach", ask="hint")) == (403, "no-hints")
    assert refusal(south.act("hints", allow=True)) == (403, "not-host")
    assert ok(north.act("hints", allow=True))["allows_hints"]
    assert refusal(other.post("coach", ask="hint")) == (409, "not-your-turn")
    assert refusal(north.stranger.post("coach", ask="tracker")) == (401, "no-token")
    for _ in range(2):
        ok(mover.post("coach", ask="hint"))
    assert [line["text"] for line in north.stranger.state()["chat"]][-2:] == [
        "Hints are now allowed for everybody.",
        f"{['North', 'South'][mover.seat]} asked for a hint at move 1 of hand 1.",
    ]


def test_an_entry_is_written_in_full_asked_about_or_refused_with_its_cause(http):
    def enter(entry):
        return http.post("/api/coach/position", json=REPORT | {"entry": entry})

    assert ok(enter("13@4"))["moves"] == ["6-6", "1-4@6-6", "3-1@1-4"]
    assert ok(enter("5-2"))["choices"]["2-5@1-4"] == "You played 5-2 on the 4, with the 5 out."
    assert enter("6-6").json()["message"].startswith("6-6 is already on the table")


def test_a_review_tells_its_progress_and_each_position_can_be_rebuilt_from_it(http):
    hand = recorded(http, "block-matador", "utf-16")[0]
    *progress, last = map(json.loads, http.post("/api/coach/review", json=hand).text.splitlines())
    shares = [line["progress"] for line in progress]
    assert (shares[0], shares[-1], len(shares)) == (0, 1, len(hand["moves"]) + 1)
    at, step = next(pair for pair in enumerate(last["review"]["steps"]) if pair[1]["choice"])
    seen = last["review"]["seen"][step["seat"]]
    report = hand | seen | {"seat": step["seat"], "moves": seen["moves"][:at]}
    verdict = ok(http.post("/api/coach/verdict", json=report | {"entry": step["move"]}))
    assert verdict["played"]["move"] == step["move"]


def test_a_review_of_moves_that_cannot_be_ends_in_a_refusal(http):
    hand = recorded(http, "draw")[0] | {"moves": ["pass"]}
    last = json.loads(http.post("/api/coach/review", json=hand).text.splitlines()[-1])
    assert last["refusal"]["message"].startswith("Hand 1, move 1 ('pass'): ")


def test_a_record_may_be_as_large_as_a_file_and_no_larger(http):
    text = (ROOT / "tests/data/records/draw.json").read_bytes()
    ok(http.post("/api/coach/record", content=text.ljust(200_000)))
    assert refusal(http.post("/api/coach/record", content=text[:80])) == (422, "not-json")
    assert refusal(http.post("/api/coach/record", content=b" " * 5_000_001)) == (413, "too-large")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("position", REPORT | {"seat": 7}),
        ("position", REPORT | {"names": ["North"]}),
        ("position", REPORT | {"hand": "\ud800"}),
        ("advice", REPORT | {"scores": [10**40, 0]}),
        ("advice", REPORT | {"rules": {"players": [2]}}),
        ("verdict", REPORT),
        ("score", {"entries": [{"left": ["1", "2"], "out": -1}]}),
        ("puzzles/0", {}),
        pytest.param("puzzles/" + "9" * 5000, {}, id="puzzles/999..."),
        ("puzzles/1", {"move": "9-9"}),
    ],
)
def test_a_bad_question_is_refused_in_the_usual_shape(http, route, body):
    assert refusal(http.post(f"/api/coach/{route}", content=json.dumps(body)))[0] == 422


@pytest.mark.parametrize("route", ["position", "advice", "verdict", "score", "review"])
@pytest.mark.parametrize("depth", [150, 900])
def test_deeply_nested_rules_are_refused(http, route, depth):
    body = '{"hand": "", "deal": {}, "rules": {"target": ' + "[" * depth + "]" * depth + "}}"
    last = json.loads(http.post(f"/api/coach/{route}", content=body).text.splitlines()[-1])
    assert last.get("refusal", last)["code"] in ("bad-request", "bad-option", "bad-rules")


def test_a_puzzle_number_of_any_length_is_simply_not_found(http):
    assert http.get("/puzzle/" + "9" * 5000).status_code == 404


def test_a_choice_between_equal_ends_is_listed_once(http):
    report = REPORT | {"moves": ["6-6", "1-6@6-6"], "entry": "5-2"}
    assert len(ok(http.post("/api/coach/position", json=report))["choices"]) == 2
