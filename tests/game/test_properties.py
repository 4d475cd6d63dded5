"""What holds in every game, under any house rules."""

import copy
import dataclasses
import json
import pickle

import pytest

import bonepile
from bonepile import Match, Tile, View
from tests.game.playing import (
    amounts,
    legal,
    new_matches,
    positions,
    repickled,
    sampled_positions,
    state,
)

pytestmark = [pytest.mark.parametrize("game", bonepile.GAMES), amounts(4, 200)]


def whole_set(rules):
    return [Tile(high, low) for high in range(rules.max_pip + 1) for low in range(high + 1)]


def test_every_tile_is_in_exactly_one_place(game, amount):
    for match, _ in sampled_positions(game, amount):
        views = [match.view(seat) for seat in range(match.rules.players)]
        public = match.view(None)
        boneyard = match.to_record()["hands"][-1]["deal"]["boneyard"]
        undrawn = map(bonepile.parse_tile, boneyard[len(boneyard) - public.boneyard_count :])
        laid = [event.move.tile for event in public.history] + [public.engine]
        held = [tile for view in views for tile in view.hand]
        assert sorted([*held, *filter(None, laid), *undrawn]) == whole_set(match.rules)
        assert public.tile_counts == tuple(len(view.hand) for view in views)


def test_every_hand_ends_and_until_then_somebody_has_a_move(game, amount):
    for match, _, rng in new_matches(game, amount):
        # Each tile is drawn and laid once at most, with a bounded run of passes after either.
        most = 2 * len(whole_set(match.rules)) * (2 * match.rules.players + 1)
        for made, _ in enumerate(positions(match, rng, most_hands=1)):
            assert made <= most
            assert len(set(legal(match))) == len(legal(match))
            assert match.hand_over is (not legal(match)) is (match.turn is None)


def test_scores_are_the_sum_of_the_results(game, amount):
    for match, _ in sampled_positions(game, amount):
        if not match.hand_over:
            continue
        for seat, score in enumerate(match.scores):
            assert score == sum(r.play_points[seat] + r.points[seat] for r in match.results)
        history = match.view(None).history
        for side in match.rules.sides:
            result = match.results[-1]
            in_play = sum(event.points for event in history if event.seat in side)
            in_play += sum(i.points for i in result.items if i[:2] == ("lead-bonus", side))
            assert {result.play_points[seat] for seat in side} == {in_play}
            itemised = sum(item.points for item in result.items if item.side == side)
            assert itemised == in_play + result.points[side[0]]


def test_at_a_block_nobody_holds_a_matador_or_a_tile_for_a_line(game, amount):
    for match, _, rng in new_matches(game, 4 * amount):
        list(positions(match, rng, most_hands=1))
        result, view = match.results[-1], match.view(None)
        if result.reason != "blocked":
            continue
        held = [tile for hand in result.tiles_left for tile in hand]
        if "matador" in game:
            assert not [tile for tile in held if tile.weight in (0, match.rules.max_pip + 1)]
        assert not [t for end in view.ends if end.is_available for t in held if end.needs in t]


def test_a_record_replays_to_the_same_position(game, amount):
    for match, _ in sampled_positions(game, amount):
        assert state(Match.from_record(json.loads(json.dumps(match.to_record())))) == state(match)


def with_hidden_tiles_shuffled(match, seat, rng):
    """The same public moves, with the tiles that the seat has not seen in other places."""
    record = match.to_record()
    deal = record["hands"][-1]["deal"]
    view = match.view(seat)
    seen = {str(tile) for tile in view.hand} | {str(event.move.tile) for event in view.history}
    places = [
        (tiles, index)
        for tiles in (*deal["hands"], deal["boneyard"])
        for index, tile in enumerate(tiles)
        if tile not in seen
    ]
    twin = match
    for _ in range(6 if len(places) > 1 else 0):
        (these, i), (those, j) = rng.sample(places, 2)
        these[i], those[j] = those[j], these[i]
        try:
            candidate = Match.from_record(record)
        except bonepile.RecordError:
            candidate = None  # Somebody who drew or passed would have had a play.
        if candidate and candidate.view(None).leader == view.leader:
            twin = candidate
        else:
            these[i], those[j] = those[j], these[i]
    return twin


