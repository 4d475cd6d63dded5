"""What routes and pages take from a request."""

from __future__ import annotations

from starlette.requests import HTTPConnection

from bonepile.server.lobby import Lobby
from bonepile.server.refusal import RefusedError
from bonepile.server.room import Room


def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def token_of(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise RefusedError("Send the token as Authorization: Bearer TOKEN.", "bad-token")
    return token.strip()


async def enter(connection: HTTPConnection, code: str) -> tuple[Room, str | None]:
    """A table and the caller's token, which has been checked."""
    token = token_of(connection)
    room = await lobby_of(connection).find(code, address_of(connection), token)
    room.caller(token)
    return room, token
