"""Where jobs run. Everything in the lab takes a plain `concurrent.futures.Executor`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from bonepile.errors import BonepileError
from bonepile.processes import DEATHS, Processes

MOST_JOBS = 256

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
        try:
            with _InThisProcess() if jobs == 1 else Processes(jobs) as executor:
                yield executor, jobs
        except DEATHS as error:
            message = "A worker process died: a bot may have ended it, or memory ran out."
            raise BonepileError(message, "worker-died") from error
        return
    from bonepile.lab.arena.cluster import connected

    with connected(cluster) as remote:
        threads = remote.threads()
        if not threads:
            warn("The cluster has no workers yet. The run waits for one.")
        elif max(threads) > 1:
            warn("Threads of one worker share a core. Start each worker with --nthreads 1.")
        yield remote, max(jobs, sum(threads))
