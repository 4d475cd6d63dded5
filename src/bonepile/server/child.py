"""A child process that the server talks to through a pipe."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


class Child:
    """Starts its process when first needed, and again after a `stop`. Its methods block.

    The process calls `serve` with its end of the pipe, at a lower priority than the server's.
    """

    def __init__(self, serve: Callable[[Connection], None], niceness: int) -> None:
        self._task = serve, niceness
        self._running: tuple[BaseProcess, Connection] | None = None

    def start(self) -> Connection:
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_live, args=(*self._task, theirs), daemon=True)
            with theirs:
                process.start()
            self._running = process, ours
        return self._running[1]

    def interrupt(self) -> None:
        """From another thread: make a wait for an answer fail now."""
        if running := self._running:
            running[0].kill()

    def stop(self) -> None:
        if self._running is not None:
            (process, pipe), self._running = self._running, None
            process.kill()
            process.join()
            pipe.close()


def _live(serve: Callable[[Connection], None], niceness: int, pipe: Connection) -> None:
    """Ends with the server, however that ends, because the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)
    with suppress(EOFError, OSError):
        serve(pipe)
