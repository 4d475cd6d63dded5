"""The coach's jobs by name, which is what follows /api/coach/ in their address."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from bonepile.errors import BonepileError
from bonepile.i18n import msg
from bonepile.service.coach import (
    analysis,
    positions,
    progress_and_drills,
    puzzles,
    requests,
    reviews,
    score_pad,
)


class Job(NamedTuple):
    run: Callable[..., dict[str, Any]]
    read: Callable[[bytes], object]
    """Turns the request's body into the argument of `run`."""
    is_slow: bool = False
    """It takes seconds, so it waits in the queue of reviews, and is given `progress` to call."""
    is_numbered: bool = False
    """Its address ends in a number, which is the second argument of `run`."""


JOBS = {
    "position": Job(positions.position, requests.ReportRequest.read),
    "advice": Job(positions.advice, requests.ReportRequest.read),
    "verdict": Job(positions.verdict, requests.ReportRequest.read),
    "table": Job(analysis.table, analysis.TableRequest.read),
    "reply": Job(analysis.reply, analysis.ReplyRequest.read),
    "score": Job(score_pad.score, requests.PadRequest.read),
    "puzzle": Job(puzzles.puzzle, requests.PuzzleRequest.read),
    "puzzles": Job(puzzles.guess, requests.GuessRequest.read, is_numbered=True),
    "record": Job(reviews.record, bytes),
    "review": Job(reviews.review, requests.HandRequest.read, is_slow=True),
    "progress": Job(progress_and_drills.progress, requests.ProgressRequest.read),
    "drill": Job(progress_and_drills.drill, requests.DrillRequest.read),
}


def job_at(path: str) -> Job:
    name, slash, _ = path.partition("/")
    if name not in JOBS or JOBS[name].is_numbered != bool(slash):
        raise BonepileError(msg("There is nothing at this address."), "not-found")
    return JOBS[name]


def answer(path: str, body: bytes, progress: reviews.Progress = bool) -> dict[str, Any]:
    """The JSON-ready answer to a POST to /api/coach/`path`. Bad input is a `BonepileError`."""
    job = job_at(path)
    request = job.read(body)
    if job.is_numbered:
        return job.run(request, path.partition("/")[2])
    return job.run(request, progress) if job.is_slow else job.run(request)
