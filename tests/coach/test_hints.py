import json
import re
import subprocess
import sys

import pytest

import bonepile
from bonepile import BonepileError, View, coach
from bonepile.game.phrases import number_word
from tests.coach.hands import NAMES, positions, rules_of

ONE_HAND = {"target": None, "lead": "lot"}


def seen(game, hand, moves, **options):
    rules = bonepile.rules(game, hand_size=len(hand.split()), **ONE_HAND | options)
    return View.from_moves(rules, hand, moves)


def test_importing_the_library_does_not_load_the_coach():
    script = "import sys, bonepile; print(any('coach' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_the_last_matador_is_kept_to_go_out_with():
    view = seen("matador", "6-6 3-1 5-2", "6-6 1-4@6")
    hint = coach.hint(view, playouts=3000)
    best, *others = hint.candidates
    assert str(best.move.tile) == "3-1"
    assert (best.chance, best.reasons[0]) == (1, "Keeps your matador for later.")
    spent = [one for one in others if str(one.move.tile) == "5-2"]
    assert spent
    assert all(one.chance < 0.9 and not one.is_close for one in spent)


def test_a_lock_is_explained_by_who_holds_the_matadors():
    view = seen("matador", "6-1 5-2 3-0 4-3 2-2", "6-1 0-0@6 5-2@0 5-4@2")
    reasons = {str(one.move): one.reasons for one in coach.hint(view, playouts=100).candidates}
    assert "Locks an end with a blank, and you hold the last matador." in reasons["3-0@5-4"]


def test_with_the_boneyard_empty_two_players_get_the_solver_s_figures():
    rules, solved = bonepile.rules("straight-block", hand_size=14, target=None), 0
    for seed in range(4):
        for match in positions(rules, seed):
            view = match.view(match.turn)
            if len(view.hand) <= 7 and len(view.legal_moves()) > 1:
                hint = coach.hint(view, playouts=100)
                assert hint.is_exact
                assert hint.candidates[0].points == bonepile.solve(match).value
                solved += 1
    assert solved > 10


def test_a_margin_holds_the_long_run_figure_about_95_times_in_100():
    view = seen("straight-block", "6-4 4-2 3-1 5-5 2-0", "6-4 4-1@4")
    (truth,) = coach.hint(view, playouts=10_000).candidates[:1]
    tries = [
        one
        for seed in range(1, 61)
        for one in coach.hint(view, playouts=400, seed=seed).candidates
        if one.move == truth.move
    ]
    hits = sum(abs(one.chance - truth.chance) <= one.chance_margin for one in tries)
    assert hits >= 51
    assert all(one.chance_margin < 0.15 for one in tries)


def holds(match, seat, number):
    return sum(number in tile for tile in match.view(seat).hand)


