"""The coach's pages."""

from collections.abc import Callable
from datetime import date
from functools import partial

from bonepile.coach import puzzles
from bonepile.coach.verdicts import PARTS
from bonepile.game.notation.parsing import split_moves
from bonepile.site.gallery import TITLES
from bonepile.site.rendering import Page


def pages() -> dict[str, Callable[[], Page]]:
    numbers = range(1, len(puzzles.shipped()) + 1)
    return {
        "/coach": lambda: Page("coach/index.html"),
        "/review": lambda: Page("coach/review.html", split_parts=list(PARTS.items())),
        "/advise": lambda: Page("coach/advise.html", titles=list(TITLES.items())),
        "/score": lambda: Page("coach/score.html", titles=list(TITLES.items())),
        "/puzzle": lambda: _puzzle(puzzles.number_of_the_day(date.today()), is_daily=True),
        **{f"/puzzle/{number}": partial(_puzzle, number, is_daily=False) for number in numbers},
    }


def _puzzle(number: int, *, is_daily: bool) -> Page:
    found = puzzles.puzzle_numbered(number)
    report = {name: getattr(found, name) for name in ("game", "rules", "seat", "leader", "hand")}
    return Page(
        "coach/puzzle.html",
        number=number,
        count=len(puzzles.shipped()),
        is_daily=is_daily,
        game=TITLES[found.game],
        report=report | {"moves": split_moves(found.moves)},
    )
