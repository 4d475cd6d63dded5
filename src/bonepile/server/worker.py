"""A process in which bots think. It is sent a seat's `View`, and nothing else of the match."""

from __future__ import annotations

from multiprocessing.connection import Connection

from bonepile.bots import Bot, bot
from bonepile.bots.base import BuiltInBot
from bonepile.game.view import View
from bonepile.server.child import Child

_PATIENCE_SECONDS = 30
_NICENESS = 5


class WorkerError(Exception):
    """The process died, hung or could not start."""


class Worker(Child):
    def __init__(self) -> None:
        super().__init__(_answer, _NICENESS)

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


def _answer(pipe: Connection) -> None:
    while True:
        name, view, think = pipe.recv()
        pipe.send(str(hurried_bot(name, think).choose(view)))


def hurried_bot(name: str, think: float | None) -> Bot:
    """A share of the worker's time shortens a level's thought, but never lengthens it."""
    at_leisure = bot(name)
    usual = at_leisure.usual_think if isinstance(at_leisure, BuiltInBot) else None
    return bot(name, think=think) if think and usual and think < usual else at_leisure
