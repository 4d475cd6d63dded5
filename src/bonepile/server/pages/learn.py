"""Everything under /learn."""

from functools import cache

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from bonepile.bots import OPPONENTS
from bonepile.coach.folklore import findings
from bonepile.errors import RulesError
from bonepile.game.options import game_name
from bonepile.learn import lesson
from bonepile.learn.diagrams import diagrams_of
from bonepile.learn.guides import guide_to, tile_sets
from bonepile.learn.texts import entries, prose
from bonepile.learn.tips import in_hundred, ranked_tips, tips_by_game
from bonepile.present.words import GAME_CARDS, option_cards, rules_in_words
from bonepile.server.pages.rendering import render
from bonepile.site.gallery import game_cards

router = APIRouter(prefix="/learn")


@router.get("")
async def overview(request: Request) -> Response:
    return _page(request, "index", guides=[guide_to(card.name) for card in game_cards()])


@router.get("/lesson")
async def matador_lesson(request: Request) -> Response:
    first_game = {"game": lesson.GAME, "seats": ["human", OPPONENTS[0]]}
    return _page(request, "lesson", steps=lesson.lesson_steps(), first_game=first_game)


@router.get("/glossary")
async def glossary(request: Request) -> Response:
    return _page(request, "glossary", terms=entries("glossary"), cards=GAME_CARDS)


@router.get("/sets")
async def sets(request: Request) -> Response:
    return _page(request, "sets", sets=tile_sets())


@router.get("/folklore")
async def folklore(request: Request) -> Response:
    return _page(request, "folklore", groups=tips_by_game(findings()))


@router.get("/{name}")
async def guide(request: Request, name: str) -> Response:
    try:
        game = game_name(name)
    except RulesError:
        raise HTTPException(404) from None
    if game != name:
        return RedirectResponse(f"/learn/{game}", 308)
    return _page(request, "game", tips=ranked_tips(findings(), game), **_about(game))


@cache
def _about(game: str) -> dict[str, object]:
    guide = guide_to(game)
    return {
        "guide": guide,
        "sections": rules_in_words(guide.rules),
        "diagrams": diagrams_of(game),
        "options": option_cards(guide.rules),
        **{name: entries(name, game) for name in ("variations", "mistakes", "myths", "questions")},
    }


def _page(request: Request, name: str, **context: object) -> Response:
    return render(request, f"learn/{name}.html", 200, prose=prose, in_hundred=in_hundred, **context)
