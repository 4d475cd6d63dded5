"""A move whose maker has a socket, and so wants only a receipt: most of a busy server's requests.

The framework's routing, parameters and compression cost as much as the move, so it goes round them.
"""

from __future__ import annotations

import re

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bonepile.errors import BonepileError
from bonepile.server.bodies import NewMove
from bonepile.server.context import enter
from bonepile.server.middleware import error_response

_MINIMAL = "return=minimal"
_MOVES = re.compile("/api/tables/([^/]+)/moves")
_PREFERENCE = (b"prefer", _MINIMAL.encode())

DESCRIPTION = {
    "parameters": [
        {
            "name": "Prefer",
            "in": "header",
            "description": "Ask for 204 and no state, as when the socket will bring that.",
            "schema": {"type": "string", "enum": [_MINIMAL]},
        }
    ],
    "responses": {"204": {"description": "Stored. The table's version has risen by one."}},
}
"""What this adds to the route in /openapi.json."""


class Express:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_wanted = scope.get("method") == "POST" and _PREFERENCE in scope["headers"]
        if is_wanted and (
            route := _MOVES.fullmatch(scope["path"].removeprefix(scope["root_path"]))
        ):
            answer = await _make_move(Request(scope, receive), route[1])
            await answer(scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _make_move(request: Request, code: str) -> Response:
    try:
        order = NewMove.read(await request.body())
        room, token = await enter(request, code)
        await room.play(token, order)
    except BonepileError as error:
        return error_response(error)
    return Response(status_code=204, headers={"Preference-Applied": _MINIMAL})
