"""The routes behind the coach's pages. All their work is done in other processes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from bonepile.errors import BonepileError
from bonepile.server.bodies import Body
from bonepile.server.context import enter, lobby_of
from bonepile.server.refusal import RefusedError, body_of, server_fault
from bonepile.server.sheet import Person
from bonepile.server.table import Table
from bonepile.server.workers import Workers
from bonepile.service.coach import answer, hint, tracker
from bonepile.service.coach.jobs import job_at

log = logging.getLogger("bonepile")

# Neither the server's compression nor a proxy may hold a line of progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
_DEEDS = {"hint": "asked for a hint", "tracker": "looked at the tile tracker"}

router = APIRouter()


def add_coach(app: FastAPI) -> None:
    app.include_router(router, include_in_schema=False)


class Question(Body):
    ask: Literal["hint", "tracker"]


def _json(answer: object) -> Response:
    return Response(to_json(answer), media_type="application/json")


@router.post("/api/tables/{id}/coach")
async def ask_at_table(request: Request, id: str, question: Question) -> Response:
    """The table is told before the answer is worked out, so that no help is ever unseen."""
    room, token = await enter(request, id)
    lobby_of(request).workers.check_room("hints")
    async with room.change() as draft:
        table = draft.table
        person = table.sheet.player(token)
        view, names = table.view(table.seat_shown_to(person)), table.sheet.names
        table.check_not_over()
        if question.ask == "hint" and not view.legal_moves():
            raise RefusedError("A hint is for the player on turn.", "not-your-turn")
        _own_up(table, person, question.ask)
    job = hint if question.ask == "hint" else tracker
    return _json(await lobby_of(request).workers.run("hints", job, view, names))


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


@router.post("/api/coach/{path:path}")
async def ask(request: Request, path: str) -> Response:
    """The body is read in the worker, so that a large or odd one costs this process nothing."""
    lobby, body = lobby_of(request), await request.body()
    if job_at(path).is_slow:
        lobby.workers.check_room("reviews")
        lines = _lines(lobby.workers, path, body)
        return StreamingResponse(lines, 200, _UNBUFFERED, "application/x-ndjson")
    is_large = len(body) > lobby.settings.limits.body_bytes
    return _json(await lobby.workers.run("reviews" if is_large else "hints", answer, path, body))


async def _lines(workers: Workers, path: str, body: bytes) -> AsyncIterator[bytes]:
    """Lines of JSON: `progress` from 0 to 1, and last either the answer or a `refusal`."""
    news: asyncio.Queue[float | None] = asyncio.Queue()
    work = asyncio.create_task(workers.run("reviews", answer, path, body, progress=news.put_nowait))
    work.add_done_callback(lambda _: news.put_nowait(None))
    try:
        progress: float | None = 0.0
        while progress is not None:
            yield to_json({"progress": round(progress, 3)}) + b"\n"
            progress = await news.get()
        yield to_json(work.result()) + b"\n"
    except BonepileError as error:
        yield to_json({"refusal": body_of(error)}) + b"\n"
    except Exception:
        # The status has been sent, so only a last line can tell the page.
        log.exception("A review failed.")
        yield to_json({"refusal": body_of(server_fault())}) + b"\n"
    finally:
        work.cancel()
