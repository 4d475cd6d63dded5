"""Seeded hands to lay out."""

import random

import bonepile
from bonepile.game.options import choices_of, number_range
from bonepile.present.layout import Arranger
from tests.present.layout.geometry import SHORT_CONNECTOR, Table


def _looks(rules):
    return rules.family, rules.join, rules.spinners, rules.drawing, rules.teams


GAMES = sorted({_looks(bonepile.rules(game)): game for game in bonepile.GAMES[::-1]}.values())
"""The first of each set of games whose tables look alike."""


def positions(rules, seed):
    """The spectator's view of a random hand, at the deal and after every move."""
    match, chance = bonepile.Match(rules, seed=seed), random.Random(seed)
    yield match.view(None)
    while not match.hand_over:
        moves = match.legal_moves()
        # Careless Matador is soon blocked, and would never fill the table.
        thrifty = [move for move in moves if not (rules.join_sum and wastes_a_way_on(move, rules))]
        match.play(chance.choice(thrifty or moves))
        yield match.view(None)


def wastes_a_way_on(move, rules):
    return move.tile and (move.halves[1] == 0 or move.tile.weight == rules.join_sum)


def last_position(rules, seed):
    *_, view = positions(rules, seed)
    return view


def house_rules(game, max_pip, seed):
    """A game with each option that shapes the table changed at random."""
    chance = random.Random(f"{game} {max_pip} {seed}")
    preset = bonepile.rules(game, max_pip=max_pip)
    options = {"max_pip": max_pip}
    if not preset.teams:
        options["players"] = chance.randint(*number_range(preset, "players"))
    for name in ("spinners", "drawing", "lead", "first_turn", "opening_toes", "dead_foot"):
        if name in preset.options and chance.random() < 0.5:
            options[name] = chance.choice(choices_of(preset, name))
    return bonepile.rules(game, **options)


def whole_set(game, max_pip, **options):
    """Rules that deal out nearly every tile, so that the table gets as full as it can."""
    seated = bonepile.rules(game, max_pip=max_pip, players=4, **options)
    most = number_range(seated, "hand_size")[1]
    return bonepile.rules(game, **seated.options | {"hand_size": most})


def check_hand(views, shape, longest_connector=SHORT_CONNECTOR):
    """Check every position of a hand. Returns the plays, and those on which laid tiles moved."""
    arranger = Arranger(shape)
    before = None
    plays = moved = 0
    for view in views:
        table = Table(view, arranger.lay_out(view).to_dict())
        if before is None:
            table.check(None, longest_connector)
        elif halves := view.history[-1].move.halves:
            changed = {m for m, tile in table.tiles.items() if before.tiles.get(m) != tile}
            table.check(changed, longest_connector)
            move, end = len(view.history) - 1, view.history[-1].move.end
            place = before.layout["ends"][end] if end else before.layout["lead"]
            ghost = place["double" if halves[0] == halves[1] else "tile"]
            plays += 1
            moved += changed != {move} or table.tiles[move][:3] != ghost
        else:
            assert table.tiles == before.tiles
            table.check_rows()
        before = table
    return plays, moved
