"""The one kind of process pool, for the server's workers and for the lab."""

from __future__ import annotations

import multiprocessing
import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

DEATHS = (ProcessExpired, BrokenProcessPool)
"""What a job raises when its process dies, or when the whole pool has been given up."""

# After a kill, multiprocessing's helper process frees the pool's semaphores, and would warn that
# they "leaked". It takes its warning filters from this list.
sys.warnoptions.append("ignore:resource_tracker:UserWarning")

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Processes(Executor):
    """Unlike the standard pool, Pebble's can stop a job, and on Windows exceed 61 workers."""

    def __init__(self, size: int, niceness: int = 0) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(size, initializer=_be_nice, initargs=[niceness], context=spawn)

    @property
    def is_running(self) -> bool:
        """Asking starts the processes. Pebble gives up a pool whose idle worker was killed."""
        return bool(self._pool.active)

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        if not self.is_running:
            raise BrokenProcessPool
        return self._pool.schedule(fn, args, kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Work that is under way is abandoned, so that Ctrl-C is prompt."""
        self._pool.stop()
        if wait:
            self._pool.join()


def _be_nice(niceness: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)
