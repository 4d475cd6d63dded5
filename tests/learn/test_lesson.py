"""The lesson has an answer to everything that a learner can do, and each answer is true."""

import re

import pytest

from bonepile.errors import IllegalMoveError
from bonepile.learn.lesson import GAME, lesson_steps
from bonepile.learn.lesson_corrections import corrections
from bonepile.learn.staged_matches import staged
from bonepile.learn.texts import content
from tests.learn.claims import Facts, sums_in, tiles_in

STEPS = list(content("lesson"))


def walk(moment, facts):
    """Every moment from this one on, beside the same position replayed in the engine."""
    yield moment, facts
    for move, following in moment.get("moves", {}).items():
        yield from walk(following, facts.after(move))
    if "next" in moment:
        reply = moment["next"]["position"]["view"]["history"][-1]["move"]
        yield from walk(moment["next"], facts.after(reply))


def moments(key, kind=None):
    [step] = [step for step in lesson_steps() if step["id"] == key]
    found = walk(step["start"], Facts(staged(GAME, content("lesson")[key])))
    return [(moment, facts) for moment, facts in found if kind in (None, moment["kind"])]


def is_refused(facts, tile, end):
    for halves in (tile, tile[::-1]):
        try:
            facts.view.parse_move(f"{halves[0]}-{halves[1]}@{end.name}")
        except IllegalMoveError:
            continue
        return False
    return True


@pytest.mark.parametrize("key", STEPS)
def test_every_position_is_the_engines_and_every_step_can_be_finished(key):
    for moment, facts in moments(key):
        assert moment["position"]["view"] == facts.view.to_dict()
    assert moments(key, "done")


@pytest.mark.parametrize("key", STEPS)
def test_every_tap_has_a_move_or_a_correction(key):
    for moment, facts in moments(key, "turn"):
        view = facts.view
        assert list(moment["moves"]) == list(map(str, view.legal_moves())) != []
        refused = [
            (tile, end) for tile in view.hand for end in view.ends if is_refused(facts, tile, end)
        ]
        useless = [tile for tile in view.hand if all((tile, end) in refused for end in view.ends)]
        expected = [f"{tile}@{end.name}" for tile, end in refused] + list(map(str, useless))
        assert sorted(moment["corrections"]) == sorted(expected)
        for terms, total in sums_in(" ".join(moment["corrections"].values())):
            assert sum(terms) == total != view.rules.join_sum


@pytest.mark.parametrize("key", STEPS)
def test_praise_spells_out_the_move_that_was_made(key):
    for moment, facts in moments(key):
        mine = [event for event in facts.view.history if event.seat == 0]
        if sums_in(moment["praise"]):
            assert facts.joint(mine[-1].move) in moment["praise"]
        if "drew" in moment["praise"]:
            assert moment["praise"] == facts.says.event(mine[-1])


@pytest.mark.parametrize("key", STEPS)
def test_what_the_teacher_says_of_the_ends_and_the_hand_is_so(key):
    for moment, facts in moments(key):
        text, view = moment["text"], facts.view
        for number, needs in re.findall(r"[Tt]he (\d)(?: on the table)? needs a (\d)", text):
            assert (int(number), int(needs)) in [(end.number, end.needs) for end in view.ends]
        for tile in re.findall(r"(?:your|only) (\d-\d)", text):
            assert tile in map(str, view.hand)
        if "The ends need" in text:
            assert f"The ends need {facts.needs}." in text


def test_just_one_double_fits_and_then_needs_what_the_moral_says():
    [(_, before)], [(moment, after)] = moments("doubles", "turn"), moments("doubles", "done")
    assert [tile.is_double for tile in before.view.hand].count(True) == 3
    assert before.playable == "4-4"
    assert f"needs a {after.end('4-4').needs}." in moment["text"]


def test_only_one_way_round_lets_the_last_tile_follow():
    (moment, facts), *_ = moments("matadors", "turn")
    wild = tiles_in(moment["text"].partition("wild")[0])
    assert wild == ["6-1", "5-2", "4-3", "0-0"]
    for move, following in moment["moves"].items():
        follows = any(end.needs in (6, 2) for end in facts.after(move).view.ends)
        assert following["kind"] == ("wait" if follows else "detour")
    assert {facts.view.result.reason for _, facts in moments("matadors", "done")} == {"out"}


def test_the_last_hand_is_blocked_as_the_teacher_says():
    (_, start), _ = moments("blocked", "turn")
    assert start.view.boneyard_count == 0
    assert sum(start.says.is_matador(move.tile) for move in start.laid) == 4
    [(moment, end)] = moments("blocked", "done")
    result = end.view.result
    assert [it.needs for it in end.view.ends] == [None, None]
    assert (result.reason, result.winners, result.points[0]) == ("blocked", (0,), result.pips[1])
    assert moment["praise"] == "You win, {} pips to {}.".format(*result.pips)


@pytest.mark.parametrize(
    ("lead", "hand", "attempt", "answer"),
    [
        ("6-4", "6-5 5-3", "6-5", "6-5 matches the 6, but 6 + 6 = 12, not 7. Look for a 3 to go"),
        ("5-3", "1-1 4-4", "1-1", "5 + 1 = 6: only the half that touches counts. Look for a 4"),
        ("6-4", "5-5 5-3", "5-5", "Neither half of 5-5 makes seven with the "),
        ("6-4", "5-5 5-3", "5-3@4-6", "makes seven with the 6. Try it on the other end."),
        ("6-4", "5-5 5-3", "5-5@4-6", "makes seven with the 6. Look at the other end."),
        ("4-0", "2-0 5-3", "2-0", "2-0 is not a matador, and nothing else goes on a blank."),
        ("4-0", "2-0 5-2", "2-0@4-0", "Your matador is the tile with the red star."),
        ("6-4", "5-5 2-2", "5-5", "Nothing in your hand fits, so tap Draw."),
    ],
)
def test_a_correction_names_the_slip(lead, hand, attempt, answer):
    options = {"hand_size": 2, "lead": "lot"}
    setting = {"options": options, "hands": [hand, lead], "starter": 1, "moves": lead}
    assert answer in corrections(staged(GAME, setting).view(0))[attempt]


def test_there_is_no_more_to_read_than_fits_in_three_minutes():
    words = 0
    for step in content("lesson").values():
        said = [step["title"], step["moral"]]
        for turn in step["turns"]:
            said += [turn["task"], max(turn["right"].values(), key=len)]
        words += len(" ".join(said).split())
    # At 200 words a minute, this leaves a minute for the taps.
    assert words <= 400
