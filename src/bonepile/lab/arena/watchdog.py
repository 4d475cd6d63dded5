"""Calls an outside bot in such a way that one which hangs can be left behind."""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

_T = TypeVar("_T")

WAKE_SECONDS = 0.2
"""No wait is longer, because on Windows a waiting thread does not notice Ctrl-C."""


class HangError(Exception):
    pass


class Watchdog:
    """One thread makes all the calls. A process of its own would not do on a Dask worker."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def call(self, function: Callable[[], _T], seconds: float | None) -> _T:
        """After a `HangError` this watchdog is of no more use."""
        if seconds is None:
            return function()
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, daemon=True)
            self._thread.start()
        answer: Future[_T] = Future()
        deadline = time.monotonic() + seconds
        self._calls.put((function, answer))
        try:
            while not wait([answer], min(seconds, WAKE_SECONDS)).done:
                if time.monotonic() > deadline:
                    raise HangError
        except BaseException:
            # An endless loop would otherwise go on taking the processor from the other bots.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
            )
            raise
        return answer.result()

    def close(self) -> None:
        self._calls.put(None)

    def _serve(self) -> None:
        while call := self._calls.get():
            function, answer = call
            try:
                answer.set_result(function())
            except BaseException as error:  # noqa: BLE001 - whoever waits must hear of anything
                answer.set_exception(error)
