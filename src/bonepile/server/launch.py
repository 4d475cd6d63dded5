"""Running the site as a process of its own."""

from __future__ import annotations

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

import uvicorn
from fastapi import FastAPI

from bonepile.server.app import create_app
from bonepile.server.collector import Collector
from bonepile.server.settings import Settings
from bonepile.server.wire import HttpConnection, SocketConnection

_SHUTDOWN_SECONDS = 3
# Longer than proxies and browsers leave a connection between moves, so they seldom find it closed.
_KEEP_ALIVE_SECONDS = 75
_TICKS_A_SECOND = 10
_FILES_WANTED = 65_536
# The disk's thread waits for the GIL at every statement: by default, 5 ms while the loop is busy.
_SWITCH_SECONDS = 0.0003


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready
        self._collector = Collector()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._collector.take_over()
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._collector.sweep_young()
        if counter % _TICKS_A_SECOND == 0:
            self._collector.consider(len(self.server_state.connections))
        return await super().on_tick(counter)


def run(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until interrupted."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    sys.setswitchinterval(_SWITCH_SECONDS)
    _Server(configuration(create_app(settings), settings), on_ready).run([listener])


def configuration(app: FastAPI, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        http=cast("type[asyncio.Protocol]", partial(HttpConnection, settings.limits, {})),
        ws=SocketConnection,
        ws_max_size=settings.limits.message_bytes,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )


def _allow_many_sockets() -> None:
    """The usual allowance of open files, 256 or 1024, is far below the limit on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
