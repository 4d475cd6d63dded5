"""A Dask cluster as a plain executor."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar

import bonepile
from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted
from bonepile.lab.extras import needs_extra

with needs_extra("cluster", "--cluster"):
    from distributed import Client, KilledWorker
    from distributed.utils import silence_logging_cmgr

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Cluster(Executor):
    """Dask's own executor can wait for ever if the scheduler goes while a result is fetched."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_running_or_notify_cancel()  # Closing the client is what cancels jobs.
        # As one object, so that Dask neither looks inside the arguments nor rebuilds them.
        job = partial(_run_on_worker, bonepile.__version__, partial(fn, *args, **kwargs))
        try:
            remote = self._client.submit(job, pure=False)
        except Exception as error:
            raise self._explained(error) from error
        remote.add_done_callback(partial(self._settle, future))
        return future

    def threads(self) -> list[int]:
        """Of each worker that is connected now."""
        return list(self._client.nthreads().values())

    def _settle(self, future: Future[Any], remote: Any) -> None:
        try:
            future.set_result(remote.result())
        except BaseException as error:  # noqa: BLE001 - whoever waits must hear of anything
            future.set_exception(self._explained(error))

    def _explained(self, error: BaseException) -> BonepileError:
        if isinstance(error, BonepileError):
            return error
        if isinstance(error, KilledWorker):
            return BonepileError(
                "One job ended several workers: a bot may have done it, or memory ran out.",
                "worker-died",
            )
        return BonepileError(
            "The cluster failed. Check that its scheduler still runs, and that it and every "
            f"worker have Bonepile {bonepile.__version__}. Dask says: "
            f"{type(error).__name__}: {' '.join(str(error).split())[:200]}",
            "cluster-failed",
        )


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    if not address.strip():
        raise BonepileError("--cluster needs an address, such as tcp://HOST:8786.", "no-cluster")
    # Each failure reaches the caller as one error, which Dask would also log with a traceback.
    with silence_logging_cmgr(logging.CRITICAL), _client_for(address) as client:
        yield Cluster(client)


def _client_for(address: str) -> Any:
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise BonepileError(
            f"Cannot reach a Dask scheduler at {quoted(address)}: {error}", "no-cluster"
        ) from error


def _run_on_worker(version: str, job: Callable[[], _T]) -> _T:
    """Checked at every job, because a worker may join at any time."""
    if version != bonepile.__version__:
        raise BonepileError(
            f"A worker has Bonepile {bonepile.__version__}, but this is {version}. "
            "Their bots could play differently, so install the same release on all.",
            "cluster-failed",
        )
    return job()
