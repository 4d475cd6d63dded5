"""Every caption is true of the position above it, under the rules of the page that shows it."""

import re

import pytest

import bonepile
from bonepile.game.phrases import any_half
from bonepile.i18n import all_of, one_of
from bonepile.learn.diagrams import diagrams_of
from bonepile.learn.staged_matches import staged
from bonepile.learn.texts import content
from bonepile.present.words import rules_in_words
from bonepile.present.words.results import ITEM_NAMES
from tests.learn.claims import Facts, sums_in, tiles_in

SHOWN = [(game, key) for key, setting in content("diagrams").items() for game in setting["games"]]
POSITIONS = [(game, key) for game, key in SHOWN if "caption" in content("diagrams")[key]]
ENDINGS = [pair for pair in SHOWN if pair not in POSITIONS]


def choices(it):
    return [f"needs: {it.needs}.", f"You can play {it.playable}."]


def joints_and_choices(it):
    return [f"The joints are {all_of(it.joints)}.", *choices(it)]


def stuck(it):
    return [f"The ends need {it.needs}.", f"you must {it.only_move}."]


def unlocked(it):
    move = it.laid[-1]
    touching, out = move.halves
    assert it.says.is_matador(move.tile)
    assert it.after(undoing=1).end(move.end).needs is None
    turned = it.after(f"{out}-{touching}@{move.end}", undoing=1)
    return [
        f"with the {out} out, it needs {any_half(it.end(str(move.tile)).needs)}.",
        f"it would need {any_half(turned.end(str(move.tile)).needs)}.",
    ]


def fives(it):
    [(terms, total)] = sums_in(it.says.count())
    written = " + ".join(map(str, terms))
    return [f": {written} = {total}. That scores {it.view.history[-1].points}."]


def foot(it):
    [end] = [end for end in it.view.ends if end.is_available]
    return [f"{end.tile} needs {end.openings} more toe", f"one with {it.needs}."]


def partners(it):
    then = it.after("2-6@4-2")
    assert {end.needs for end in then.view.ends} == {6}
    [forced] = then.match.legal_moves()
    return [f"{it.match.players[then.match.turn]} must {forced} again"]


def trains(it):
    [marked] = [train.owner for train in it.view.trains if train.has_marker]
    places = [it.says.place(end) for end in it.view.ends if end.is_available]
    where = one_of(place.replace("Your", "your").replace("The", "the") for place in places)
    return [f"{it.match.players[marked]} could not start", f"You may play on {where}."]


def open_double(it):
    [end] = [end for end in it.view.ends if end.is_available]
    assert it.view.turn == 0
    return [f"You have laid {end.tile},", f"covers it with {it.needs},"]


def locked(it):
    [end] = [end for end in it.view.ends if end.needs is None]
    return [f"The blank of {end.tile} has locked"]


def no_spinner(it):
    assert "6-6" not in [end.name for end in it.view.ends]
    return [f"the ends need {it.needs}."]


def earns(move):
    def claims(it):
        [item] = it.after(move).view.history[-1].items
        tile, name = move.partition("@")[0], str(ITEM_NAMES[item.kind]).lower()
        worth = [f"worth {item.points}."] * (item.kind == "pass-bonus")
        return [f"need {it.needs},", f" {tile} ", f"is a {name}", *worth]

    return claims


CLAIMS = {
    "capicua": earns("5-3@5"),
    "pase-corrido": earns("6-5@6-6"),
    **dict.fromkeys(["nines", "four-alone"], choices),
    **dict.fromkeys(["three-pegs", "two-pegs", "three-threes", "eight-pegs"], fives),
    "partners-anticlockwise": partners,
    "sevens": joints_and_choices,
    "tens": joints_and_choices,
    "matching": choices,
    "double-in-line": lambda it: [it.joints[-1], f"4-4 now needs {any_half(it.end('4-4').needs)}."],
    "locked-end": locked,
    "unlocked-end": unlocked,
    "tens-unlocked": unlocked,
    "spinner": lambda it: [f"its {it.end('6-6').openings} arms", f"now need {it.needs}."],
    "no-spinner": no_spinner,
    **dict.fromkeys(["sevens-draw", "sevens-pass", "matching-draw", "matching-pass"], stuck),
    **dict.fromkeys(["fifteen", "five", "ten"], fives),
    "partners": partners,
    "trains": trains,
    "open-double": open_double,
    "engine-toes": foot,
    "foot": foot,
}


@pytest.mark.parametrize(("game", "key"), POSITIONS)
def test_a_caption_says_what_the_engine_does(game, key):
    setting = content("diagrams")[key]
    facts = Facts(staged(game, setting))
    for claim in CLAIMS[key](facts):
        assert claim in setting["caption"]
    assert set(tiles_in(setting["caption"])) <= facts.in_sight


@pytest.mark.parametrize(("game", "key"), ENDINGS)
def test_a_worked_ending_adds_up_the_tiles_that_it_shows(game, key):
    match = staged(game, content("diagrams")[key])
    [result] = match.results
    [diagram] = [diagram for diagram in diagrams_of(game) if diagram.id == key]
    assert key.endswith(result.reason)
    blank = match.rules.double_blank if match.rules.is_round_game else 0
    for holding, pips in zip(diagram.holdings, result.pips, strict=True):
        assert sum(tile.weight or blank for tile in holding.tiles) == pips
        assert holding.pips.split()[-1] == str(pips)
    points = next((item.points for item in result.items if item.kind == "out"), result.points[0])
    assert re.search(rf" {points}(\.| for )", diagram.caption)


@pytest.mark.parametrize("game", bonepile.GAMES)
def test_each_game_has_diagrams_of_play_and_scoring_in_sections_that_exist(game):
    titles = [section.name for section in rules_in_words(bonepile.rules(game))]
    sections = {diagram.section for diagram in diagrams_of(game)}
    assert {"end"} < sections <= set(titles)
