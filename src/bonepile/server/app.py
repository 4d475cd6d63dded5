"""The whole site, as an ASGI application."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import msg
from bonepile.server.api import history, players, tables
from bonepile.server.api.calls import endpoint
from bonepile.server.api.coach import add_coach
from bonepile.server.api.live import Connections, live
from bonepile.server.api.metrics import add_metrics
from bonepile.server.api.openapi import describe
from bonepile.server.api.pages import add_pages
from bonepile.server.folder import database_in
from bonepile.server.middleware import add_middleware, error_response
from bonepile.server.rooms.housekeeping import Housekeeping
from bonepile.server.rooms.registry import Registry
from bonepile.server.settings import Settings
from bonepile.server.storage.database import Database
from bonepile.server.storage.opening import open_database
from bonepile.server.storage.players import site_id
from bonepile.server.workers import Workers
from bonepile.service import tables as service

_ROUTES = [*service.ROUTES, *tables.ROUTES, *players.ROUTES, *history.ROUTES]


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that a fault in it is reported before anything is served."""
    location = settings.database or database_in(settings.data)
    database, workers = Database(open_database(location)), Workers(settings)
    registry = Registry(settings, database, workers)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        housekeeping = Housekeeping(registry)
        housekeeping.start()
        yield
        await housekeeping.stop()
        await workers.close()
        await database.close()

    # The stock documentation pages load their scripts from another host.
    app = FastAPI(
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.registry = registry
    app.state.connections = Connections(settings.limits)
    app.state.matchmaking = asyncio.Lock()
    with database.engine.connect() as connection:
        app.state.cookie_name = f"bonepile-{site_id(connection)}"
    app.openapi = cache(lambda: describe(_ROUTES))  # type: ignore[method-assign]
    for route in _ROUTES:
        app.add_route(route.path, endpoint(route), [route.method])
    app.router.add_websocket_route("/api/tables/{id}/live", live)
    for kind in (BonepileError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    add_middleware(app, settings)
    add_metrics(app, registry, app.state.connections)
    add_coach(app)
    add_pages(app)
    return app


async def _answer_error(_: Request, error: Exception) -> Response:
    if isinstance(error, BonepileError):
        return error_response(error)
    assert isinstance(error, HTTPException)
    if error.status_code != 405:
        return error_response(RefusedError(error.detail))
    message = msg("This address does not take that method.")
    response = error_response(RefusedError(message, "method-not-allowed"))
    response.headers.update(error.headers or {})
    return response
