"""The coach's pages."""

from collections.abc import Callable
from functools import partial

from bonepile.coach.puzzles import DIFFICULTIES, shipped
from bonepile.coach.reasons.themes import THEMES, theme_title
from bonepile.coach.review_results import PARTS
from bonepile.present.words import GAME_CARDS, GAME_GROUPS
from bonepile.site.rendering import Page


def pages() -> dict[str, Callable[[], Page]]:
    puzzle = partial(Page, "coach/puzzle.html")
    numbers = range(1, len(shipped()) + 1)
    return {
        "/coach": lambda: Page("coach/index.html", puzzle_count=len(numbers)),
        "/review": lambda: Page("coach/review.html", split_parts=list(PARTS.items())),
        "/progress": lambda: Page("coach/progress.html"),
        "/drills": lambda: Page("coach/drills.html"),
        "/advise": lambda: Page("coach/advise.html", game_groups=game_groups()),
        "/score": lambda: Page("coach/score.html", game_groups=game_groups()),
        "/puzzles": _puzzle_list,
        "/puzzle": partial(puzzle, number=None),
        **{f"/puzzle/{number}": partial(puzzle, number=number) for number in numbers},
    }


def game_groups() -> list[object]:
    """For the list of games in js/coach/game-form.js."""
    return [
        (group.title, [(card.name, card.title) for card in group.games]) for group in GAME_GROUPS
    ]


def _puzzle_list() -> Page:
    games, themes = {one.game for one in shipped()}, {one.theme for one in shipped()}
    index = {
        "puzzles": [(one.game, one.theme or "", one.difficulty) for one in shipped()],
        "games": [(name, card.title) for name, card in GAME_CARDS.items() if name in games],
        "themes": [(name or "", theme_title(name)) for name in (*THEMES, None) if name in themes],
        "difficulties": list(DIFFICULTIES.items()),
    }
    return Page("coach/puzzles.html", index=index)
