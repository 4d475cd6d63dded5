"""A digest of seeded play, which changes only when the engine's behaviour does."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from functools import cache

from bonepile.engine.rng import Rng
from bonepile.engine.rules import OptionValue, Rules
from bonepile.game.match import Match
from bonepile.game.options import GAMES, rules_from
from bonepile.game.simulation import simulate

# Every game, and between them every value of every option that is a choice.
SIGNED: tuple[tuple[str, dict[str, OptionValue]], ...] = (
    *((game, {}) for game in GAMES[:11]),
    ("matador", {"players": 4, "teams": True, "out_score": "all", "target": 150}),
    ("matador", {"max_pip": 15, "players": 8, "spinners": "first", "lead": "holder"}),
    ("matador-nine", {"voluntary_draw": True, "reserve": 2, "spinners": "all"}),
    ("draw", {"players": 3, "drawing": "one", "later_leads": "winner", "hand_size": 3}),
    ("block", {"max_pip": 12, "players": 5, "lead": "lot", "blocked_score": "all"}),
    ("all-fives", {"players": 4, "teams": True, "spinners": "all", "later_leads": "winner"}),
    ("mexican-train", {"max_pip": 6, "players": 2, "first_turn": "single", "double_blank": 25}),
    ("chicken-foot", {"max_pip": 6, "players": 3, "opening_toes": 6, "dead_foot": "waived"}),
    ("chicken-foot", {"max_pip": 12, "players": 6, "opening_toes": 3, "rounds": 2}),
    # An entry's index is its seed. Add at the end, so that the earlier entries play as before.
    *((game, {}) for game in GAMES[11:]),
    ("dominican", {"blocked_tie": "leader", "hand_size": 2}),
    ("all-fives", {"first_score": 10, "lead": "lot"}),
    ("fives-and-threes", {"players": 4, "teams": True, "target": 20}),
    ("mexican-train", {"players": 10, "drawing": "until-playable", "after_double": "anywhere"}),
    ("mexican-train", {"max_pip": 6, "last_double": "must-cover", "own_train_first": True}),
)
_SIGNED_HANDS = 40
_HANDS_OF_A_MATCH = 3


@cache
def signature(count: int = len(SIGNED)) -> str:
    """Timing, platform and compilation have no part in it."""
    digest = hashlib.sha256()
    for seed, (game, options) in enumerate(SIGNED[:count]):
        rules = rules_from(game, options)
        run = simulate(rules, _SIGNED_HANDS, seed)
        digest.update(repr((run.wins, run.blocked, run.moves, run.checksum)).encode())
        for fact in _facts_of_a_match(rules, seed):
            digest.update(repr(fact).encode())
    return digest.hexdigest()[:16]


def _facts_of_a_match(rules: Rules, seed: int) -> Iterator[object]:
    """`simulate` plays first hands only. This adds seeded deals, later leads and later engines."""
    match, rng = Match(rules, seed=seed), Rng(seed)
    while True:
        while not match.hand_over:
            legal = sorted(match.legal_moves(), key=str)
            yield match.turn, [str(move) for move in legal]
            match.play(legal[rng.below(len(legal))])
        yield match.scores, match.winners
        if match.is_over or match.hand_number + 1 == _HANDS_OF_A_MATCH:
            return
        match.next_hand()
