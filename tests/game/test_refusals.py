"""A refused move says why, with a stable code, and changes nothing."""

import pytest

import bonepile
from tests.game.playing import dealt, repickled, state

TRAINS = {"game": "mexican-train", "max_pip": 6}
POSITIONS = {
    "unled": {"game": "draw", "hands": ("6-6 6-5", "1-0 2-0")},
    "a six": {"game": "draw", "hands": ("6-6 5-5", "6-3 2-1"), "moves": "6-6"},
    "two ends": {"game": "draw", "hands": ("6-4 5-0", "4-3 2-1"), "moves": "6-4"},
    "one end of the lead": {"game": "draw", "hands": ("6-4 6-1", "4-3 2-1"), "moves": "6-4 4-3"},
    "three ends": {
        "game": "draw",
        "hands": ("6-6 6-2 5-5", "6-3 1-0 4-0"),
        "moves": "6-6 6-3 6-2",
    },
    "no drawing": {"game": "block", "hands": ("6-6 5-5", "1-0 2-1"), "moves": "6-6"},
    "reserve": {"game": "draw", "hands": ("6-6 5-5", "1-0 2-1"), "moves": "6-6", "reserve": 30},
    "drawn": {"game": "draw", "hands": ("6-6 5-5", "1-0 2-1"), "moves": "6-6 draw"}
    | {"drawing": "one"},
    "all dealt": {
        "game": "draw",
        "hands": (
            "6-6 6-5 6-4 6-3 6-2 6-1 6-0 5-5 5-4 5-3 5-2 5-1 5-0 4-4",
            "4-3 4-2 4-1 4-0 3-3 3-2 3-1 3-0 2-2 2-1 2-0 1-1 1-0 0-0",
        ),
        "moves": "6-6",
    },
    "matador 4": {"game": "matador", "hands": ("4-4 6-5 6-4", "4-2 5-1 3-0"), "moves": "4-4"},
    "matador 0": {"game": "matador", "hands": ("0-0 6-5", "4-0 5-1"), "moves": "0-0"},
    "matador 6, 4": {"game": "matador", "hands": ("6-4 1-0", "2-0 3-1"), "moves": "6-4"},
    "matador 9": {"game": "matador-nine", "hands": ("2-2 6-5", "2-1 5-1"), "moves": "2-2"},
    "first turn": TRAINS | {"hands": ("6-5 5-4", "6-4 2-0")},
    "chain": TRAINS | {"hands": ("6-5 5-4", "6-4 2-0"), "moves": "6-5"},
    "trains": TRAINS | {"hands": ("6-5 4-1", "6-4 2-0"), "moves": "6-5 stop 6-4 stop"},
    "double": TRAINS | {"hands": ("6-5 5-5 6-1", "6-4 2-0 3-0"), "moves": "6-5 5-5 stop 6-4 stop"},
    "foot": {"game": "chicken-foot", "hands": ("9-5 9-1", "5-4 2-0"), "moves": "9-5"},
    "hand over": {"game": "draw", "hands": ("6-6", "1-0"), "moves": "6-6"},
    "match over": {"game": "matador", "hands": ("6-6", "1-0"), "moves": "6-6"},
}

