"""A hand's itemised result, the score of a reported hand, and a match that stops early."""

import json
import random
from dataclasses import replace

import pytest

import bonepile
from bonepile import Match, Outcome, View
from bonepile.game.pad_scoring import tally
from tests.game.playing import amounts, dealt, items, new_matches, positions, repickled, state

BONUSES = ("capicua", "chuchazo", "pass-bonus", "lead-bonus")


def test_the_hand_is_won_by_going_out_even_with_fewer_points():
    match = dealt("all-fives", "6-6 3-1", "6-3 1-0", moves="6-6 6-3 3-1")
    result = match.results[0]
    assert (result.winners, result.scores) == ((0,), (0, 15))
    assert items(result) == [("ends", (1,), 15), ("pips", (0,), 0)]


@amounts(6, 300)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_hand_that_is_told_scores_as_it_did_when_played(game, amount):
    for match, _, rng in new_matches(game, amount):
        for _ in positions(match, rng):
            if not match.hand_over:
                continue
            view, rules, result = match.view(None), match.rules, match.results[-1]
            if result.reason == "dead-foot" or len(result.went_out) > 1:
                continue
            earned = [item for event in view.history for item in event.items]
            told, outcome = tally(
                rules,
                result.tiles_left,
                hand_number=result.hand_number,
                scores=view.sight.opening.scores,
                out=result.went_out[0] if result.reason == "out" else None,
                leader=result.leader,
                blocker=result.blocker,
                in_play=[result.play_points[s[0]] * rules.scores_fives for s in rules.sides],
                bonuses=[(item.kind, item.side[0]) for item in earned if item.kind in BONUSES],
                led_double=not view.laid or view.laid[0].tile.is_double,
            )
            assert (told.winners, told.scores) == (result.winners, result.scores)
            assert outcome == match.outcome


@pytest.mark.parametrize(
    ("game", "facts", "code"),
    [
        ("dominican", {}, "needs-blocker"),
        ("partnership", {"bonuses": [("capicua", 0)]}, "bad-entry"),
        ("puerto-rican", {"bonuses": [("capicua", 0)]}, "bad-entry"),
        ("partnership", {"in_play": [5, 0]}, "bad-entry"),
        ("partnership", {"out": 0}, "bad-entry"),
    ],
)
def test_a_told_hand_that_cannot_be_scored_says_why(game, facts, code):
    with pytest.raises(bonepile.RulesError) as refused:
        tally(bonepile.rules(game), [3, 4, 5, 6], **facts)
    assert refused.value.code == code


def test_resigning_ends_the_match_in_mid_hand_and_shows_no_tile():
    match = dealt("partnership", "6-6 1-0", "6-5 2-0", "5-4 3-0", "4-4 4-0", moves="6-6")
    match.resign(2)
    assert match.outcome == Outcome("resigned", (1, 3), 2)
    view = match.view(1)
    for seen in (match, view):
        assert (seen.is_over, seen.hand_over, seen.turn, seen.winners) == (True, True, None, (1, 3))
        assert (seen.legal_moves(), seen.results) == ((), ())
    assert View.from_dict(view.to_dict()) == view
    for twin in (match.copy(), repickled(match), Match.from_record(match.to_record())):
        assert state(twin) == state(match)
    for act in (match.undo, match.next_hand, match.end_early, lambda: match.play("6-5")):
        with pytest.raises(bonepile.IllegalMoveError, match="match is over"):
            act()
    assert match.at(1).turn == 1


@pytest.mark.parametrize(("game", "winners"), [("draw", ()), ("chicken-foot", (0, 2))])
def test_those_left_level_by_a_resignation_share_the_win_only_in_a_round_game(game, winners):
    match = Match(bonepile.rules(game, players=3), seed=1)
    match.resign(1)
    assert match.outcome == Outcome("resigned", winners, 1)


def test_a_match_that_is_ended_between_hands_keeps_its_results_and_has_no_winner():
    match = dealt("block", "6-6", "5-5", moves="6-6")
    before = match.copy()
    match.end_early()
    assert (match.outcome, match.results) == (Outcome("ended", ()), before.results)
    assert not before.is_over


def test_a_record_that_stops_wrongly_is_refused():
    record = dealt("block", "6-6", "5-5").to_record()
    for stop in ("yes", {"reason": "resigned", "winners": [1], "seat": 9}):
        with pytest.raises(bonepile.RecordError, match="stop"):
            Match.from_record(record | {"stop": stop})


def test_copies_and_views_of_a_long_match_share_its_results():
    match = Match(bonepile.rules("block", target=10**6), seed=1)
    list(positions(match, random.Random(1), most_hands=40))
    assert match.results is match.copy().results is match.view(0).results
    latest = replace(match.view(0), results=match.results[-3:])
    assert View.from_dict(json.loads(json.dumps(latest.to_dict()))).result == match.results[-1]
    match.undo()
    assert len(match.results) == 39


@pytest.mark.parametrize("data", [None, {}, [], {"game": "draw"}])
def test_what_is_no_view_is_refused(data):
    with pytest.raises(bonepile.RulesError, match="not a view"):
        View.from_dict(data)
