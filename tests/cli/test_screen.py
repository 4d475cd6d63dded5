import io
import random
import re
from itertools import pairwise

import pytest
from rich.cells import cell_len
from rich.console import Console

import bonepile
from bonepile.cli.terminal import colours
from bonepile.cli.terminal.board import BoardDrawing
from bonepile.cli.terminal.menu import Menu
from bonepile.cli.terminal.screen import Screen
from tests.cli.terminals import tiles_in

FULL = {"max_pip": 15, "hand_size": 67}
TABLES = [
    *((game, {}) for game in bonepile.GAMES),
    ("straight-block", FULL),
    ("draw", FULL),
    ("matador", FULL | {"spinners": "all"}),
    ("all-fives", FULL | {"spinners": "all", "target": None}),
    ("all-fives", {"players": 4, "teams": True}),
    ("mexican-train", FULL | {"players": 2}),
    ("mexican-train", {"max_pip": 15, "players": 8}),
    ("chicken-foot", {"max_pip": 15, "players": 8, "hand_size": 16, "opening_toes": 6}),
]


def positions(game, options, every):
    match, rng = bonepile.Match(bonepile.rules(game, **options), seed=1), random.Random(1)
    made = 0
    while not match.hand_over:
        if made % every == 0:
            yield match.view(match.turn)
        match.play(rng.choice(match.legal_moves()))
        made += 1
    yield match.view(0)


def board_of(view, *, whole, width=79):
    names = [f"Player {seat}" for seat in range(view.rules.players)]
    marks = colours.marks_for(Console(file=io.StringIO()))
    return [line.plain for line in BoardDrawing(view, marks, width, whole=whole).lines(names)]


def laid_tiles(view):
    return {event.move.tile for event in view.history if event.move.tile} | ({view.engine} - {None})


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_the_whole_table_shows_every_tile_and_every_open_end(game, options):
    for view in positions(game, options, every=7):
        board = "\n".join(board_of(view, whole=True))
        tiles = tiles_in(board)
        assert set(tiles) == laid_tiles(view)
        assert all(tiles.count(tile) == 1 for tile in tiles if tile[0] != tile[1])
        if not view.hand_over:
            ends = [end for end in view.ends if end.is_available or not view.trains]
            assert board.count("○") == sum(end.openings for end in ends)


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_folded_table_says_how_many_tiles_it_hides(game, options):
    for view in positions(game, options, every=19):
        folded = "\n".join(board_of(view, whole=False))
        hidden = sum(map(int, re.findall(r"\+(\d+)…", folded)))
        assert len(tiles_in(folded)) + hidden == len(tiles_in("".join(board_of(view, whole=True))))


def test_the_line_snakes_with_touching_halves_side_by_side():
    *_, view = positions("straight-block", FULL, every=1000)
    rows = [re.findall(r"\[(\d+)\|(\d+)\]", row) for row in board_of(view, whole=False)[::2]]
    line = [
        tile[::-1] if number % 2 else tile
        for number, row in enumerate(rows)
        for tile in (reversed(row) if number % 2 else row)
    ]
    assert len(rows) > 8
    turns = [row for row in board_of(view, whole=False) if row[-1] in "┐│┘" and row != "│"]
    assert {len(row) for row in turns} == {79}
    assert all(one[1] == other[0] for one, other in pairwise(line))


def test_a_spinner_shows_its_arms_below_the_line():
    hands = [["6-6", "6-2", "1-0"], ["6-3", "6-5", "4-4"]]
    match = bonepile.Match(bonepile.rules("all-fives", hand_size=3), deal={"hands": hands})
    for move in ("6-6", "6-3", "6-2", "6-5"):
        match.play(move)
    assert board_of(match.view(0), whole=False) == [
        " ○ [2|6] [6|6] [6|3] ○",
        "",
        "[6|6] ┬ [6|5] ○",
        "      └ ○",
    ]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_no_line_is_wider_than_80_columns_even_with_long_wide_names(game, options):
    for view in positions(game, options, every=41):
        # Left to itself the console would wrap what is too wide, and hide the fault.
        console = Console(file=io.StringIO(), width=80, soft_wrap=True)
        screen = Screen(console, [f"{'北' * 22} {seat}" for seat in range(view.rules.players)])
        screen.table(view)
        screen.hand(view)
        if view.result:
            screen.result(view)
        else:
            screen.offer(view, Menu(view))
        assert max(map(cell_len, console.file.getvalue().splitlines())) <= 80
