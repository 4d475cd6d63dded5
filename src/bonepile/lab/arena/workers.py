"""Where jobs run. Everything in the lab takes a plain `concurrent.futures.Executor`."""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from bonepile.errors import BonepileError

MOST_JOBS = 256

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _InThisProcess(Executor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class _InOtherProcesses(Executor):
    """Unlike the standard pool, Pebble's can stop at once, and on Windows exceed 61 workers."""

    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        if not self._pool.active:
            raise BrokenProcessPool
        return self._pool.schedule(fn, args, kwargs)


@contextmanager
def workers_for(
    jobs: int, cluster: str | None, warn: Callable[[str], object]
) -> Iterator[tuple[Executor, int]]:
    """Local processes, or the Dask scheduler at `cluster`, with how many jobs can run at once."""
    if cluster is None:
        with executor_for(jobs) as executor:
            yield executor, jobs
        return
    from bonepile.lab.arena.cluster import connected

    with connected(cluster) as remote:
        threads = remote.threads()
        if not threads:
            warn("The cluster has no workers yet. The run waits for one.")
        elif max(threads) > 1:
            warn("Threads of one worker share a core. Start each worker with --nthreads 1.")
        yield remote, max(jobs, sum(threads))


@contextmanager
def executor_for(jobs: int) -> Iterator[Executor]:
    """Work that is still under way on leaving is abandoned, so that Ctrl-C is prompt."""
    if jobs == 1:
        yield _InThisProcess()
        return
    pool = ProcessPool(jobs, context=multiprocessing.get_context("spawn"))
    try:
        yield _InOtherProcesses(pool)
    except (BrokenProcessPool, ProcessExpired) as error:
        raise BonepileError(
            "A worker process died: a bot may have ended it, or memory ran out.", "worker-died"
        ) from error
    finally:
        pool.stop()
        pool.join()
