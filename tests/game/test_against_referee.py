"""The engine and an independent referee agree on every move and every score."""

import pytest

import bonepile
from tests.game.playing import amounts, legal, most_players, new_matches, positions
from tests.game.referee import DEFAULTS, referee_for, settled_options


def assert_same_position(match, referee):
    assert match.turn == referee.turn
    assert legal(match) == sorted(referee.legal())
    assert list(match.scores) == referee.scores
    assert match.hand_over is (referee.reason is not None)
    assert (match.is_over, match.winners) == (referee.is_over, referee.winners)
    if match.hand_over:
        result = match.results[-1]
        assert (result.reason, result.winners) == (referee.reason, referee.hand_winners)
        assert list(map(set, result.tiles_left)) == list(map(set, referee.hands))
        items = {(item.kind, item.side): item.points for item in result.items if item.points}
        assert items == {key: points for key, points in referee.items.items() if points}


def play_beside_referee(match, referee, rng):
    while not match.is_over and len(match.results) < 4:
        if match.hand_over:
            match.next_hand()
        referee.deal(match.to_record()["hands"][-1]["deal"])
        assert_same_position(match, referee)
        while not match.hand_over:
            move = rng.choice(legal(match))
            assert str(match.play(move)) == move
            referee.play(move)
            assert_same_position(match, referee)


@amounts(15, 2000)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_random_matches_go_as_the_referee_says(game, amount):
    for match, changes, rng in new_matches(game, amount):
        play_beside_referee(match, referee_for(game, changes), rng)


def test_a_full_match_of_rounds_ends_with_the_blank_engine():
    for game in ("mexican-train", "chicken-foot"):
        _, _, rng = next(new_matches(game, 1))
        match = bonepile.Match(bonepile.rules(game, max_pip=6), seed=1)
        views = [match.view(None) for _ in positions(match, rng, most_hands=99) if match.hand_over]
        assert [str(view.engine) for view in views] == [f"{n}-{n}" for n in range(6, -1, -1)]
        assert match.is_over


def test_the_referee_knows_every_game():
    assert tuple(DEFAULTS) == bonepile.GAMES


@pytest.mark.parametrize(
    "game", [game for game in bonepile.GAMES if "hand_size" not in DEFAULTS[game]]
)
def test_defaults_are_the_referees_for_every_set_and_table(game):
    for max_pip in (6, 9, 12, 15):
        for players in range(2, most_players(game, max_pip) + 1):
            changes = {"max_pip": max_pip, "players": players}
            assert bonepile.rules(game, **changes).options == settled_options(game, changes)
