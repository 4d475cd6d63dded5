import hashlib
import json
import subprocess
import sys
from datetime import date, timedelta

import pytest

import bonepile
from bonepile import coach
from bonepile.coach import puzzles
from bonepile.coach.folklore import findings
from bonepile.coach.puzzle_mining import LEAST_LEAD
from bonepile.coach.reasons.themes import THEMES
from tests.tools import ROOT


def test_400_puzzles_are_shipped_from_every_game_and_half_are_matador():
    shipped = puzzles.shipped()
    assert len({(one.hand, one.moves) for one in shipped}) == len(shipped) >= 400
    assert 2 * sum(one.game == "matador" for one in shipped) >= len(shipped)
    assert {one.game for one in shipped} == set(bonepile.GAMES)
    assert {one.difficulty for one in shipped} == set(puzzles.DIFFICULTIES)
    assert {one.theme for one in shipped} - {None} == set(THEMES)


def test_the_first_hundred_keep_their_numbers():
    positions = [(one.hand, one.moves) for one in puzzles.shipped()[:100]]
    assert hashlib.sha256(json.dumps(positions).encode()).hexdigest()[:16] == "eda87e0a343bc2c2"


@pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.full)])
def test_each_puzzle_has_a_clear_answer_that_is_not_the_obvious_move(step):
    for puzzle in puzzles.shipped()[::step]:
        best, second, *_ = chances = list(puzzle.chances.values())
        assert best - max(second, *chances[1:]) >= LEAST_LEAD - 0.001
        listed = {puzzle.listed_as(str(move)) for move in puzzle.view.legal_moves()}
        assert listed == set(puzzle.chances)
        assert puzzle.listed_as(puzzle.obvious) != str(puzzle.answer)


@pytest.mark.parametrize(
    ("step", "playouts"), [(97, 6_000), pytest.param(1, 30_000, marks=pytest.mark.full)]
)
def test_a_fresh_search_finds_the_same_answers(step, playouts):
    for puzzle in puzzles.shipped()[::step]:
        best = coach.hint(puzzle.view, seed=99, playouts=playouts).best
        assert puzzle.listed_as(str(best)) == str(puzzle.answer)


def test_every_puzzle_has_its_day_before_any_comes_again():
    count = len(puzzles.shipped())
    days = [date(2027, 12, 1) + timedelta(days) for days in range(count)]
    assert sorted(map(puzzles.number_of_the_day, days)) == list(range(1, count + 1))


def test_each_published_verdict_follows_from_its_interval():
    assert len({one.id for one in findings()}) == 24
    for one in findings():
        assert one.low <= one.gain <= one.high
        holds = {"helps": one.low >= 0, "hurts": one.high <= 0}
        assert holds.get(one.verdict, one.low <= 0 <= one.high)


def test_the_folklore_script_measures_every_published_claim():
    command = [sys.executable, ROOT / "benchmarks/folklore.py", "--deals", "16"]
    table = subprocess.check_output(command, text=True)
    assert all(one.claim in table for one in findings())
