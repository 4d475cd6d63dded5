"""The whole site, as an ASGI application."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import bonepile
from bonepile.errors import BonepileError
from bonepile.server.api.coach import add_coach
from bonepile.server.api.pages import add_pages
from bonepile.server.bodies import misshapen
from bonepile.server.express import Express
from bonepile.server.live import Connections
from bonepile.server.lobby import Lobby
from bonepile.server.middleware import add_middleware, error_response
from bonepile.server.openapi import describe
from bonepile.server.refusal import RefusedError, server_fault
from bonepile.server.routes import router
from bonepile.server.settings import Settings

_HTTP_REFUSALS = {
    400: ("That is not valid JSON.", "bad-request"),
    405: ("This address does not take that method.", "method-not-allowed"),
}


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that a fault in it is reported before anything is served."""
    lobby = Lobby(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        lobby.open()
        yield
        await lobby.close()

    # The stock documentation pages load their scripts from another host.
    app = FastAPI(
        title="Bonepile",
        version=bonepile.__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        routes=list(router.routes),
    )
    app.state.lobby = lobby
    app.state.connections = Connections(settings.limits)
    app.openapi = cache(lambda: describe(app))  # type: ignore[method-assign]
    for kind in (BonepileError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Express)
    add_middleware(app, settings)
    add_coach(app)
    add_pages(app)
    return app


async def _answer_error(_: Request, error: Exception) -> Response:
    if isinstance(error, BonepileError):
        return error_response(error)
    if isinstance(error, RequestValidationError):
        return error_response(misshapen(error.errors()))
    if isinstance(error, HTTPException):
        response = error_response(
            RefusedError(*_HTTP_REFUSALS.get(error.status_code, (error.detail,)))
        )
        response.headers.update(error.headers or {})
        return response
    return error_response(server_fault())
