"""The routes behind the coach's pages. All their work is done in other processes."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from bonepile.errors import BonepileError
from bonepile.server.coaching import bodies, pages
from bonepile.server.context import enter, lobby_of
from bonepile.server.errands import Errands
from bonepile.server.middleware import RECORD_UPLOAD
from bonepile.server.refusal import RefusedError, body_of
from bonepile.server.sheet import Person
from bonepile.server.table import Table

# Neither the server's compression nor a proxy may hold a line of progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
_DEEDS = {"hint": "asked for a hint", "tracker": "looked at the tile tracker"}

router = APIRouter()


def add_coach(app: FastAPI) -> None:
    for part in (router, pages.router):
        app.include_router(part, include_in_schema=False)


async def _answer(request: Request, job: str, *args: object) -> Response:
    return Response(await lobby_of(request).advisers.run(job, *args), media_type="application/json")


@router.post("/api/tables/{id}/coach")
async def ask_at_table(request: Request, id: str, question: bodies.Question) -> Response:
    """The table is told before the answer is worked out, so that no help is ever unseen."""
    room, token = await enter(request, id)
    lobby_of(request).advisers.check_room()
    async with room.change() as draft:
        table = draft.table
        person = table.sheet.player(token)
        view, names = table.view(table.seat_shown_to(person)), table.sheet.names
        table.check_not_over()
        if question.ask == "hint" and not view.legal_moves():
            raise RefusedError("A hint is for the player on turn.", "not-your-turn")
        _own_up(table, person, question.ask)
    return await _answer(request, question.ask, view, names)


def _own_up(table: Table, person: Person, asked: str) -> None:
    sheet = table.sheet
    if sheet.is_solo and len(sheet.seats_of(person)) == 1:
        sheet.practice |= asked == "hint"
        return
    if not sheet.allows_hints:
        raise RefusedError("This table does not allow hints. Its host can change that.", "no-hints")
    seat = table.seat_shown_to(person)
    assert seat is not None
    view = table.view(seat)
    when = f"move {len(view.history) + 1} of hand {view.hand_number + 1}"
    line = f"{sheet.names[seat]} {_DEEDS[asked]} at {when}."
    if not any(told.person is None and told.text == line for told in sheet.chat):
        sheet.say(line)


@router.post("/api/coach/position")
async def position(request: Request, order: bodies.Report) -> Response:
    return await _answer(request, "position", order)


@router.post("/api/coach/advice")
async def advice(request: Request, order: bodies.Report) -> Response:
    return await _answer(request, "advice", order)


@router.post("/api/coach/verdict")
async def verdict(request: Request, order: bodies.Report) -> Response:
    return await _answer(request, "verdict", order)


@router.post("/api/coach/score")
async def score(request: Request, order: bodies.Pad) -> Response:
    return await _answer(request, "score", order)


@router.post("/api/coach/puzzles/{number}")
async def puzzle(request: Request, number: int, guess: bodies.Guess) -> Response:
    return await _answer(request, "puzzle", number, guess.move)


@router.post(RECORD_UPLOAD)
async def record(request: Request) -> Response:
    """The body is a record's file, byte for byte. A long one must not hold up hints."""
    lobby, file = lobby_of(request), await request.body()
    is_long = len(file) > lobby.settings.limits.body_bytes
    answer = await (lobby.reviewers if is_long else lobby.advisers).run("record", file)
    return Response(answer, media_type="application/json")


@router.post("/api/coach/review")
async def review(request: Request, order: bodies.RecordedHand) -> Response:
    """Lines of JSON: `progress` from 0 to 1, and last either `review` or `refusal`."""
    reviewers = lobby_of(request).reviewers
    reviewers.check_room()
    return StreamingResponse(_lines(reviewers, order), 200, _UNBUFFERED, "application/x-ndjson")


async def _lines(reviewers: Errands, order: bodies.RecordedHand) -> AsyncIterator[bytes]:
    news: asyncio.Queue[float | None] = asyncio.Queue()
    work = asyncio.create_task(reviewers.run("review", order, progress=news.put_nowait))
    work.add_done_callback(lambda _: news.put_nowait(None))
    try:
        progress: float | None = 0.0
        while progress is not None:
            yield to_json({"progress": round(progress, 3)}) + b"\n"
            progress = await news.get()
        yield work.result() + b"\n"
    except BonepileError as error:
        yield to_json({"refusal": body_of(error)}) + b"\n"
    finally:
        work.cancel()
