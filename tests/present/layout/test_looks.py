"""The tables look as players expect."""

import json
import statistics

import pytest

import bonepile
from bonepile.present.layout import SHAPES, lay_out
from tests.present.layout.geometry import Table, is_crosswise, is_double, outline, touch
from tests.present.layout.hands import GAMES, last_position, positions, whole_set

PHONE = (360, 430)
DESKTOP = (1050, 520)


def table_of(view, shape="wide"):
    return Table(view, lay_out(view, shape).to_dict())


def doubles_and_parents(rules):
    for seed in range(14):
        table = table_of(last_position(rules, seed), SHAPES[seed % 2])
        for move, (parent, _) in table.parents.items():
            tile, before = table.tiles.get(move), table.tiles.get(parent)
            if tile and before and is_double(tile) and touch(outline(tile), outline(before)):
                yield tile, before


def after(game, hand, moves, **options):
    """One seat's hand and the moves that it saw."""
    return bonepile.View.from_moves(bonepile.rules(game, **options), hand, moves.split())


@pytest.mark.parametrize("game", ["straight-draw", "draw", "all-fives", "chicken-foot"])
def test_doubles_lie_crosswise_in_the_matching_games(game):
    pairs = list(doubles_and_parents(bonepile.rules(game)))
    assert len(pairs) > 10
    for double, parent in pairs:
        assert (double[2] - parent[2]) % 180, "not in line, and not alongside"
        assert parent[2] % 90 or is_crosswise(double, parent)


def test_doubles_lie_in_line_in_matador_unless_they_are_spinners():
    hand, moves = "6-6 3-3 5-5 4-4 2-0 3-0 4-0", "6-6 1-4@6-6 3-3@1-4"
    for spinners, angles in {"none": [0, 0, 0], "first": [90, 0, 0], "all": [90, 0, 90]}.items():
        layout = lay_out(after("matador", hand, moves, spinners=spinners))
        assert [tile.angle % 180 for tile in layout.tiles] == angles


@pytest.mark.parametrize("shape", SHAPES)
def test_a_spinner_grows_four_ways(shape):
    view = after("all-fives", "6-6 6-2 6-4 1-0 2-0 3-0 4-0", "6-6 6-1@6 6-2@6 6-3@6 6-4@6")
    assert sorted(tile.angle for tile in lay_out(view, shape).tiles[1:]) == [0, 90, 180, 270]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_chicken_foot_has_a_middle_toe_and_two_that_splay(shape):
    moves = "9-1@9 9-2@9 9-3@9 9-4@9 4-4@4 4-0@4-4 4-1@4-4 4-2@4-4"
    view = after("chicken-foot", "9-1 9-3 4-4 4-1 8-0 7-0 6-0", moves, players=2)
    *_, leg, foot, middle, left, right = lay_out(view, shape).tiles
    slants = [(toe.angle - leg.angle + 180) % 360 - 180 for toe in (middle, left, right)]
    assert slants == pytest.approx([0, -37, 37], abs=1)
    assert all(touch(outline(toe), outline(foot)) for toe in (middle, left, right))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_long_train_folds_its_middle_and_keeps_to_its_row(shape):
    views = list(positions(whole_set("mexican-train", 15), 0))
    first, last = lay_out(views[0], shape), lay_out(views[-1], shape)
    assert last.bounds == first.bounds
    assert [row.owner for row in last.rows] == [0, 1, 2, 3, None]
    assert max(row.gap.tiles for row in last.rows if row.gap) > 10
    table_of(views[-1], shape).check()


@pytest.mark.parametrize("game", ["matador", "straight-draw", "draw", "all-fives", "partnership"])
def test_a_usual_double_six_hand_stays_readable_on_a_phone(game):
    boxes = [
        lay_out(last_position(bonepile.rules(game), seed), "tall").bounds for seed in range(15)
    ]
    halves = [min(PHONE[0] / box.width, PHONE[1] / box.height) for box in boxes]
    assert statistics.median(halves) >= 22


@pytest.mark.parametrize("game", GAMES)
def test_wide_is_wide_and_tall_is_not(game):
    views = [last_position(bonepile.rules(game), seed) for seed in range(9)]
    wide, tall = (
        statistics.median(b.width / b.height for b in boxes)
        for boxes in ([lay_out(view, shape).bounds for view in views] for shape in SHAPES)
    )
    assert wide > 1.4
    assert tall < wide / 1.4


@pytest.mark.parametrize(
    ("field", "change"),
    [(0, -0.25), (0, 0.25), (1, 1), (2, 180)],
    ids=["overlapping", "apart", "corner to corner", "wrong way round"],
)
def test_the_geometry_check_notices_a_tile_out_of_place(field, change):
    view = after("straight-draw", "6-6 3-2 5-5 4-4 2-0 3-0 4-0", "6-6 6-3@6 3-2@3")
    layout = json.loads(json.dumps(lay_out(view).to_dict()))
    Table(view, layout).check()
    layout["tiles"][2][field] += change
    layout["bounds"] = [-9, -9, 18, 18]
    with pytest.raises(AssertionError, match=r"overlaps|is not joined"):
        Table(view, layout).check()


@pytest.mark.parametrize("players", [6, 8, 9, 10])
def test_many_trains_scroll_on_a_phone_and_stand_in_two_columns_on_a_desktop(players):
    view = last_position(bonepile.rules("mexican-train", players=players), 1)
    tall, wide = lay_out(view, "tall").bounds, lay_out(view, "wide").bounds
    assert PHONE[0] / tall.width >= 25
    assert min(DESKTOP[0] / wide.width, DESKTOP[1] / wide.height) >= 25
    for shape in SHAPES:
        table_of(view, shape).check()
