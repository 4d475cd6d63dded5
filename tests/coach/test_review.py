import json
from statistics import fmean, stdev

import pytest

import bonepile
from bonepile import Match, RecordError, coach
from bonepile.coach.review_results import FAULTS, PARTS
from tests.coach.hands import finished, rules_of
from tests.game.playing import dealt


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_every_game_is_reviewed_and_the_parts_add_up_to_the_result(game):
    match, told = finished(rules_of(game), 3), []
    review = coach.review(match, playouts=24, progress=lambda *news: told.append(news))
    (hand,), history = review.hands, match.view(None).history
    assert [(step.seat, step.move) for step in hand.steps] == [(e.seat, e.move) for e in history]
    assert told == [(done + 1, len(history)) for done in range(len(history))]
    json.dumps(review.to_dict())
    for seat, split in enumerate(review.splits):
        *parts, result = (getattr(split, part) for part in PARTS)
        assert [sum(column) for column in zip(*parts, strict=True)] == pytest.approx(list(result))
        if match.rules.scoring == "pips" and match.results[0].winners:
            assert (result.chance > 0) == (seat in match.results[0].winners)
        if match.rules.drawing == "none":
            assert split.draws == (0, 0)


def spends_the_matador(theirs, boneyard):
    return dealt("matador", "6-6 3-1 5-2", theirs, boneyard=boneyard, moves="6-6 1-4@6 5-2@6")


def test_a_sure_win_thrown_away_is_a_fault_with_the_better_move():
    (hand,) = coach.review(spends_the_matador("4-1 5-5 3-3", ""), playouts=3000).hands
    lead, _, spent = hand.steps
    assert lead.choice is None
    assert spent.choice.grade in FAULTS
    assert (str(spent.choice.best.move.tile), spent.choice.best.chance) == ("3-1", 1)
    assert 0.1 < -hand.splits[0].own_play.chance <= spent.choice.loss.chance
    assert not hand.is_finished


def test_a_grade_does_not_depend_on_tiles_that_the_player_could_not_see():
    one, other = (
        coach.review(spends_the_matador(*hidden), playouts=500).hands[0]
        for hidden in (("4-1 5-5 3-3", "6-4"), ("4-1 0-0 6-1", "2-0"))
    )
    assert one.steps[2].choice == other.steps[2].choice
    assert one.steps[2].hindsight != other.steps[2].hindsight


def test_moves_that_are_all_but_equal_are_not_faulted():
    """Where only the win counts and two tiles mirror each other, any gap is noise."""
    rules = {"lead": "lot", "target": None}
    match = dealt("straight-draw", "6-6 6-3 6-4", "6-5 1-1 2-2", moves="6-6 6-5 6-3@6", **rules)
    choices = [
        coach.review(match, playouts=120, seed=seed).hands[0].steps[2].choice for seed in range(40)
    ]
    assert sum(choice.loss.chance >= 0.03 for choice in choices) > 3
    assert sum(choice.grade in FAULTS for choice in choices) <= 1


def test_a_hasty_review_does_not_count_its_own_noise_as_bad_play():
    match = finished(bonepile.rules("chicken-foot"), 2, ["club"] * 4)
    review = coach.review(match, playouts=150)
    seeming = sum(step.choice.loss.chance for step in review.hands[0].steps if step.choice)
    assert -sum(split.own_play.chance for split in review.splits) < seeming / 3


def test_careless_play_gives_more_away_and_luck_averages_zero():
    rules = bonepile.rules("straight-draw", target=None)
    splits = [
        coach.review(finished(rules, seed, ["random", "club"]), playouts=400, seed=seed).splits
        for seed in range(30)
    ]
    careless, careful = (-fmean(pair[seat].own_play.chance for pair in splits) for seat in (0, 1))
    assert careless > 1.5 * careful
    luck = [pair[0].luck.chance for pair in splits]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert stdev(luck) > 0.15


def test_a_match_is_the_sum_of_its_hands_and_any_hand_can_be_picked():
    match = finished(bonepile.rules("block", target=1000), 1)
    match.next_hand()
    while match.turn is not None:
        match.play(match.legal_moves()[0])
    match.next_hand()
    review = coach.review(match, playouts=24)
    assert len(review.hands) == 2
    assert review.splits[0].result.points == match.scores[0] - match.scores[1]
    assert coach.review(match, hands=[1], playouts=24).hands == review.hands[1:]
    with pytest.raises(RecordError, match="no hand 2"):
        coach.review(match, hands=[2])
    with pytest.raises(RecordError, match="nothing to review"):
        coach.review(Match(bonepile.rules(), 1))
