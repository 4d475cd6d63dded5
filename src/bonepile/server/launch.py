"""Running the site as a process of its own."""

from __future__ import annotations

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from bonepile.server.addresses import with_mapped_forms
from bonepile.server.app import create_app
from bonepile.server.settings import Settings

_SHUTDOWN_SECONDS = 3
# Longer than proxies and browsers leave a connection between moves, so they seldom find it closed.
_KEEP_ALIVE_SECONDS = 75
# Within the minute after which proxies close a quiet socket.
_PING_SECONDS = 50
_FILES_WANTED = 65_536
# The database's thread waits this long for the GIL at each commit while the event loop is busy.
_SWITCH_SECONDS = 0.0005
_NEW_OBJECTS = 5000
_FREEZE_SECONDS = 0.2
_BUSY_SHARE = 0.15
_HEAP_CHECK_SECONDS = 300
"""This often, the whole heap is collected if it has doubled."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._collecting = asyncio.create_task(_keep_collections_short())
        self._on_ready()


async def _keep_collections_short() -> None:
    """Every table waits while garbage is collected, so hide all but the newest objects from it.

    Python collects when it has made more objects than it has freed. A move frees as many as it
    makes, so unexamined ones would pile up for a long pause. So they are frozen often, after a
    collection of their own unless the server is busy: that would add a fifth to a move's cost.
    """
    gc.set_threshold(_NEW_OBJECTS)
    gc.freeze()
    size = sys.getallocatedblocks()
    while True:
        for _ in range(round(_HEAP_CHECK_SECONDS / _FREEZE_SECONDS)):
            began = time.thread_time()
            await asyncio.sleep(_FREEZE_SECONDS)
            if time.thread_time() - began < _BUSY_SHARE * _FREEZE_SECONDS:
                gc.collect()
            gc.freeze()
        if sys.getallocatedblocks() > 2 * size:
            gc.unfreeze()
            gc.collect()
            size = sys.getallocatedblocks()


def run(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until interrupted, or until the terminal is closed."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    if not sys.stderr.isatty():  # Somebody playing at home needs no figures in their terminal.
        logging.getLogger("bonepile").setLevel(logging.INFO)
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = _Server(configuration(create_app(settings), settings), on_ready)
    if sys.platform != "win32":
        _allow_many_sockets()
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    server.run([listener])


def configuration(app: FastAPI, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        loop="bonepile.server.windows:new_event_loop" if sys.platform == "win32" else "auto",
        # httptools is faster, but puts no limit on headers, and drops the body of a request that
        # offers HTTP/2, as Java's do.
        http="h11",
        h11_max_incomplete_event_size=settings.limits.header_bytes,
        ws="websockets-sansio",
        ws_max_size=settings.limits.message_bytes,
        ws_ping_interval=_PING_SECONDS,
        # A change is about a kilobyte, and a compressor costs each socket 50 KB and each move time.
        ws_per_message_deflate=False,
        forwarded_allow_ips=with_mapped_forms(os.getenv("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )


def _allow_many_sockets() -> None:
    """The usual allowance of open files, 256 or 1024, is far below the limit on connections."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
