"""Pictures of a position."""

import math
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest

import bonepile
from bonepile.present.layout import SHAPES, lay_out, match_svg, pip_patterns, view_svg
from tests.present.layout.hands import last_position

SVG = "{http://www.w3.org/2000/svg}"


def of_class(parent, name):
    return [element for element in parent.iter() if element.get("class") == name]


def tiles_in(parent):
    """The weight of each tile, by counting the pips that are drawn."""
    return [
        sum(pips.get("d").count("M") for pips in of_class(tile, "pip"))
        for tile in of_class(parent, "tile")
    ]


def hands_in(picture):
    return [tiles_in(hand) for hand in of_class(ElementTree.fromstring(picture), "hand")]


def weights(tiles):
    return [tile.weight for tile in tiles]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("game", bonepile.GAMES)
def test_a_picture_has_every_tile_and_end_and_nothing_that_a_strict_page_forbids(game, shape):
    view = last_position(bonepile.rules(game, max_pip=9), 5)
    svg = ElementTree.fromstring(view_svg(view, shape, hands=False))
    assert tiles_in(svg) == [tile.first + tile.second for tile in lay_out(view, shape).tiles]
    assert len(of_class(svg, "end")) == len(view.ends)
    assert (svg.get("role"), svg[0].tag) == ("img", SVG + "title")
    assert not [e for e in svg.iter() if {"style", "id"} & {*e.keys(), e.tag.removeprefix(SVG)}]


def test_a_view_draws_its_own_hand_and_a_match_all_of_them():
    match = bonepile.Match(bonepile.rules("draw", players=3), seed=1)
    hands = [weights(match.view(seat).hand) for seat in range(3)]
    assert hands_in(match._repr_svg_()) == hands
    assert hands_in(match.view(1)._repr_svg_()) == [hands[1]]
    assert hands_in(match.view(None)._repr_svg_()) == []


def test_a_finished_hand_shows_what_everybody_was_left_with():
    view = last_position(bonepile.rules("block"), 1)
    assert hands_in(view_svg(view)) == [weights(tiles) for tiles in view.result.tiles_left]


def test_a_diagram_can_leave_out_hands_labels_and_felt():
    view = last_position(bonepile.rules("draw"), 1)
    full = ElementTree.fromstring(view_svg(view))
    bare = ElementTree.fromstring(view_svg(view, hands=False, labels=False, background=False))
    for name in ("hand", "end", "felt"):
        assert of_class(full, name)
        assert not of_class(bare, name)


def test_a_bare_picture_of_trains_is_cropped_to_their_tiles():
    rules = bonepile.rules("mexican-train", hand_size=2)
    view = bonepile.View.from_moves(rules, "12-1 3-2", ["12-1@t0"])
    svg = ElementTree.fromstring(view_svg(view, "tall", hands=False, labels=False))
    assert [len(of_class(svg, name)) for name in ("tile", "connector", "row")] == [2, 1, 0]
    assert all(float(side) < 5 for side in svg.get("viewBox").split()[2:])


def test_a_screen_reader_is_told_the_position():
    rules = bonepile.rules("matador", hand_size=2, lead="holder")
    view = bonepile.View.from_moves(rules, "4-0 6-6", ["4-0"])
    svg = ElementTree.fromstring(view_svg(view))
    assert svg.findtext(SVG + "title") == "Matador, with 1 tile on the table"
    assert svg.findtext(SVG + "desc") == "The open ends need 3 and a matador. Player 1 holds 6-6."


def test_names_and_titles_stay_text():
    names = ['<g id="x">', "&\x00\x1b\ud800"]
    match = bonepile.Match(bonepile.rules("mexican-train", players=2), seed=1)
    picture = view_svg(match.view(0), names=names, title="</title><script>")
    svg = ElementTree.fromstring(picture.encode())
    assert svg.findtext(SVG + "title") == "</title><script>"
    written = [name.text for name in of_class(svg, "name")]
    assert written == [names[0], "&\ufffd\ufffd\ufffd", "Mexican", names[0]]


def test_a_long_name_is_cut_to_fit_its_train():
    rules = bonepile.rules("mexican-train", players=2)
    match = bonepile.Match(rules, seed=1, players=["North " * 9, "South"])
    first = of_class(ElementTree.fromstring(match_svg(match, "tall")), "name")[0].text
    assert first.startswith("North")
    assert first.endswith("\u2026")
    assert len(first) < 16


def test_too_few_names_are_refused():
    view = bonepile.Match(bonepile.rules("draw"), seed=1).view(0)
    with pytest.raises(bonepile.BonepileError, match="names must have one item for each of 2"):
        view_svg(view, names=["North"])


def test_each_number_has_that_many_pips_clear_of_each_other_and_the_edge():
    patterns = pip_patterns()
    assert [len(pattern["centres"]) for pattern in patterns] == list(range(16))
    for pattern in patterns:
        radius, centres = pattern["radius"], pattern["centres"]
        assert all(abs(value) + radius < 0.45 for centre in centres for value in centre)
        assert all(math.dist(*pair) > 2 * radius for pair in combinations(centres, 2))


def test_the_layout_is_loaded_only_when_a_picture_is_asked_for():
    code = (
        "import sys, bonepile; match = bonepile.Match(bonepile.rules());"
        "print('bonepile.present.layout' in sys.modules); match._repr_svg_();"
        "print('bonepile.present.layout' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]
