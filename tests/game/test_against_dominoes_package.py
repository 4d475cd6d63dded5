"""The PyPI package `dominoes` plays partnership with three house rules. Bonepile must agree."""

import random

import dominoes

import bonepile

RULES = bonepile.rules("partnership", lead="lot", out_score="all", blocked_score="all", target=None)


def tile_of(domino):
    return bonepile.Tile(domino.first, domino.second)


def pass_while_stuck(match):
    """The other package passes for its players."""
    while [str(move) for move in match.legal_moves()] == ["pass"]:
        match.play("pass")


def replay_random_hand(starter):
    theirs = dominoes.Game.new(starting_player=starter)
    hands = [[tile_of(domino) for domino in hand] for hand in theirs.hands]
    ours = bonepile.Match(RULES, deal={"hands": hands, "starter": starter})
    while theirs.result is None:
        assert ours.turn == theirs.turn
        playable = {tile_of(domino) for domino, _ in theirs.valid_moves}
        assert {move.tile for move in ours.legal_moves()} == playable
        domino, is_left = random.choice(theirs.valid_moves)
        text = str(tile_of(domino))
        if len(theirs.board):
            text += f"@{theirs.board.left_end() if is_left else theirs.board.right_end()}"
        theirs.make_move(domino, is_left)
        ours.play(text)
        pass_while_stuck(ours)
    assert ours.is_over
    assert ours.scores[0] - ours.scores[1] == theirs.result.points
    assert (ours.results[0].reason == "out") is theirs.result.won
    return ours.results[0]


def test_a_thousand_of_its_random_hands_have_the_same_plays_and_scores():
    random.seed(2)  # It deals from the global generator.
    results = [replay_random_hand(number % 4) for number in range(1000)]
    assert {result.reason for result in results} == {"out", "blocked"}
    assert {result.winners for result in results} == {(0, 2), (1, 3), ()}
