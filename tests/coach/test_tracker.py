import pytest

import bonepile
from bonepile import Tile, View, coach
from tests.coach.hands import positions, rules_of, tiles

HAND = "6-6 5-2 3-1 4-0 2-2 5-4 1-1"


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_the_counts_add_up_and_nothing_certain_is_wrong(game):
    rules = rules_of(game)
    for match in positions(rules, 5):
        for seat in (match.turn, None):
            tracker = coach.track(match.view(seat), deals=20)
            assert len({*tracker.down, *tracker.held, *tracker.unseen}) == len(
                tracker.down + tracker.held + tracker.unseen
            )
            assert {sum(count) for count in tracker.numbers} == {rules.max_pip + 1}
            for other in tracker.others:
                hand = match.view(other.seat).hand
                assert all(other.chances[tile] > 0 for tile in hand)
                assert all(tile in hand for tile, p in other.chances.items() if p == 1)
                assert not any(number in tile for number in other.lacks for tile in hand)
                assert sum(other.chances.values()) == pytest.approx(len(hand), abs=0.3)


def test_a_draw_shows_a_lack_even_when_the_tile_drawn_was_then_played():
    tracker = coach.track(View.from_moves(bonepile.rules(), HAND, "6-6 draw draw 1-4@6"), deals=50)
    (other,) = tracker.others
    assert (other.tiles, other.lacks, other.lacks_matador) == (8, (1,), True)
    assert tracker.matadors == (0, 1, 3)
    assert tracker.down == tiles("6-6 4-1")


def test_a_voluntary_draw_shows_nothing():
    rules = bonepile.rules(voluntary_draw=True)
    (other,) = coach.track(View.from_moves(rules, HAND, "6-6 draw 1-4@6"), deals=50).others
    assert (other.lacks, other.lacks_matador) == ((), False)


def test_before_any_move_every_unseen_tile_is_as_likely_as_another():
    view = View.from_moves(bonepile.rules(lead="lot"), HAND)
    (other,) = coach.track(view, deals=4000).others
    assert all(chance == pytest.approx(7 / 21, abs=0.04) for chance in other.chances.values())


def test_a_report_that_contradicts_itself_is_flagged_and_still_tracked():
    view = View.from_moves(
        bonepile.rules("block"), "6-6 6-1 5-4 3-1 2-2 4-0 1-1", "6-6 pass 6-1 6-5"
    )
    tracker = coach.track(view, deals=20)
    assert not tracker.is_consistent
    assert tracker.others[0].chances[Tile(6, 4)] > 0


def test_of_the_tiles_given_a_chance_about_that_share_are_there():
    said, there = [0.0] * 3, [0] * 3
    for seed in range(120):
        match, player = bonepile.Match(bonepile.rules(), seed), bonepile.bot("club", seed=seed)
        for _ in range(4 + seed % 12):
            if match.turn is not None:
                match.play(player.choose(match.view(match.turn)))
        (other,) = coach.track(match.view(0), deals=200).others
        for tile, chance in other.chances.items():
            band = min(int(chance * 3), 2)
            said[band] += chance
            there[band] += tile in match.view(1).hand
    assert there == pytest.approx(said, rel=0.2)


def test_told_that_the_others_are_club_the_tracker_places_their_tiles_better():
    def chance_given_to_the_truth(bots):
        total = 0.0
        for seed in range(12):
            match, club = bonepile.Match(bonepile.rules("partnership"), seed), bonepile.bot("club")
            for _ in range(12):
                match.play(club.choose(match.view(match.turn)))
            for other in coach.track(match.view(0), bots=bots, deals=200).others:
                total += sum(other.chances[tile] for tile in match.view(other.seat).hand)
        return total

    assert chance_given_to_the_truth(["club"] * 4) > 1.02 * chance_given_to_the_truth([None] * 4)


def test_the_tracker_is_told_of_every_seat_or_of_none():
    with pytest.raises(bonepile.RulesError, match="one entry for each seat"):
        coach.track(bonepile.Match(bonepile.rules(), 1).view(0), bots=["club"])
