"""The routes behind the coach's pages. All their work is done in other processes."""

import asyncio
import logging
from collections.abc import AsyncIterator

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from bonepile.errors import BonepileError
from bonepile.server.api.calls import json_response, registry_of
from bonepile.server.workers import Workers
from bonepile.service.coach import answer
from bonepile.service.coach.jobs import job_at
from bonepile.service.errors import body_of, server_fault

log = logging.getLogger("bonepile")

# Neither the server's compression nor a proxy may hold a line of progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


def add_coach(app: FastAPI) -> None:
    app.add_route("/api/coach/{path:path}", ask, ["POST"], include_in_schema=False)


async def ask(request: Request) -> Response:
    """The body is read in the worker, so that a large or odd one costs this process nothing."""
    registry, body = registry_of(request), await request.body()
    path = request.path_params["path"]
    if job_at(path).is_slow:
        registry.workers.check_room("reviews")
        lines = _lines(registry.workers, path, body)
        return StreamingResponse(lines, 200, _UNBUFFERED, "application/x-ndjson")
    is_large = len(body) > registry.settings.limits.body_bytes
    return json_response(
        await registry.workers.run("reviews" if is_large else "hints", answer, path, body)
    )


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
