"""From an HTTP request to a call of the service, and from its answer to a response."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import to_json
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from bonepile.errors import BonepileError, RefusedError
from bonepile.i18n import choose_language, language, msg, speaking
from bonepile.players.keys import is_key
from bonepile.server.middleware import error_response
from bonepile.server.rooms.registry import Registry
from bonepile.server.storage import players as stored_players
from bonepile.server.storage.players import Player
from bonepile.service.routing import Call, Route
from bonepile.tables.access import Caller
from bonepile.tables.tokens import hashed

_LONGEST_IDEMPOTENCY_KEY = 200
_NOTE_USE_EVERY_SECONDS = 3600


@dataclass(kw_only=True)
class HttpCall(Call):
    store: Registry
    connection: HTTPConnection
    player: Player | None


def registry_of(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.registry
    return registry


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def json_response(answer: object) -> Response:
    return Response(to_json(answer, fallback=str), media_type="application/json")


async def call_from(connection: HTTPConnection, token: str | None) -> HttpCall:
    """`token` is a seat's token or a player's key. A browser's key comes in its cookie."""
    registry, address = registry_of(connection), address_of(connection)
    is_player = token is not None and is_key(token)
    key = token if is_player else connection.cookies.get(connection.app.state.cookie_name)
    player = await _player_with(registry, key) if key else None
    if is_player and player is None:
        registry.misses.spend(address)
        raise RefusedError(msg("This key is no player's. It may have been signed out."), "bad-key")
    return HttpCall(
        store=registry,
        connection=connection,
        caller=Caller.holding(None if is_player else token, player and player.id, address),
        query=connection.query_params,
        path=connection.path_params,
        token=token,
        name=player and player.name,
        player=player,
    )


def language_of(call: HttpCall) -> str:
    setting = call.player and call.player.language
    return choose_language(call.query.get("language"), setting, language())


def endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def answer(request: Request) -> Response:
        call = await call_from(request, _token_of(request))
        call.idempotency_key = _idempotency_key_of(request)
        # The middleware has read any body. To wait for a GET's would fail if its caller has gone.
        call.body = b"" if request.method == "GET" else await request.body()
        call.is_minimal = route.may_be_minimal and "return=minimal" in request.headers.get(
            "prefer", ""
        )
        if call.is_minimal:
            call.query = {}
        with speaking(language_of(call)):
            try:
                result = await route.run(call)
            except BonepileError as error:
                return error_response(error)
            if call.is_minimal:
                return Response(None, 204, {"Preference-Applied": "return=minimal"})
            return result if isinstance(result, Response) else json_response(result)

    return answer


async def _player_with(registry: Registry, key: str) -> Player | None:
    player = await registry.database.read(stored_players.with_key, hashed(key))
    if player and player.last_used < time.time() - _NOTE_USE_EVERY_SECONDS:
        with suppress(RefusedError):
            await registry.database.write(stored_players.note_used, player.key_hash, time.time())
    return player


def _token_of(request: Request) -> str | None:
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise RefusedError(msg("Send the token as Authorization: Bearer TOKEN."), "bad-token")
    return token.strip()


def _idempotency_key_of(request: Request) -> str | None:
    key = request.headers.get("idempotency-key", "")
    if len(key) > _LONGEST_IDEMPOTENCY_KEY:
        most = _LONGEST_IDEMPOTENCY_KEY
        raise RefusedError(msg("An Idempotency-Key can have {count} bytes at most.", count=most))
    return key or None
