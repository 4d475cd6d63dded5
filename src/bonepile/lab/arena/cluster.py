"""A Dask cluster as a plain executor."""

from __future__ import annotations

import logging
import pickle
import uuid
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


class _Job:
    """Runs as it is unpickled, so that Dask itself handles only bytes.

    A worker that cannot import a task's function dies, and the run would wait for ever. This way
    a worker without Bonepile reports an error, and the scheduler needs no Bonepile at all.
    """

    def __init__(self, call: Callable[[], object]) -> None:
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_on_worker, (bonepile.__version__, pickle.dumps(self._call))


class Cluster(Executor):
    """Fetches results on the client's own event loop, so that they end with it.

    Dask's executor and callbacks fetch in a thread, which waits for ever, and holds the program
    open, if the scheduler goes or the client closes meanwhile.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_running_or_notify_cancel()  # Closing the client is what cancels jobs.
        job = pickle.dumps(_Job(partial(fn, *args, **kwargs)))
        try:
            remote = self._client.submit(pickle.loads, job, key=f"bonepile-{uuid.uuid4().hex}")
        except Exception as error:
            raise self._explained(error) from error
        self._client.loop.add_callback(self._settle, future, remote)
        return future

    def threads(self) -> list[int]:
        """How many threads each worker has, of those that are connected now."""
        return list(self._client.nthreads().values())

    async def _settle(self, future: Future[Any], remote: Any) -> None:
        try:
            future.set_result(await remote)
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
            "The cluster failed. Check that its scheduler still runs, and that every worker "
            f"has Bonepile {bonepile.__version__}. Dask says: "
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


def _run_on_worker(version: str, call: bytes) -> object:
    """Checked at every job, because a worker may join at any time."""
    if version != bonepile.__version__:
        raise BonepileError(
            f"A worker has Bonepile {bonepile.__version__}, but this is {version}. "
            "Their bots could play differently, so install the same release on all.",
            "cluster-failed",
        )
    return pickle.loads(call)()
