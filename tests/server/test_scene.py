"""A scene adds to what it has told, and must come to what a new one would say."""

import json
import random

import pytest

import bonepile
from bonepile.server import founding
from bonepile.server.bodies import NewTable
from bonepile.server.scene import Scene
from bonepile.server.table import Table

STEPS = 150


def shown(scene, table, seat):
    parts = [scene.view(table, seat), scene.layout(table, seat, "wide")]
    return list(map(json.loads, [*parts, scene.words(table, seat, table.sheet.names)]))


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_through_moves_gaps_take_backs_and_deals_it_agrees_with_the_library(game):
    rng, scene = random.Random(game), Scene()
    table, ticket = founding.found("id", NewTable(game=game), None, 40)
    person = table.sheet.player(ticket.token)
    for _ in range(STEPS):
        if table.phase == "over":
            break
        if table.phase != "playing":
            table.ask_for_hand(person, table.next_hand, "")
        else:
            table.apply(rng.choice(table.match.legal_moves()))
        if rng.random() < 0.05 and table.last_tile_of(person) is not None:
            shown(scene, table, 0)
            table.take_back(person, table.sheet.version)
        afresh = Table(table.id, table.rules, table.sheet, table.match)
        for seat in rng.sample([0, 1, None], 2):
            told = shown(scene, table, seat)
            assert told == shown(Scene(), afresh, seat)
            assert told[0] == table.match.view(seat).to_dict()