# Position | what is typed | code | message
REFUSALS = """
unled | draw | must-lead | The hand begins with a lead: lay a tile.
unled | pass | must-lead | The hand begins with a lead: lay a tile.
unled | 6-5 | must-lead-double | The highest double must be led, and that is 6-6.
unled | 6-6@6 | no-such-end | The table is empty, so the lead needs no end: just 6-6.
a six | 5-5 | not-in-hand | You do not hold 5-5.
a six | 6-6 | already-laid | 6-6 is already on the table.
a six | 2-1 | does-not-fit | An open 6 needs a 6; 2-1 has none.
a six | draw | must-play | You hold a tile that fits, so you cannot draw.
a six | knock | must-play | You hold a tile that fits, so you cannot pass.
a six | stop | cannot-stop | Stop only ends a first turn in Mexican Train, after at least one tile.
a six | 6-3@3 | no-such-end | No open end shows a 3. You can play on 6-6.
a six | 6-3@mex | no-such-end | There is no train mex. You can play on 6-6.
two ends | 2-1 | does-not-fit | The open ends need a 6 or a 4; 2-1 has neither.
two ends | 4-3@4-6 | does-not-fit | An open 6 needs a 6; 4-3 has none.
one end of the lead | 6-1@6-4 | no-such-end | 6-4 is not an open end. You can play on 4-6 or 4-3.
three ends | 1-0 | does-not-fit | The open ends need a 6, a 3 or a 2; 1-0 has none of them.
three ends | pass | must-draw | Nobody may pass while they can draw.
no drawing | draw | cannot-draw | There is no drawing in this game.
reserve | draw | cannot-draw | Nobody may draw the boneyard's last 24 tiles.
drawn | draw | cannot-draw | You have had your one draw this turn.
all dealt | draw | cannot-draw | The boneyard is empty.
matador 4 | 4-2 | matched-by-habit | Ends add to seven here. An open 4 needs a 3 or a matador; \
4-2 has neither.
matador 4 | 5-1 | does-not-fit | An open 4 needs a 3 or a matador; 5-1 has neither.
matador 0 | 5-1 | does-not-fit | Only a matador goes on a blank, and 5-1 is not one.
matador 0 | 4-0 | matched-by-habit | Ends add to seven here. Only a matador goes on a blank, \
and 4-0 is not one.
matador 6, 4 | 2-0 | does-not-fit | The open ends need a 1, a 3 or a matador; 2-0 has none of them.
matador 9 | 2-1 | matched-by-habit | Ends add to ten here. An open 2 needs an 8 or a matador; \
2-1 has neither.
first turn | 6-5@mex | own-train-only | In your first turn you play only on your own train, t0, \
which needs a 6.
first turn | 6-5@t5 | no-such-end | There is no train t5. You can play on t0 (6).
chain | pass | must-stop | You have begun your train: lay another tile, or end your turn with stop.
trains | 4-1@t1 | train-closed | Another player's train is open to you only while it has a marker.
double | 6-1@mex | must-cover-double | The open double 5-5 on t0 must be covered first, with a 5.
foot | 5-4 | must-finish-foot | The foot on 9-9 comes first: it needs 3 more toes, \
and a toe needs a 9.
hand over | 1-0 | hand-over | This hand is over.
match over | 1-0 | match-over | The match is over.
"""


def position(name):
    setting = dict(POSITIONS[name])
    return dealt(setting.pop("game"), *setting.pop("hands"), **setting)


@pytest.mark.parametrize("line", REFUSALS.strip().splitlines(), ids=lambda line: line[:40])
def test_a_refusal_gives_its_reason(line):
    name, typed, code, message = line.split(" | ")
    match = position(name)
    before = state(match)
    with pytest.raises(bonepile.IllegalMoveError) as caught:
        match.play(typed)
    assert (caught.value.code, caught.value.message) == (code, message)
    assert state(match) == before


@pytest.mark.parametrize(
    ("name", "act", "code"),
    [
        ("unled", lambda match: match.undo(), "nothing-to-undo"),
        ("unled", lambda match: match.next_hand(), "hand-not-over"),
        ("match over", lambda match: match.next_hand(), "match-over"),
        ("hand over", lambda match: match.next_hand({"hands": []}), "bad-deal"),
        ("a six", lambda match: match.view(0).parse_move("5-5"), "not-your-turn"),
        ("a six", lambda match: match.view(2), "bad-seat"),
        ("a six", lambda match: match.view(-1), "bad-seat"),
        ("a six", lambda match: match.play(None), "bad-move"),
        ("three ends", lambda match: match.play("draw=1-1"), "named-draw"),
    ],
)
def test_other_requests_are_refused_with_a_code(name, act, code):
    match = position(name)
    before = state(match)
    with pytest.raises(bonepile.BonepileError) as caught:
        act(match)
    assert (caught.value.code, state(match)) == (code, before)


def test_a_lead_from_another_position_is_not_taken_for_a_play():
    [lead] = dealt("draw", "6-3", "2-1").legal_moves()
    with pytest.raises(bonepile.IllegalMoveError) as caught:
        position("a six").play(lead)
    assert caught.value.code == "already-led"


def test_an_error_crosses_processes_whole():
    error = repickled(bonepile.AmbiguousMoveError("Which?", ["6-4@6-6", "4-6@4-4"]))
    assert (error.message, error.choices) == ("Which?", ("6-4@6-6", "4-6@4-4"))
    assert repickled(bonepile.RulesError("No.", "bad-seat")).code == "bad-seat"
