"""A result stands."""

import pytest

from tests.service.club import notices, play_hand, refused

LONG = {"target": 1000}


def test_resigning_gives_the_match_to_the_other_side(club):
    north, south = club.pair()
    state = south.act("resign")
    assert (state["phase"], state["view"]["winners"], state["fairness"]) == ("over", [0], None)
    assert (north.result(), south.result()) == (("won", "people"), ("lost", "people"))
    assert north.state()["words"]["match_result"] == "South resigned. You win."
    before = north.state()
    club.restart()
    assert north.state() == before


def test_a_partner_resigns_for_both(club):
    me = club.open("human", "heavy", "heavy", "club", game="partnership")
    me.ready()
    assert me.act("resign")["view"]["winners"] == [1, 3]
    assert me.result() == ("lost", "club")


def test_with_more_sides_a_bot_plays_the_resigned_seat_out(club):
    north = club.open("human", "human", "heavy")
    south = north.invite("South")
    assert refused(south.act, "resign") == "not-dealt"
    north.ready(), south.ready()
    assert south.act("resign")["phase"] == "playing"
    assert south.act("return")["seats"][1]["kind"] == "bot"
    play_hand(north)
    assert south.result() == ("lost", "people")


def test_nothing_done_after_the_end_changes_a_result(club):
    me = club.open("human", "beginner")
    me.ready()
    state = play_hand(me)
    result = me.result()
    assert result[1] == "beginner"
    assert not state["you"]["can_take_back"]
    assert refused(me.act, "take-back", version=state["version"]) == "not-now"
    assert refused(me.act, "seat", seat=1, to="master") == "not-now"
    assert refused(me.act, "resign") == refused(me.ask, "hint") == "not-now"
    me.act("end"), me.act("leave")
    assert me.result() == result


def test_a_match_counts_against_the_weakest_bot_that_held_the_seat(club):
    me = club.open("human", "beginner", rules={"hand_size": 14})
    me.ready(), me.wait(), me.move(), me.wait()
    earlier = [at for at, one in enumerate(me.get()["view"]["history"]) if one["seat"] == 1]
    me.act("seat", seat=1, to="master")
    play_hand(me)
    assert me.result()[1] == "beginner"
    (hand,) = me.get("/record")["hands"]
    assert hand["made_by"] == {str(at): "Beginner" for at in earlier} != {}


def test_a_seat_that_a_person_held_is_no_bot_to_have_beaten(club):
    north, second_tab = club.pair()
    second_tab.act("leave")
    north.act("seat", seat=1, to="master")
    play_hand(north)
    assert north.result()[1] == "people"


def test_the_record_says_that_a_hand_was_taken_back(club):
    me = club.open("human", "heavy", rules={"hand_size": 14})
    me.ready(), me.wait()
    while not me.get()["you"]["can_take_back"]:
        me.move(), me.wait()
    me.act("take-back", version=me.get()["version"])
    play_hand(me)
    assert (me.get("/record")["hands"][0]["taken_back"], me.result()[1]) == (1, None)


@pytest.mark.parametrize("game", ["draw", "chicken-foot"])
def test_ending_early_never_helps_the_host(club, game):
    seen = set()
    while len(seen) < 2:
        north, south = club.pair(game=game, rules=LONG if game == "draw" else {"max_pip": 6})
        own, other = play_hand(north, south)["view"]["scores"]
        seen.add(is_behind := own < other if game == "draw" else own > other)
        north.act("end")
        lost = ("lost", "people"), ("won", "people")
        assert (north.result(), south.result()) == (lost if is_behind else ((None, None),) * 2)


def test_no_amount_of_chat_hides_that_somebody_used_the_coach(club):
    north, south = club.pair()
    north.act("hints", allow=True), south.ask("tracker"), south.ask("tracker")
    assert notices(north)[1:] == ["South looked at the tile tracker at move 1 of hand 1."]
    for _ in range(30):
        south.act("chat", text="La")
    assert (notices(north), north.get()["coached"]) == ([], [1])
