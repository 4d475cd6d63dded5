"""Long work other than the bots', done in processes that give way to the tables and their bots."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from inspect import signature
from multiprocessing.connection import Connection
from typing import Any

from bonepile.errors import BonepileError
from bonepile.server.child import Child
from bonepile.server.crew import Crew
from bonepile.server.refusal import RefusedError, server_fault

log = logging.getLogger("bonepile")

_PATIENCE_SECONDS = 60
_NICENESS = 10

Told = Callable[[Any], object]


class _Runner(Child):
    def __init__(self, module: str) -> None:
        super().__init__(partial(_serve, module), _NICENESS)
        self._is_closed = False

    def run(self, job: str, args: tuple[object, ...], told: Told) -> Any:
        # A process that died while idle is found out only now, so a job gets a second try.
        with suppress(EOFError, ConnectionError):
            if self._running:
                return self._exchange(job, args, told)
        try:
            return self._exchange(job, args, told)
        except (EOFError, ConnectionError):
            raise server_fault() from None

    def interrupt(self) -> None:
        """From another thread: make `run` fail now, and for good."""
        self._is_closed = True
        super().interrupt()

    def _exchange(self, job: str, args: tuple[object, ...], told: Told) -> Any:
        try:
            if self._is_closed:
                raise EOFError
            pipe = self.start()
            pipe.send((job, args))
            while pipe.poll(_PATIENCE_SECONDS):
                kind, content = pipe.recv()
                if kind == "done":
                    return content
                if kind == "refused":
                    raise content
                told(content)
        except (EOFError, OSError) as error:
            self.stop()
            raise ConnectionError from error
        self.stop()
        raise RefusedError("That took too long, so it was stopped.", "busy")


def _serve(module: str, pipe: Connection) -> None:
    jobs = import_module(module)
    while True:
        job, args = pipe.recv()
        pipe.send(_outcome(getattr(jobs, job), args, pipe))


def _outcome(
    job: Callable[..., Any], args: tuple[object, ...], pipe: Connection
) -> tuple[str, Any]:
    try:
        told = {"progress": lambda news: pipe.send(("progress", news))}
        result = job(*args, **told if "progress" in signature(job).parameters else {})
    except BonepileError as error:
        return "refused", error
    except ConnectionError:
        raise
    except Exception:
        log.exception("The job %s failed.", job.__name__)
        return "refused", server_fault()
    return "done", result


class Errands:
    """A queue for the functions of one module. One may take a `progress` callback."""

    def __init__(self, module: str, processes: int, most_waiting: int) -> None:
        self._crew = Crew("bonepile-errands", [_Runner(module) for _ in range(processes)])
        self._most_waiting = most_waiting

    def check_room(self) -> None:
        if self._crew.waiting >= self._most_waiting:
            raise RefusedError("The coach has too much to do. Try again in a moment.", "busy")

    async def run(self, job: str, *args: object, progress: Told = bool) -> Any:
        self.check_room()
        runner = await self._crew.next_free()
        loop = asyncio.get_running_loop()

        def tell(news: object) -> None:
            loop.call_soon_threadsafe(progress, news)

        return await self._crew.employ(runner, partial(runner.run, job, args, tell))

    def close(self) -> None:
        self._crew.close()
