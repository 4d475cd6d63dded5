"""Under any house rules, and in a later hand too, the coach has an answer."""

import json
import random

import pytest

import bonepile
from bonepile import coach
from bonepile.coach.advice import report_of, view_of
from bonepile.coach.puzzles import shipped
from bonepile.coach.reviewing import view_before
from bonepile.service.coach import answer
from tests.game.playing import house_rules


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 9), marks=pytest.mark.full)])
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_seat_s_report_gives_the_coach_just_what_its_view_does(game, seeds):
    for seed in seeds:
        rng = random.Random(f"{game} {seed}")
        match = bonepile.Match(bonepile.rules(game, **house_rules(game, rng)), seed)
        while not match.is_over and not (match.hand_over and match.hand_number):
            if match.hand_over:
                match.next_hand()
            if rng.random() < 0.04:
                check(match.view(match.turn))
            match.play(rng.choice(match.legal_moves()))
        check(match.view(0))
        (hand,) = coach.review(match, hands=[match.hand_number], think=0.001).hands
        assert len(hand.steps) == len(match.view(None).history)


def check(view):
    report = report_of(view)
    rebuilt = view_of(report)
    assert coach.track(rebuilt, deals=5) == coach.track(view, deals=5)
    assert coach.track(view, deals=1).is_consistent
    if view.legal_moves():
        assert coach.hint(rebuilt, playouts=5) == coach.hint(view, playouts=5)
    told = answer("position", json.dumps(report).encode())
    assert told["moves"] == report["moves"]
    assert (told["ending"] is not None) == view.hand_over
    if view.result and view.result.winners and "Count the pips" not in told["ending"]:
        assert ("You" in told["ending"].partition(". ")[2]) == (view.seat in view.result.winners)


@pytest.mark.parametrize("step", [71, pytest.param(1, marks=pytest.mark.full)])
def test_every_puzzle_is_explained(step):
    for number, puzzle in list(enumerate(shipped(), 1))[::step]:
        told = answer(f"puzzles/{number}", json.dumps({"move": puzzle.obvious}).encode())
        assert told["guess"] == told["obvious"] != told["candidates"][0]["move"]
        assert all(candidate["reasons"] for candidate in told["candidates"])


def test_a_game_played_on_from_a_position_is_reviewed_like_any_other():
    rules = bonepile.rules("straight-draw")
    start = bonepile.View.from_position(
        rules, "5-3 5-1 2-2 4-2 6-0", "6-6 6-5@6-6 6-2@6-6", [5, 6], hand_number=2, scores=[10, 30]
    )
    match, rng = start.sample(1), random.Random(1)
    while match.turn is not None:
        check(match.view(match.turn))
        match.play(rng.choice(match.legal_moves()))
    review = coach.review(match, playouts=100)
    assert view_before(match, review.hands[0].number, 0).hand == start.hand
    record = answer("record", json.dumps(match.to_record()).encode())
    hand = record["game"] | record["hands"][0]
    told = answer("review", json.dumps(hand | {"moves": hand["moves"][:1]}).encode())
    assert told["review"]["steps"][0]["move"] == hand["moves"][0]
