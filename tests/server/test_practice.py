"""Playing alone: take-backs, replayed deals, pass-and-play, lessons and results."""

import bonepile
from tests.server.client import DEAL, Caller, dealt_pair, finish_hand, mover_and_other, ok, refusal


def summaries(http, *callers):
    held = [{"id": caller.id, "token": caller.token} for caller in callers]
    return ok(http.post("/api/summaries", json={"tables": held}))


def after_a_play(me):
    """The states before and after the caller's first tile."""
    while (before := me.on_turn())["view"]["legal_moves"][0] in ("draw", "pass"):
        me.move(before)
    me.move(before)
    return before, me.on_turn()


def test_taking_back_returns_to_before_my_last_tile_and_marks_the_game_as_practice(http):
    me = Caller.create(http, "human", "heavy", rules={"hand_size": 14})
    assert not me.ready()["you"]["can_take_back"]
    before, after = after_a_play(me)
    assert after["you"]["can_take_back"]
    assert not after["practice"]
    back = ok(me.act("take-back", version=after["version"]))
    assert (back["view"], back["practice"]) == (before["view"], True)
    assert refusal(me.act("take-back", version=after["version"])) == (409, "stale")
    assert refusal(me.post("moves", version=before["version"], move="draw")) == (409, "stale")


def test_no_move_is_taken_back_from_another_person(http):
    mover, _ = mover_and_other(*dealt_pair(http))
    state = mover.move()
    assert not state["you"]["can_take_back"]
    assert refusal(mover.act("take-back", version=state["version"])) == (409, "not-now")


def test_a_finished_deal_can_be_replayed_from_the_other_seat(http):
    me = Caller.create(http, "human", "heavy", rules={"target": 1000})
    me.ready()
    assert refusal(me.post("rematch", same_deals=True)) == (409, "not-now")
    deal = finish_hand(me)["fairness"]["deal"]
    answer = ok(me.post("rematch", same_deals=True))
    state = Caller(http, answer["id"], me.token).state()
    assert (answer["seat"], state["practice"]) == (1, True)
    assert sorted(state["view"]["hand"]) == sorted(deal["hands"][1])
    assert ok(me.post("rematch", same_deals=True)) == answer
    me.ready()
    finish_hand(me)
    assert ok(me.post("rematch", same_deals=True)) != answer


def test_a_deal_is_not_replayed_against_a_person(http):
    north, south = dealt_pair(http)
    finish_hand(north, south)
    assert refusal(north.post("rematch", same_deals=True)) == (409, "not-now")


def test_one_device_holds_several_seats_and_sees_the_one_on_turn(http):
    me = Caller.create(http, "human", "local", "local", name="North", names=[None, "East", None])
    state = me.ready()
    assert [seat["name"] for seat in state["seats"]] == ["North", "East", "Player 3"]
    assert state["you"]["seats"] == [0, 1, 2]
    shown = set()
    while not state["view"]["hand_over"]:
        assert state["seat"] == state["view"]["seat"] == state["view"]["turn"]
        shown.add(state["seat"])
        state = me.move(state)
    assert shown == {0, 1, 2}
    assert not any(line.startswith("You") for line in me.state(words=True)["words"]["events"])


def test_a_lesson_starts_at_once_from_its_deal_and_takes_no_other_person(http):
    me = Caller.create(http, "human", "heavy", deals=[DEAL], moves=["6-6", "1-0@6-6"])
    state = me.state()
    assert (state["practice"], state["view"]["legal_moves"]) == (True, ["draw"])
    assert refusal(me.stranger.post("join")) == (409, "table-full")
    assert refusal(me.act("seat", seat=1, to="human")) == (409, "not-now")
    assert finish_hand(me)["fairness"] is None


def test_stepping_back_shows_what_the_seat_saw_then_and_offers_no_move(http):
    north, south = dealt_pair(http)
    wants = {"layout": "tall", "words": True}
    seen = [north.state(**wants)]
    while not seen[-1]["view"]["hand_over"]:
        (north, south)[seen[-1]["view"]["turn"]].move()
        seen.append(north.state(**wants))
    for count, then in enumerate(seen):
        past = north.state(at=count, **wants)
        assert past["view"] == then["view"] | {"legal_moves": []}
        assert past["layout"] == then["layout"]
        assert past["words"] == then["words"] | {"moves": {}, "choices": {}}
    assert refusal(north.get(at=len(seen))) == (422, "bad-request")
    assert north.state(**wants) == seen[-1]


def test_my_tables_are_listed_and_my_results_counted_by_game_and_level(http):
    finished = [Caller.create(http, "human", bot) for bot in ("heavy", "heavy", "random")]
    for me in finished:
        me.ready()
        finish_hand(me)
    practice = Caller.create(http, "human", "heavy", deals=[DEAL])
    finish_hand(practice)
    mover, _ = mover_and_other(*dealt_pair(http, game="draw"))
    not_mine = Caller(http, Caller.create(http, "human", "human").id, "guess")

    answer = summaries(http, *finished, practice, mover, not_mine, Caller(http, "gone", "x"))

    listed = {table["id"]: table for table in answer["tables"]}
    assert list(listed) == [me.id for me in (mover, practice, *reversed(finished))]
    assert (listed[mover.id]["your_turn"], listed[mover.id]["outcome"]) == (True, None)
    expected = {bot: {"won": 0, "lost": 0, "tied": 0} for bot in ("heavy", "random")}
    for me in finished:
        match = bonepile.Match.from_record(ok(me.get("record")))
        outcome = {(0,): "won", (1,): "lost", (): "tied"}[match.winners]
        assert (listed[me.id]["outcome"], listed[me.id]["scores"]) == (outcome, list(match.scores))
        expected[match.players[1].lower()][outcome] += 1
    assert {row.pop("level"): row for row in answer["results"]} == {
        bot: {"game": "matador", **tally} for bot, tally in expected.items()
    }


def test_partners_win_together_and_a_partners_level_is_not_the_opponents(http):
    me = Caller.create(
        http, "human", "random", "heavy", "random", game="partnership", rules={"target": None}
    )
    me.ready()
    winners = tuple(finish_hand(me)["view"]["winners"])
    (row,) = summaries(http, me)["results"]
    assert row["level"] == "random"
    assert row[{(0, 2): "won", (1, 3): "lost", (): "tied"}[winners]] == 1
