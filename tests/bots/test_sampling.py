"""Sampled deals fit what a seat has seen, and are as likely as counting says."""

import itertools
import random
from collections import Counter

import pytest

import bonepile
from bonepile.bots.evaluation.weights import policy_for
from bonepile.bots.inference.belief import CASUAL, Belief, Manner
from bonepile.engine.opening import new_board
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.sampler import Sampler
from bonepile.game.deal import Deal
from bonepile.game.hand import Hand
from bonepile.game.tile import tiles_of
from tests.game.playing import amounts, dealt, sampled_positions


def hands_in(sampler, view):
    board = new_board(view.rules)
    sampler.fill(board)
    return tuple(tiles_of(board.hand_of(seat)) for seat in range(view.rules.players))


def sampled_hands(view, count):
    sampler = Sampler(view.sight, Rng(1))
    for _ in range(count):
        sampler.advance()
        yield hands_in(sampler, view)


def tiles_seen_with(view, seat, count=1500):
    return {str(tile) for hands in sampled_hands(view, count) for tile in hands[seat]}


def replay(view, tiles):
    """The hand that this deal gives under the same moves; None if any of them is illegal."""
    sight = view.sight
    deal = Deal(tuple(tiles), view.leader)
    hand = Hand(view.rules, deal, sight.opening, [])
    if view.hand_number == 0 and Hand.first(view.rules, deal).opening != sight.opening:
        return None
    return hand if all(hand.try_to_apply(move) for move in sight.moves) else None


def every_deal_that_fits(view):
    """By brute force, with the engine as the only judge."""
    known = view.sight.known_deal()
    taken = len(known) - view.boneyard_count
    places = [place for place in range(taken) if known[place] < 0]
    everything = [16 * high + low for high in range(7) for low in range(high + 1)]
    hidden = [tile for tile in everything if tile not in known]
    if view.engine:
        hidden.remove(17 * view.engine.high)
    laid = [tile for tile in hidden if tiles_of([tile])[0] in {e.move.tile for e in view.history}]
    unlaid = [tile for tile in hidden if tile not in laid]
    for held in itertools.combinations(unlaid, len(places) - len(laid)):
        rest = [tile for tile in unlaid if tile not in held]
        for order in itertools.permutations([*laid, *held]):
            tiles = known[:taken] + rest
            for place, tile in zip(places, order, strict=True):
                tiles[place] = tile
            if hand := replay(view, tiles):
                yield tuple(
                    tiles_of(hand.board.hand_of(seat)) for seat in range(view.rules.players)
                )


def tile_chances(deals):
    deals = list(deals)
    counts = Counter(
        (seat, tile) for hands in deals for seat, hand in enumerate(hands) for tile in hand
    )
    return {key: count / len(deals) for key, count in counts.items()}


SMALL_CASES = {
    "a tile that may have been dealt or drawn": lambda: dealt(
        "straight-draw",
        "6-6 6-1 2-2",
        "3-1 5-4 2-0",
        boneyard="5-0",
        drawing="one",
        lead="lot",
        moves="6-6 draw pass 6-1@6 1-3@1",
    ),
    "draws in Matador": lambda: dealt(
        "matador", "4-4 6-5", "2-1 5-1", boneyard="6-4 3-2", moves="4-4 draw draw 3-2@4"
    ),
    "a lead by the holder of the highest": lambda: dealt(
        "straight-block", "3-3 2-1 4-0", "5-5 6-1 3-0", lead="holder", moves="6-1"
    ),
    "a lead with no double dealt": lambda: dealt(
        "straight-block", "5-3 2-1 4-0", "6-4 3-1 3-0", moves="3-1"
    ),
    "two other players": lambda: dealt(
        "straight-block", "6-6 2-1", "5-3 4-0", "6-2 1-0", lead="lot", moves="6-6 pass 6-2@6"
    ),
    "a voluntary draw": lambda: dealt(
        "matador", "6-6 3-2", "5-2 4-4", boneyard="2-0", voluntary_draw=True, moves="6-6 draw 5-2@6"
    ),
    "a pass in Mexican Train": lambda: dealt(
        "mexican-train",
        "6-5 3-2",
        "4-1 2-0",
        boneyard="3-3",
        max_pip=6,
        moves="6-5 stop draw pass",
    ),
}


@pytest.mark.parametrize("case", SMALL_CASES)
def test_sampled_frequencies_match_enumeration(case):
    view = SMALL_CASES[case]().view(0)
    exact = tile_chances(every_deal_that_fits(view))
    sampled = tile_chances(sampled_hands(view, 12_000))
    assert set(sampled) == set(exact)
    assert sampled == pytest.approx(exact, abs=0.02)