def check_reason(reason, before, after):
    """Against the real match, with every tile known. A sentence that is not listed fails."""
    seat, rules = before.turn, before.rules
    hand, move = after.view(seat).hand, after.view(seat).history[-1].move
    laid = {event.move.tile for event in after.view(None).history} | {after.view(None).engine}
    left = {bonepile.Tile(a, b) for a in range(rules.max_pip + 1) for b in range(a + 1)} - laid
    matadors = {tile for tile in left if rules.join_sum and tile.weight in (0, rules.join_sum)}
    own = len(matadors & set(hand))
    plays = [one for one in before.legal_moves() if one.tile]

    def share(needed):
        number = 0 if needed == "blank" else int(needed)
        count, mine = sum(number in tile for tile in left), holds(after, seat, number)
        if count < 2:
            return [f"all the {needed}s are down", f"{'you' if mine else 'not'} hold the last"][
                count
            ]
        some = "all" if mine == count else number_word(mine) if mine else "none"
        return f"you hold {some} of the {number_word(count)} {needed}s left"

    def longest(match):
        view = match.view(seat)
        return len(coach.best_train(view.hand, view.ends[seat].number).train)

    def answer(shown):
        number = 0 if shown == "blank" else int(shown)
        assert number in [end.number for end in after.view(seat).ends]
        return str(rules.join_sum - number) if rules.join_sum else shown

    def lock(rest):
        count = len(matadors)
        forms = {
            "no matador is left": count == 0,
            "you hold no matador to open it": count > own == 0,
            "you hold the last matador": count == own == 1,
            f"you hold the last {own} matadors": count == own,
            f"you hold {own} of the {count} matadors left": True,
        }
        return move.halves[1] == 0 and forms[rest]

    def scoring_replies():
        copies = [(after.copy(), reply) for reply in after.legal_moves()]
        return {r.tile for c, r in copies if c.play(r) and c.view(None).history[-1].points}

    checks = {
        r"Scores (\d+)": lambda n: after.view(None).history[-1].points == int(n),
        "Lays your last tile": lambda: not hand,
        r"Gets rid of 0-0, which would cost you (\d+)": lambda n: (
            move.tile == (0, 0) and rules.double_blank == int(n)
        ),
        "Nothing in your hand fits": lambda: not plays,
        r"Keeps (\d+) tiles? for later turns": lambda n: len(hand) == int(n),
        r"Keeps your tiles, and takes one of the (\d+) left": lambda n: (
            before.view(None).boneyard_count == int(n)
        ),
        r"(\w+) holds nothing that fits, and must (\w+)": lambda name, must: (
            NAMES[after.turn] == name and [str(one) for one in after.legal_moves()] == [must]
        ),
        "Locks an end with a blank, and (.*)": lock,
        "Opens an end that a blank had locked": lambda: move.end.endswith("-0"),
        r"Keeps your (\d* ?)matadors? for later": lambda n: own == int(n or 1),
        "Spends (a|your only) matador while another tile fits": lambda which: (
            (which == "a") == bool(own) and any(p.tile.weight % rules.join_sum for p in plays)
        ),
        r"Leaves a count of (\d+), and \w+ holds no tile that scores on it": lambda n: (
            after.view(None).count == int(n) and not scoring_replies()
        ),
        r"Leaves a count of (\d+), on which \w+ could score with (\d+) unseen tiles?": (
            lambda n, most: after.view(None).count == int(n) and len(scoring_replies()) <= int(most)
        ),
        "Takes the marker off your train": lambda: (
            before.view(None).trains[seat].has_marker > after.view(None).trains[seat].has_marker
        ),
        r"Begins the longest run for your train: (\d+) tiles?": lambda n: (
            longest(before) == int(n) == longest(after) + 1
        ),
        r"Uses a spare tile, and keeps a run of (\d+) for your train": lambda n: (
            longest(before) == int(n) == longest(after)
        ),
        r"Cuts the longest run for your train from (\d+) tiles? to (\d+)": lambda old, new: (
            longest(before) == int(old) > int(new) == longest(after) + (move.end == f"t{seat}")
        ),
        r"Leaves an? (\w+), which needs an? (\w+): (.*)": lambda shown, needed, told: (
            answer(shown) == needed and share(needed) in told
        ),
        r"(?:Leaves an?|Keeps the) (\w+) open(?: at the other end)?: (.*)": lambda shown, told: (
            share(answer(shown)) in told
        ),
        r"Lays a double that needs an? (\w+): (.*)": lambda n, told: (
            move.tile.is_double and share(n) in told
        ),
        "Leaves you no play on the ends as they stand": lambda: (
            not own and not any(holds(after, seat, end.needs) for end in after.view(seat).ends)
        ),
        r"Sheds (\d+) pips, the most that you can": lambda n: (
            move.tile.weight == int(n) == max(play.tile.weight for play in plays)
        ),
        r"Leaves you with (\d+) pips?": lambda n: sum(tile.weight for tile in hand) == int(n),
    }
    for pattern, check in checks.items():
        if found := re.fullmatch(pattern + r"\.", reason):
            return check(*found.groups())
    return False


@pytest.mark.parametrize(
    ("game", "options"),
    [*((game, {}) for game in bonepile.GAMES), ("matador", {"voluntary_draw": True})],
)
def test_every_game_gets_legal_moves_and_reasons_that_are_true(game, options):
    rules = rules_of(game, **options)
    for seed in range(2):
        for match in positions(rules, seed):
            hint = coach.hint(match.view(match.turn), names=NAMES[: rules.players], playouts=8)
            json.dumps(hint.to_dict())
            for one in hint.candidates:
                after = match.copy()
                after.play(one.move)
                assert 0 <= one.chance <= 1
                assert 1 <= len(one.reasons) <= 2
                assert [text for text in one.reasons if not check_reason(text, match, after)] == []


def test_a_hint_is_refused_where_there_is_no_move_or_no_sense():
    waiting, on_turn = (seen("block", "6-4 3-1", moves) for moves in ("6-4", ""))
    over = seen("block", "6-4", "6-4")
    for code, view, options in [
        ("not-your-turn", waiting, {}),
        ("hand-over", over, {}),
        ("bad-budget", on_turn, {"playouts": 0}),
        ("bad-budget", on_turn, {"think": "long"}),
        ("bad-players", on_turn, {"names": ["North"]}),
    ]:
        with pytest.raises(BonepileError) as refusal:
            coach.hint(view, **options)
        assert refusal.value.code == code
