"""The pages, and the two small resources that only they use."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from bonepile.bots import BOTS, DEFAULT_OPPONENT, OPPONENTS
from bonepile.present.words import GAME_CARDS, game_title, rules_in_words
from bonepile.server.context import address_of, lobby_of
from bonepile.server.middleware import error_response
from bonepile.server.pages.rendering import render
from bonepile.server.refusal import RefusedError, status_of
from bonepile.site.gallery import TITLES, game_cards, game_picture
from bonepile.site.new_game import setup_form

_BOTS = {
    "usual": DEFAULT_OPPONENT,
    "levels": [{"name": name, "title": name.title(), "line": BOTS[name]} for name in OPPONENTS],
}

router = APIRouter()


@router.get("/")
async def home(request: Request) -> Response:
    return render(request, "home.html", cards=game_cards(), titles=TITLES)


@router.get("/new")
async def new_game(request: Request) -> Response:
    return render(request, "new.html", cards=game_cards(), bots=_BOTS)


@router.get("/new/form")
async def new_game_form(
    game: str, rule: Annotated[list[str], Query(default_factory=list, max_length=40)]
) -> Response:
    return JSONResponse(setup_form(game, rule))


@router.get("/pictures/{game}.svg")
async def picture(game: str) -> Response:
    if game not in GAME_CARDS:
        raise HTTPException(404)
    return Response(game_picture(game), 200, {"Cache-Control": "max-age=86400"}, "image/svg+xml")


@router.get("/results")
async def results(request: Request) -> Response:
    return render(request, "results.html", titles=TITLES, bots=_BOTS)


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    """Takes a short code, or a whole link that was pasted in its place."""
    if not code:
        return render(request, "join.html", code="", refusal=None)
    try:
        room = await lobby_of(request).find(code.strip().rpartition("/")[2], address_of(request))
    except RefusedError as error:
        return render(request, "join.html", code=code, refusal=error.message)
    return RedirectResponse(f"/t/{room.table.id}", 303)


@router.get("/t/{code}")
async def table(request: Request, code: str) -> Response:
    try:
        found = (await lobby_of(request).find(code, address_of(request))).table
    except RefusedError as error:
        return _refusal_page(request, "This table cannot be opened", error)
    return render(
        request,
        "table.html",
        table_id=found.id,
        game=found.rules.game,
        title=game_title(found.rules),
        sections=rules_in_words(found.rules),
        bots=_BOTS,
    )


async def not_found(request: Request, _: Exception) -> Response:
    """A page for a person who has lost their way, and the usual error for a program."""
    error = RefusedError("There is nothing at this address.", "not-found")
    if "text/html" in request.headers.get("accept", "") and request.url.path[:5] != "/api/":
        return _refusal_page(request, "Page not found", error)
    return error_response(error)


def _refusal_page(request: Request, headline: str, error: RefusedError) -> Response:
    status = status_of(error)
    return render(request, "missing.html", status, headline=headline, reason=error.message)