def test_a_pass_rules_out_the_open_numbers():
    view = dealt("straight-block", "6-5 1-0", "4-4 3-2", lead="lot", moves="6-5 pass").view(0)
    seen = tiles_seen_with(view, 1)
    assert seen == {f"{high}-{low}" for high in range(5) for low in range(high + 1)} - {"1-0"}


def test_a_draw_in_matador_proves_that_no_matador_is_held():
    view = SMALL_CASES["draws in Matador"]().view(0)
    assert tiles_seen_with(view, 1).isdisjoint({"6-1", "5-2", "4-3", "0-0"})


def test_a_voluntary_draw_proves_nothing():
    assert {"6-1", "1-0"} <= tiles_seen_with(SMALL_CASES["a voluntary draw"]().view(0), 1)


def test_a_tile_drawn_later_is_not_bound_by_an_earlier_pass():
    match = dealt(
        "straight-draw",
        "6-5 6-1 5-2 0-0",
        "4-0 3-0 4-3 4-4",
        boneyard="3-3 6-4 6-3",
        drawing="one",
        lead="lot",
        moves="6-5 draw pass 6-1@6 draw pass",
    )
    with_a_six = [
        sum(6 in tile for tile in hands[1]) for hands in sampled_hands(match.view(0), 500)
    ]
    assert max(with_a_six) == 1


@amounts(6, 60)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_every_sampled_deal_replays_the_moves_that_were_seen(game, amount):
    for match, rng in itertools.islice(sampled_positions(game, amount), 10 * amount):
        view = match.view(rng.choice([None, *range(match.rules.players)]))
        sampler = Sampler(view.sight, Rng(0))
        assert sampler.is_consistent
        for _ in range(3):
            sampler.advance()
            assert len(set(sampler.deal)) == len(sampler.deal)
            hand = replay(view, sampler.deal)
            assert hand.seen_by(view.seat) == view.sight
            assert tuple(map(len, hands_in(sampler, view))) == view.tile_counts


@pytest.mark.parametrize("game", ["matador", "block", "mexican-train"])
def test_sampling_never_fails_for_eight_seats_with_double_fifteen(game):
    rules = bonepile.rules(game, players=8, max_pip=15, hand_size=16)
    match, rng = bonepile.Match(rules, seed=3), random.Random(3)
    while not match.hand_over:
        view = match.view(match.turn)
        sampler = Sampler(view.sight, Rng(0))
        assert replay(view, sampler.deal)
        match.play(rng.choice(match.legal_moves()))


def test_a_report_that_contradicts_itself_still_gets_a_move():
    rules = bonepile.rules("straight-block", lead="lot", hand_size=4)
    view = bonepile.View.from_moves(rules, "6-6 6-1 1-0 2-0", "6-6 pass 6-1@6 6-2@6")
    assert not Sampler(view.sight, Rng(0)).is_consistent
    assert bonepile.bot("master", seed=0, playouts=50).choose(view) in view.legal_moves()


def test_a_matador_spent_early_suggests_that_there_was_no_other_play():
    view = dealt(
        "matador", "6-6 2-0 3-2 4-2 5-4 6-4 6-2", "5-2 5-3 4-4 2-2 3-0 6-5 4-0", moves="6-6 5-2@6"
    ).view(0)

    def chance_of_a_one(manners):
        belief = Belief(view.sight, policy_for(view.rules), Rng(1), manners)
        found = 0
        for _ in range(3000):
            belief.advance()
            found += any(
                1 in tile and tile.weight != 7 for tile in hands_in(belief.sampler, view)[1]
            )
        return found / 3000

    assert chance_of_a_one((CASUAL,)) < chance_of_a_one(()) - 0.1


def test_a_partner_who_leads_no_double_is_taken_to_hold_fewer():
    rules = bonepile.rules("partnership", lead="lot")
    view = bonepile.View.from_moves(rules, "6-5 6-4 5-4 4-1 3-1 2-0 1-0", "3-2", seat=2, leader=0)

    def doubles_with_partner(manners):
        belief = Belief(view.sight, policy_for(rules), Rng(1), manners)
        found = 0
        for _ in range(1500):
            belief.advance()
            found += sum(tile.high == tile.low for tile in hands_in(belief.sampler, view)[0])
        return found / 1500

    manners = CASUAL, Manner(2.0, 0.05, 0.32), Manner(0.15, 0.001, 0.6)
    assert doubles_with_partner(manners) < doubles_with_partner(()) - 0.2
