import random

import dominoes
import pytest

import bonepile
from tests.game.playing import amounts, dealt, house_rules, positions
from tests.game.test_against_dominoes_package import RULES, pass_while_stuck, tile_of

LINE_GAMES = [game for game in bonepile.GAMES if not bonepile.rules(game).is_round_game]


def lead_of(match, seat):
    return match.scores[seat] - match.scores[(seat + 1) % 2]


def minimax(match, seat):
    """The seat's lead when the hand ends, by trying every move."""
    if match.hand_over:
        return lead_of(match, seat)
    pick = max if match.turn % 2 == seat % 2 else min
    return pick(minimax(after(match, move), seat) for move in match.legal_moves())


def after(match, move):
    twin = match.copy()
    twin.play(move)
    return twin


def check_against_minimax(match):
    seat, solution = match.turn, bonepile.solve(match)
    assert solution.value == minimax(match, seat) - lead_of(match, seat)
    assert minimax(after(match, solution.best), seat) == solution.value + lead_of(match, seat)


def small_hand(game, seed):
    rng = random.Random(f"{game} {seed}")
    teams = rng.random() < 0.3
    size = 2 if teams else 3 if "matador" in game else 4
    small = {"max_pip": 6, "players": 4 if teams else 2, "teams": teams, "hand_size": size}
    spare = 28 - size * small["players"]
    options = house_rules(game, rng) | small | {"reserve": spare - rng.randint(0, 3)}
    match = bonepile.Match(bonepile.rules(game, **options), seed=seed)
    for _ in range(rng.randint(1, 3)):
        if not match.hand_over:
            match.play(rng.choice(match.legal_moves()))
    return match


@amounts(12, 400)
@pytest.mark.parametrize("game", LINE_GAMES)
def test_the_solver_agrees_with_plain_minimax(game, amount):
    hands = [match for seed in range(amount) if not (match := small_hand(game, seed)).hand_over]
    assert hands
    for match in hands:
        check_against_minimax(match)


# Every option of the line games, each where it has an effect.
OPTION_CASES = [
    {"max_pip": 9, "hand_size": 6},
    {"players": 2, "teams": False, "hand_size": 6, "spinners": "all"},
    {"drawing": "until-playable", "reserve": 10, "voluntary_draw": True},
    {"drawing": "one", "reserve": 9, "lead": "holder"},
    {"out_score": "all", "blocked_score": "net"},
    {"blocked_winner": "player", "blocked_tie": "leader"},
    {"blocked_winner": "blocker", "blocked_tie": "blocker", "blocked_score": "all"},
    {"later_leads": "winner", "partner_may_lead": True, "hand_size": 2},
    {"scoring": "fives", "first_score": 10, "spinners": "first"},
    {"scoring": "fifths", "exact_target": True, "target": 9},
    {"scoring": "fives-and-threes", "exact_target": True, "target": 13},
    {"scoring": "hands", "six_love": True, "target": 3},
    {"capicua": 25, "chuchazo": 40, "early_bonus": True, "target": 500},
    {"pass_bonus": 25, "target": 90},
    {"lead_bonus": 25, "lead": "lot", "hand_size": 2},
]


def test_the_cases_cover_every_option():
    assert set().union(*OPTION_CASES) == set(bonepile.rules("partnership").options)


@amounts(6, 150)
@pytest.mark.parametrize("options", OPTION_CASES, ids=",".join)
def test_the_solver_agrees_with_plain_minimax_late_in_every_hand_of_a_match(options, amount):
    rules = bonepile.rules("partnership", **{"hand_size": 4} | options)
    solved = 0
    for seed in range(amount):
        met = set()
        for match in positions(bonepile.Match(rules, seed=seed), random.Random(seed)):
            is_small = sum(match.view(None).tile_counts) <= (8 if rules.reserve else 10)
            if is_small and len(match.legal_moves()) > 1 and match.hand_number not in met:
                met.add(match.hand_number)
                check_against_minimax(match)
                solved += 1
    assert solved >= amount // 2


@amounts(25, 600)
def test_the_solver_agrees_with_the_dominoes_package_on_late_positions(amount):
    random.seed(4)  # It deals from the global generator.
    values = set()
    for _ in range(amount):
        theirs = dominoes.Game.new()
        ours = bonepile.Match(
            RULES, deal={"hands": [list(map(tile_of, hand)) for hand in theirs.hands]}
        )
        while theirs.result is None and len(theirs.board) < 10:
            domino, is_left = random.choice(theirs.valid_moves)
            end = (
                len(theirs.board)
                and f"@{theirs.board.left_end() if is_left else theirs.board.right_end()}"
            )
            ours.play(f"{tile_of(domino)}{end or ''}")
            theirs.make_move(domino, is_left)
            pass_while_stuck(ours)
        if theirs.result is None:
            value = bonepile.solve(ours).value * (-1) ** ours.turn
            assert value == dominoes.search.alphabeta(theirs)[1]
            values.add(value)
    assert min(values) < 0 < max(values)


@pytest.mark.parametrize("game", ["straight-block", "block", "all-fives", "partnership"])
def test_playing_the_best_moves_of_a_full_hand_scores_its_value(game):
    match = bonepile.Match(bonepile.rules(game, reserve=12), seed=1)
    seat, value = match.turn, bonepile.solve(match).value
    while not match.hand_over:
        match.play(bonepile.solve(match).best)
    assert lead_of(match, seat) == value


def test_the_boneyard_order_is_taken_as_known():
    def value(boneyard):
        return bonepile.solve(dealt("straight-draw", "6-6 6-1", "2-0 3-0", boneyard=boneyard)).value

    assert (value("6-0"), value("5-5 6-0")) == (5, 15)


def test_past_its_node_limit_the_solver_says_so_and_leaves_the_match_alone():
    match = bonepile.Match(bonepile.rules("matador", max_pip=12), seed=1)
    record = match.to_record()
    with pytest.raises(bonepile.SolveError, match="1,000 positions") as refusal:
        bonepile.solve(match, node_limit=1000)
    assert refusal.value.code == "node-limit"
    assert match.to_record() == record


@pytest.mark.parametrize(("game", "players"), [("matador", 3), ("mexican-train", 2)])
def test_only_a_line_game_between_two_sides_is_solved(game, players):
    with pytest.raises(bonepile.SolveError, match="two sides"):
        bonepile.solve(bonepile.Match(bonepile.rules(game, players=players), seed=1))


def test_a_finished_hand_has_nothing_to_solve():
    with pytest.raises(bonepile.IllegalMoveError, match="over"):
        bonepile.solve(dealt("matador", "6-6", "2-0", moves="6-6"))


def test_a_view_cannot_be_solved():
    with pytest.raises(bonepile.SolveError, match="needs a Match"):
        bonepile.solve(dealt("matador", "6-6", "2-0").view(0))