def refusal(view, text):
    try:
        return str(view.parse_move(text))
    except bonepile.BonepileError as error:
        return error.code, error.message


def test_a_view_is_the_same_whatever_the_hidden_tiles_are_even_when_pickled(game, amount):
    compared = 0
    for match, rng in sampled_positions(game, amount):
        if match.hand_over:
            continue
        seat = rng.choice([None, match.turn, rng.randrange(match.rules.players)])
        twin = with_hidden_tiles_shuffled(match, seat, rng)
        compared += twin.to_record() != match.to_record()
        # Both are read from records, so that pickle finds the same objects shared in each.
        view, other = (Match.from_record(m.to_record()).view(seat) for m in (match, twin))
        assert view.to_dict() == other.to_dict()
        assert view == other
        assert pickle.dumps(view) == pickle.dumps(other)
        for text in ("draw", "pass", *map(str, rng.sample(whole_set(match.rules), 5))):
            assert refusal(view, text) == refusal(other, text)
    assert compared


def test_a_refused_move_changes_nothing(game, amount):
    for match, rng in sampled_positions(game, amount):
        before, view = state(match), match.view(match.turn)
        tiles = [*view.hand[:4], rng.choice(whole_set(match.rules))]
        places = [f"@{end.name}" for end in view.ends[:4]] + ["", "@3", "@t7", "@6-5"]
        for text in ["draw", "pass", "stop", "?", *(f"{t}{at}" for t in tiles for at in places)]:
            outcome = refusal(match, text)
            if isinstance(outcome, str):
                assert outcome in legal(match)
            else:
                with pytest.raises(bonepile.BonepileError):
                    match.play(text)
        assert state(match) == before


def test_undo_retraces_every_move_across_deals(game, amount):
    for match, _, rng in new_matches(game, amount):
        trail = [
            (match.hand_number, match.scores, legal(match), match.view(match.turn))
            for _ in positions(match, rng, most_hands=2)
            if not match.hand_over
        ]
        for number, scores, moves, view in reversed(trail):
            assert str(match.undo()) in moves
            assert (match.hand_number, match.scores, legal(match)) == (number, scores, moves)
            assert match.view(match.turn) == view
            assert not match.is_over


def test_copies_are_equal_and_go_their_own_way(game, amount):
    for match, rng in sampled_positions(game, amount):
        before = state(match)
        twin = rng.choice([Match.copy, copy.copy, copy.deepcopy, repickled])(match)
        assert state(twin) == before
        list(positions(twin, rng, most_hands=match.hand_number + 2))
        twin.undo()
        assert state(match) == before


def test_a_view_survives_pickle_and_json(game, amount):
    for match, _ in sampled_positions(game, amount):
        view = match.view(match.turn)
        assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
        ends = [dataclasses.asdict(end) | {"tile": str(end.tile)} for end in view.ends]
        assert view.to_dict()["ends"] == ends
        assert view.to_dict()["trains"] == list(map(dataclasses.asdict, view.trains))
        assert repickled(view).to_dict() == copy.deepcopy(view).to_dict() == view.to_dict()
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view


def test_a_view_built_from_a_report_agrees_with_the_matchs(game, amount):
    for match, rng in sampled_positions(game, amount):
        seat = rng.randrange(match.rules.players)
        view = match.view(seat)
        finished = match.results[: match.hand_number]
        reported = View.from_moves(
            match.rules,
            match.to_record()["hands"][-1]["deal"]["hands"][seat],
            [f"draw={event.drawn}" if event.drawn else event.move for event in view.history],
            seat=seat,
            leader=view.leader,
            hand_number=match.hand_number,
            scores=finished[-1].scores if finished else None,
            lead_by=view.lead_by,
        )
        unknown = ["results"] + [
            "result",
            "scores",
            "is_over",
            "winners",
            "outcome",
        ] * match.hand_over
        blanks = dict.fromkeys(unknown)
        assert reported.to_dict() | blanks == view.to_dict() | blanks
