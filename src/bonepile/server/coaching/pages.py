"""The coach's pages."""

from datetime import date

from fastapi import APIRouter, HTTPException, Request, Response

from bonepile.coach import puzzles
from bonepile.coach.verdicts import PARTS
from bonepile.game.notation.parsing import split_moves
from bonepile.server.pages.rendering import render
from bonepile.site.gallery import TITLES

router = APIRouter()


@router.get("/coach")
async def coach(request: Request) -> Response:
    return render(request, "coach/index.html")


@router.get("/review")
async def review(request: Request) -> Response:
    return render(request, "coach/review.html", split_parts=list(PARTS.items()))


@router.get("/advise")
async def advise(request: Request) -> Response:
    return render(request, "coach/advise.html", titles=list(TITLES.items()))


@router.get("/score")
async def score(request: Request) -> Response:
    return render(request, "coach/score.html", titles=list(TITLES.items()))


@router.get("/puzzle")
async def daily_puzzle(request: Request) -> Response:
    return _puzzle_page(request, puzzles.number_of_the_day(date.today()), is_daily=True)


@router.get("/puzzle/{number}")
async def puzzle(request: Request, number: str) -> Response:
    if number not in map(str, range(1, len(puzzles.shipped()) + 1)):
        raise HTTPException(404)
    return _puzzle_page(request, int(number), is_daily=False)


def _puzzle_page(request: Request, number: int, *, is_daily: bool) -> Response:
    found = puzzles.puzzle_numbered(number)
    report = {name: getattr(found, name) for name in ("game", "rules", "seat", "leader", "hand")}
    return render(
        request,
        "coach/puzzle.html",
        number=number,
        count=len(puzzles.shipped()),
        is_daily=is_daily,
        game=TITLES[found.game],
        report=report | {"moves": split_moves(found.moves)},
    )
