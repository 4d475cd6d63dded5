"""Hands for the coach to look at."""

import random

import bonepile

NAMES = ["North", "East", "South", "West"]


def rules_of(game, **options):
    """The round games get small sets, as their playouts are long."""
    small = {"max_pip": 6, "players": 3} if bonepile.rules(game).is_round_game else {}
    return bonepile.rules(game, **small | options)


def positions(rules, seed):
    """One hand of random play: the match before each move. It is finished after the last."""
    match, rng = bonepile.Match(rules, seed), random.Random(seed)
    while match.turn is not None:
        yield match
        match.play(rng.choice(match.legal_moves()))


def finished(rules, seed, bots=None):
    match = bonepile.Match(rules, seed)
    players = [bonepile.bot(name, seed=seed) for name in bots or ["random"] * rules.players]
    while match.turn is not None:
        match.play(players[match.turn].choose(match.view(match.turn)))
    return match


def tiles(text):
    return bonepile.parse_tiles(text)
