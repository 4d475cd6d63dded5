"""Ways to reach a position: at random under random house rules, or from a fixed deal."""

import pickle
import random

import pytest

import bonepile
from tests.game.referee import ROUND_GAMES

MOST_HANDS = 3


def amounts(quick, full):
    """How many cases a test tries in `make test`, and how many in `make test-full`."""
    return pytest.mark.parametrize("amount", [quick, pytest.param(full, marks=pytest.mark.full)])


def most_players(game, max_pip):
    return 4 if max_pip == 6 else 10 if game == "mexican-train" and max_pip > 9 else 8


def short(game):
    """Options for a match of two hands or so."""
    rules = bonepile.rules(game)
    if rules.is_round_game:
        return {"rounds": 2}
    return {"target": {"hands": 2, "pips": 30, "fives": 30}.get(rules.scoring, 6)}


def house_rules(game, rng):
    max_pip = rng.choice([6, 6, 6, 6, 9, 9, 12, 15])
    players = rng.choice([4, *[rng.randint(2, most_players(game, max_pip))] * 3])
    tiles = (max_pip + 1) * (max_pip + 2) // 2 - (game in ROUND_GAMES)
    sizes = [1, 2, 3, 5, rng.randint(1, tiles // players), tiles // players]
    table = {"max_pip": max_pip, "players": players, "hand_size": rng.choice(sizes)}
    if game in ROUND_GAMES:
        choices = {"rounds": [1, 2, 3], "double_blank": [0, 25, 100]}
        choices["drawing"] = ["one", "until-playable"]
        if game == "mexican-train":
            choices["first_turn"] = ["chain", "single"]
            choices["after_double"] = ["cover", "anywhere"]
            choices["last_double"] = ["goes-out", "must-cover"]
            choices["own_train_first"] = [False, True]
        else:
            choices |= {"opening_toes": [3, 4, 6], "dead_foot": ["ends-round", "waived"]}
    else:
        table["teams"] = players == 4 and rng.random() < 0.7
        table |= way_of_scoring(game, rng)
        choices = {
            "drawing": ["until-playable", "one", "none"],
            "reserve": [0, 1, 2, 200],
            "voluntary_draw": [False, True],
            "lead": ["highest", "holder", "lot"],
            "later_leads": ["same", "winner", "rotate", "winner-or-same", "out-or-same"],
            "partner_may_lead": [False, True],
            "blocked_winner": ["side", "player", "blocker"],
            "blocked_tie": ["nobody", "leader", "blocker"],
            "first_score": [0, 10, 15],
            "out_score": ["opponents", "all"],
            "blocked_score": ["net", "opponents", "all"],
            "target": [None, 1, 3, 15, 50, 250],
        }
    return table | {key: rng.choice(some) for key, some in choices.items() if rng.random() < 0.7}


def way_of_scoring(game, rng):
    """The options that depend on each other."""
    is_matador = "matador" in game
    counts = [] if is_matador else ["fives", "fifths", "fives-and-threes"]
    scoring = rng.choice(["pips", "pips", "hands", *counts])
    has_bonuses = scoring == "pips" and not is_matador and rng.random() < 0.6
    return {
        "scoring": scoring,
        "spinners": "none" if has_bonuses else rng.choice(["none", "first", "all"]),
        "exact_target": scoring in ("fifths", "fives-and-threes") and rng.random() < 0.6,
        "six_love": scoring == "hands" and rng.random() < 0.6,
        "early_bonus": has_bonuses and rng.random() < 0.3,
        **{
            bonus: rng.choice([0, 5, 25]) if has_bonuses else 0
            for bonus in ("capicua", "chuchazo", "pass_bonus", "lead_bonus")
        },
    }


def new_matches(game, amount):
    """Each match with its changed options and its own randomness. The first changes none."""
    for seed in range(amount):
        rng = random.Random(f"{game} {seed}")
        changes = house_rules(game, rng) if seed else {}
        yield bonepile.Match(bonepile.rules(game, **changes), seed=seed), changes, rng


def positions(match, rng, most_hands=MOST_HANDS):
    """Play on at random, pausing after each deal and each move."""
    while True:
        yield match
        if not match.hand_over:
            match.play(rng.choice(match.legal_moves()))
        elif match.is_over or match.hand_number + 1 == most_hands:
            return
        else:
            match.next_hand()


def sampled_positions(game, amount):
    """About one position in twenty of random matches, and the end of every hand."""
    for match, _, rng in new_matches(game, amount):
        for _ in positions(match, rng):
            if match.hand_over or rng.random() < 0.05:
                yield match, rng


def dealt(game, *hands, boneyard="", starter=0, moves="", **options):
    """A match from hands and moves written with spaces, such as "6-6 3-1"."""
    split = [hand.split() for hand in hands]
    rules = bonepile.rules(game, players=len(split), hand_size=len(split[0]), **options)
    deal = {"hands": split, "boneyard": boneyard.split(), "starter": starter}
    return played(bonepile.Match(rules, deal=deal), moves)


def played(match, moves):
    for move in moves.split():
        match.play(move)
    return match


def legal(match):
    return sorted(map(str, match.legal_moves()))


def state(match):
    """Everything that can be asked of a match, to compare it with another."""
    views = [match.view(seat).to_dict() for seat in (match.turn, None)]
    facts = (match.turn, match.hand_number, match.hand_over, match.is_over, match.winners)
    return match.to_record(), facts, match.scores, match.results, legal(match), views


def repickled(value):
    return pickle.loads(pickle.dumps(value))


def items(scored):
    """The items of a result or an event, as plain tuples."""
    return list(map(tuple, scored.items))
