"""The clock covers a whole turn, and the wait for the next hand."""

import pytest

from tests.service.club import Guest, mover_and_other, notices, play_hand, refused

DAY = 86_400
LONG = {"target": 1000}
# Seat 1 has no answer to 6-6, and draws three tiles before one fits.
DRAWS = {
    "hands": [["6-6", "5-5"], ["4-4", "3-3"]],
    "boneyard": ["2-2", "3-2", "4-2", "1-0"],
}


def remaining(guest):
    return guest.get()["clock"]["remaining"]


def drawing_table(club, clock):
    order = {"rules": {"hand_size": 2}, "deals": [DRAWS], "moves": ["6-6"], "clock": clock}
    return club.open("human", "local", **order)


def test_a_draw_gives_no_more_time_and_the_clock_finishes_the_turn_and_says_so(club):
    me = drawing_table(club, 15)
    me.wait(10), me.move()
    assert remaining(me) == 5
    me.wait(5)
    state = me.get()
    assert (state["view"]["turn"], remaining(me)) == (0, 15)
    assert state["made_by"] == dict.fromkeys("2345", "The clock")
    assert notices(me) == ["Player 2 ran out of time, so the clock moved for them."]


def test_a_new_setting_starts_with_the_next_turn_and_is_told(club):
    north, south = club.pair(clock=15)
    north.wait(10)
    for seconds in (60, None, 120):
        north.act("clock", seconds=seconds)
        assert remaining(north) == 5
    assert notices(south)[-1] == "From the next turn, each turn has 2 minutes."
    mover_and_other(north, south)[0].move()
    assert remaining(north) == 120


def test_somebody_who_never_asks_for_the_next_hand_does_not_hold_the_table(club):
    north, south = club.pair(clock=15, rules=LONG)
    play_hand(north, south)
    north.wait(5), north.ready(), north.wait(9)
    assert (north.get()["phase"], remaining(north)) == ("between", 1)
    north.wait(1)
    assert north.get()["view"]["hand_number"] == 1


def test_a_short_clock_pauses_while_everybody_is_away_and_over_a_restart(club):
    north, _ = club.pair(clock=15)
    north.wait(10)
    club.away = {0, 1}
    north.wait(DAY)
    club.restart()
    assert north.get()["clock"] == {"seconds": 15, "remaining": 5, "paused": True}
    club.away = {1}
    north.wait(4)
    assert (remaining(north), north.get()["view"]["history"]) == (1, [])


def test_a_long_clock_never_pauses_has_no_stand_ins_and_running_out_is_resigning(club):
    mover, other = mover_and_other(*club.pair(clock=DAY))
    club.away = {0, 1}
    assert refused(other.act, "seat", seat=mover.get()["seat"], to="heavy") == "not-now"
    other.wait(DAY - 1)
    assert other.get()["phase"] == "playing"
    other.wait(1)
    assert other.get()["ending"]["reason"] == "timeout"
    assert other.state()["words"]["match_result"].endswith("and so has resigned. You win.")
    assert (mover.result(), other.result()) == (("lost", "people"), ("won", "people"))


def test_with_a_long_clock_forced_draws_and_the_next_deal_cost_no_day(club):
    me = drawing_table(club, DAY)
    me.wait()
    assert (me.get()["view"]["legal_moves"], me.get()["made_by"]) == (["1-0@6-6"], {})
    north, south = club.pair(clock=DAY, rules=LONG)
    south.post("ready", hand=1, entropy="sent ahead")
    play_hand(north, south)
    north.wait(30)
    assert play_hand(north, south)["fairness"]["entropy"] == ["", "sent ahead"]
    north.wait(30)
    north.post("ready", hand=3), south.post("ready", hand=3)
    play_hand(north, south)
    north.wait(30)
    assert north.get()["view"]["hand_number"] == 3


def test_a_host_cannot_change_the_clock_to_win_against_somebody_asleep(club):
    slow, quick = club.pair(clock=3 * DAY)[0], club.pair(clock=60)[0]
    assert {refused(slow.act, "clock", seconds=one) for one in (5, None, DAY)} == {"not-now"}
    assert refused(quick.act, "clock", seconds=3601) == "not-now"
    assert refused(slow.act, "clock", seconds=14 * DAY) is None
    assert refused(slow.act, "clock", seconds=14 * DAY + 1) == "bad-request"


@pytest.mark.parametrize("rated", [True, False])
def test_a_game_against_bots_waits_however_long_its_player_is_away(club, rated):
    order = {"seats": ["human", "club"], "clock": 60, "rated": rated}
    made = club.call("POST", "/api/tables", body=order, player="north")
    me = Guest(club, made["id"], made["token"])
    me.ready()
    club.away = {0}
    me.wait(20 * DAY)
    assert me.get()["phase"] == "playing"
