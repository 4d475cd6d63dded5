"""What random play seldom meets in Mexican Train and Chicken Foot. The engine is 6-6."""

import pytest

from tests.game.playing import dealt, legal, played


def trains(*hands, **options):
    return dealt("mexican-train", *hands, max_pip=6, **options)


def feet(*hands, **options):
    return dealt("chicken-foot", *hands, max_pip=6, **options)


def open_doubles(match):
    return [train.name for train in match.view(None).trains if train.has_open_double]


def markers(match):
    return [train.name for train in match.view(None).trains if train.has_marker]


def test_stop_is_a_move_even_when_nothing_else_fits():
    match = trains("6-5 1-0", "6-4 2-0", moves="6-5")
    assert (match.turn, legal(match)) == (0, ["stop"])


def test_a_tile_drawn_in_the_first_turn_starts_a_chain():
    match = trains("5-4 1-0", "6-4 2-0", boneyard="6-5", moves="draw 6-5")
    assert legal(match) == ["5-4@t0", "stop"]


def test_after_going_out_in_the_first_turn_the_others_still_get_theirs():
    match = trains("6-5 5-4", "6-4 2-0", "6-3 3-1", starter=2, moves="6-3 3-1")
    assert (match.turn, match.hand_over) == (0, False)
    played(match, "6-5 5-4 6-4")
    assert not match.hand_over
    result = played(match, "stop").results[0]
    assert (result.reason, result.winners, result.points) == ("out", (0, 2), (0, 2, 0))


def test_a_double_whose_number_is_exhausted_gives_no_extra_move_and_binds_nobody():
    hands = ("6-0 1-0 2-1 2-0 3-0 4-3 4-0 5-5 4-4", "6-5 5-0 1-1 2-2 3-1 3-2 4-1 4-2 6-1")
    match = trains(*hands, boneyard="0-0", moves="6-0 1-0 2-1 2-0 3-0 4-3 4-0 stop")
    played(match, "6-5 5-0 stop draw 0-0@t0")
    assert (match.turn, open_doubles(match), legal(match)) == (1, [], ["6-1@mex"])


def test_an_open_double_gives_a_fresh_right_to_draw():
    match = trains("6-5 1-0", "6-4 2-0", boneyard="5-5 3-0", moves="6-5 stop 6-4 stop draw 5-5")
    assert (match.turn, legal(match)) == (0, ["draw"])
    assert legal(played(match, "draw")) == ["pass"]


def test_doubles_left_by_the_first_turn_are_covered_oldest_first():
    match = trains("6-5 5-5 5-1 4-1", "6-4 4-4 5-2 4-2", starter=1)
    played(match, "6-4 4-4 stop 6-5 5-5 stop")
    assert (open_doubles(match), legal(match)) == (["t0", "t1"], ["4-2@t1"])
    assert legal(played(match, "4-2")) == ["5-1@t0"]


@pytest.mark.parametrize(
    ("cover", "doubles", "moves"), [("5-4", ["t1"], ["draw"]), ("5-0", [], ["6-2@mex"])]
)
def test_a_double_that_is_exhausted_while_it_waits_binds_nobody(cover, doubles, moves):
    blanks = "6-0 1-0 2-1 2-0 3-0 4-3 4-0 0-0"
    match = trains("6-5 5-5 6-1 1-1 2-2 3-3 4-4 5-4 5-0", f"{blanks} 6-2")
    assert open_doubles(played(match, f"6-5 5-5 stop {blanks} stop")) == ["t0", "t1"]
    played(match, cover)
    assert (open_doubles(match), legal(match)) == (doubles, moves)


def boneyard_is_empty():
    """Seat 0 holds every six, so that only its train and the Mexican can begin."""
    return trains(
        "6-5 6-4 6-3 6-2 6-1 6-0 5-5 4-4 3-3",
        "0-0 1-0 2-0 3-0 4-0 5-0 1-1 2-1 3-1",
        "4-1 5-1 2-2 3-2 4-2 5-2 4-3 5-3 5-4",
    )


def test_passes_in_the_first_turn_put_out_markers_but_do_not_block():
    match = played(boneyard_is_empty(), "6-0 stop pass pass")
    assert (markers(match), match.turn) == (["t1", "t2"], 0)


def test_a_pass_that_opens_a_train_unblocks_the_round():
    match = trains(
        "3-3 5-4 1-1 1-0 4-1 4-2 5-1 2-1 5-3",
        "5-5 6-3 3-0 3-2 3-1 4-4 2-0 0-0 4-3",
        "4-0 6-0 2-2 6-1 6-4 5-0 6-2 6-5 5-2",
        starter=2,
        moves="6-1 stop pass 6-3 3-2 stop 6-4@t0 4-1@t0 2-0@t1 6-0@mex 1-0@t0 0-0@t1 0-3@t1",
    )
    played(match, "0-5@mex 5-4@mex 3-1@t1 4-0@mex pass pass pass")
    assert match.turn == 0
    assert {move.end for move in match.legal_moves()} == {"t1", "t2"}


def test_a_marker_comes_off_only_when_its_owner_plays_on_that_train():
    match = played(boneyard_is_empty(), "6-0 stop pass pass 6-1@t1")
    assert markers(match) == ["t1", "t2"]
    assert markers(played(match, "2-1@t1")) == ["t2"]


def test_the_last_tile_of_the_boneyard_is_drawn_once_and_then_players_just_pass():
    hands = (
        "0-0 1-0 2-0 3-0 4-0 5-0 1-1 2-1 3-1 4-1 5-1 2-2 3-2",
        "6-0 6-1 6-2 6-3 6-4 6-5 4-2 5-2 3-3 4-3 5-3 4-4 5-4",
    )
    match = trains(*hands, first_turn="single", moves="draw pass 6-0@t1")
    assert (match.view(None).boneyard_count, legal(match)) == (0, ["pass"])


def test_the_double_blank_costs_fifty_in_chicken_foot():
    assert feet("6-5", "0-0", moves="6-5").scores == (0, 50)


def test_the_double_blank_is_free_in_mexican_train_and_a_tied_match_is_shared():
    match = trains("6-5", "0-0", first_turn="single", rounds=1, moves="6-5@mex")
    assert (match.scores, match.winners) == ((0, 0), (0, 1))


def short_of_blanks(last, **options):
    """The foot on 0-0 gets one toe, and no blank is left for another."""
    match = feet(
        "6-0 6-2 2-0 4-3 0-0 5-5", f"6-1 1-0 3-0 4-0 5-0 {last}", opening_toes=3, **options
    )
    return played(match, "6-0 6-1 6-2 1-0@0 2-0@2 3-0 4-3 4-0 0-0 5-0")


def test_a_foot_that_cannot_be_finished_ends_the_round():
    result = short_of_blanks("1-1").results[0]
    assert (result.reason, result.points) == ("dead-foot", (10, 2))


def test_a_foot_that_cannot_be_finished_counts_as_complete_when_waived():
    match = short_of_blanks("1-1", dead_foot="waived")
    assert sorted(end.name for end in match.view(None).ends) == ["0-1", "0-5", "6-1"]
    assert legal(match) == ["5-5@0-5"]


def test_the_next_round_has_the_next_engine_and_the_next_starter():
    match = feet("6-5", "1-0", "2-0", starter=2, boneyard="6-1", moves="draw 6-1 6-5")
    match.next_hand({"hands": [["6-6"], ["5-1"], ["5-2"]], "starter": 1})
    assert (str(match.view(None).engine), match.turn) == ("5-5", 0)
