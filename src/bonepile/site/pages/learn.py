"""Everything under /learn."""

from collections.abc import Callable
from functools import cache, partial

from bonepile.bots import OPPONENTS
from bonepile.coach.folklore import findings
from bonepile.game.notation.vocabulary import folded
from bonepile.i18n import all_of, decimal, language
from bonepile.learn import lesson
from bonepile.learn.diagrams import diagrams_of
from bonepile.learn.guides import guide_to, tile_sets
from bonepile.learn.texts import entries, prose
from bonepile.learn.tips import games_of, in_hundred, ranked_tips, tips_by_game
from bonepile.present.words import GAME_CARDS, GAME_GROUPS, option_cards, rules_in_words
from bonepile.site.rendering import Page


def pages() -> dict[str, Callable[[], Page]]:
    return {
        "/learn": lambda: _page("index", groups=GAME_GROUPS, guide_to=guide_to),
        "/learn/lesson": _lesson,
        "/learn/glossary": _glossary,
        "/learn/sets": lambda: _page("sets", sets=tile_sets(), cards=GAME_CARDS),
        "/learn/folklore": lambda: _page("folklore", groups=tips_by_game(findings())),
        **{f"/learn/{game}": partial(_guide, game) for game in GAME_CARDS},
    }


def _glossary() -> Page:
    terms = sorted(entries("glossary"), key=lambda term: folded(term.title))
    return _page("glossary", terms=terms, cards=GAME_CARDS)


def _lesson() -> Page:
    first_game = {"game": lesson.GAME, "seats": ["human", OPPONENTS[0]]}
    return _page("lesson", steps=lesson.lesson_steps(), first_game=first_game)


def _guide(game: str) -> Page:
    return _page("game", tips=ranked_tips(findings(), game), **_about(game, language()))


@cache
def _about(game: str, _language: str) -> dict[str, object]:
    guide = guide_to(game)
    return {
        "guide": guide,
        "sections": rules_in_words(guide.rules),
        "diagrams": diagrams_of(game),
        "options": option_cards(guide.rules),
        **{name: entries(name, game) for name in ("variations", "mistakes", "myths", "questions")},
    }


def _page(name: str, **context: object) -> Page:
    helpers = (all_of, decimal, games_of, in_hundred, prose)
    return Page(f"learn/{name}.html", **{it.__name__: it for it in helpers}, **context)
