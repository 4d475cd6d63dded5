"""The analysis board's own questions."""

import json

import pytest

import bonepile
from bonepile.coach.advice import report_of, view_of
from bonepile.service.coach import answer


def ask(job, **body):
    return answer(job, json.dumps(body).encode())


@pytest.mark.parametrize("seed", range(20))
def test_a_matador_line_that_is_listed_from_end_to_end_keeps_its_ends(seed):
    match, player = bonepile.Match(bonepile.rules("matador"), seed), bonepile.bot("random", seed)
    line = []
    while len(line) < 12 and match.turn is not None:
        move = player.choose(match.view(match.turn))
        match.play(move)
        if move.halves and (not line or move.end == "{}-{}".format(*line[-1])):
            line.append(move.halves)
        elif move.halves:
            line.insert(0, move.halves[::-1])
    listed = " ".join(f"{first}-{second}" for first, second in line)
    found = ask("table", game="matador", hand="", table=listed)["table"].split()
    covered = [move.partition("@")[2] for move in found[1:]]
    ends = [move.partition("@")[0] for move in found] + [found[0][::-1]]
    for end in covered:
        ends.remove(end)
    assert sorted(ends) == sorted(end.name for end in match.view(0).ends)


def test_each_answer_to_a_doubt_is_the_whole_list_again():
    found = ask("table", game="mexican-train", rules={"players": 2}, hand="1-1", table="12-5 5-3")
    assert found["choices"] == {
        "12-5@t0 5-3": "12-5 on your train",
        "12-5@t1 5-3": "12-5 on Player 2's train",
        "12-5@mex 5-3": "12-5 on the Mexican train",
    }


@pytest.mark.parametrize("game", ["matador", "dominican", "five-up", "chicken-foot"])
def test_the_computer_plays_a_hand_out_with_tiles_that_always_fit_what_was_seen(game):
    rules = bonepile.rules(game, max_pip=6, hand_size=5)
    view = bonepile.Match(rules, seed=3).view(0)
    for seed in range(100):
        if view.hand_over:
            return
        entry = str(view.legal_moves()[0]) if view.turn == 0 else None
        report = report_of(view)
        moves = ask("reply", **report, entry=entry, bot="beginner", seed=seed)["moves"]
        assert moves[: len(report["moves"])] == report["moves"] != moves
        view = view_of(report | {"moves": moves})
        assert view.turn in (0, None)
    raise AssertionError("The hand does not end.")
