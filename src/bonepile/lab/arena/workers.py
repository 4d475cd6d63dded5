"""Where jobs run. Everything in the lab takes a plain `concurrent.futures.Executor`."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from bonepile.errors import BonepileError

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _InThisProcess(Executor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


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
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_ctrl_c_to_parent)
    try:
        yield pool
    except BrokenProcessPool as error:
        raise BonepileError(
            "A worker process died: a bot may have ended it, or memory ran out.", "worker-died"
        ) from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown()


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
