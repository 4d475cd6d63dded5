"""A process in which bots think. It is sent a seat's `View`, and nothing else of the match."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from bonepile.bots import Bot, bot
from bonepile.bots.base import BuiltInBot
from bonepile.game.view import View

_PATIENCE_SECONDS = 30
_NICENESS = 5


class WorkerError(Exception):
    """The process died, hung or could not start."""


class Worker:
    """Starts its process when first needed, and again after any failure. Its methods block."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self) -> Connection:
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_answer, args=(theirs,), daemon=True)
            with theirs:
                process.start()
            self._running = process, ours
        return self._running[1]

    def choose(self, name: str, view: View, think: float | None) -> str:
        try:
            pipe = self.start()
            pipe.send((name, view, think))
            if not pipe.poll(_PATIENCE_SECONDS):
                raise TimeoutError
            return str(pipe.recv())
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerError(type(error).__name__) from error

    def interrupt(self) -> None:
        """From another thread: make `choose` fail now."""
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running is not None:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _answer(pipe: Connection) -> None:
    """Ends with the server, however that ends, because the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # People's moves come before bots' thoughts.
        with suppress(OSError):
            os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            name, view, think = pipe.recv()
            pipe.send(str(hurried_bot(name, think).choose(view)))


def hurried_bot(name: str, think: float | None) -> Bot:
    """A share of the worker's time shortens a level's thought, but never lengthens it."""
    at_leisure = bot(name)
    usual = at_leisure.usual_think if isinstance(at_leisure, BuiltInBot) else None
    return bot(name, think=think) if think and usual and think < usual else at_leisure
