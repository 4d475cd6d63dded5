"""The routes by which a player is made, reaches other devices, and is forgotten."""

from __future__ import annotations

import asyncio
import time
from typing import Any

from sqlalchemy import Connection
from starlette.responses import Response

from bonepile.errors import RefusedError
from bonepile.i18n import choose_language, msg
from bonepile.players import keys
from bonepile.server.addresses import advice_on, qr_code
from bonepile.server.api.calls import HttpCall, json_response
from bonepile.server.api.tables import TRANSFER_SECONDS, shared_address
from bonepile.server.storage import history, ratings
from bonepile.server.storage import players as stored
from bonepile.service import requests, responses
from bonepile.service.routing import Routes
from bonepile.tables import access, leaving
from bonepile.tables.names import clean_name
from bonepile.tables.table import Table
from bonepile.tables.tokens import hashed, new_claim, plain

ROUTES = Routes()

_COOKIE_SECONDS = 400 * 86_400
"""The most that browsers allow. Each visit starts it again."""
_DEVICE_ID_LENGTH = 12


def player_of(call: HttpCall) -> stored.Player:
    if call.player is None:
        raise RefusedError(msg("This needs a player's key, as Authorization: Bearer."), "no-player")
    return call.player


@ROUTES.add("POST /api/players", responses.NewKey)
async def create_player(call: HttpCall, request: requests.Profile) -> Response:
    """Make a player. The key is also set as a cookie."""
    name = clean_name(request.name, call.store.name_length)
    call.store.new_players.spend(call.caller.address)
    player, key = keys.new_player_id(), keys.new_key()

    def store(connection: Connection) -> None:
        stored.create(connection, player, name, time.time())
        _add_device(connection, call, player, key)

    await call.store.database.write(store)
    return _with_cookie(call, {"id": player, "key": key}, key)


@ROUTES.add("POST /api/devices", responses.NewKey, "optional")
async def add_device(call: HttpCall, request: requests.Code) -> Response:
    """Become the player whose link code or recovery key this is."""
    call.store.misses.check(call.caller.address)
    key, old = keys.new_key(), call.player

    def store(connection: Connection) -> tuple[str | None, list[str]]:
        player = stored.redeem(connection, hashed(plain(request.code)), time.time())
        if player is None:
            return None, []
        _add_device(connection, call, player, key)
        if old is None:
            return player, []
        stored.remove_key(connection, old.key_hash)
        return player, stored.merge(connection, old.id, player)

    player, changed = await call.store.database.write(store)
    if player is None:
        call.store.misses.spend(call.caller.address)
        raise RefusedError(msg("That code is wrong, has been used, or has run out."), "bad-claim")
    await call.store.refresh(changed)
    return _with_cookie(call, {"id": player, "key": key}, key)


@ROUTES.add("GET /api/me", responses.Me, "needed")
async def get_me(call: HttpCall) -> Response:
    """The player, and their rating in each game."""
    key = None if call.token else call.connection.cookies.get(call.connection.app.state.cookie_name)
    return _with_cookie(call, await profile_of(call, player_of(call)), key)


@ROUTES.add("GET /api/session", None, "optional")
async def get_session(call: HttpCall) -> Response | None:
    """As /api/me, but null for a first visit, which a page must not see as an error."""
    return await get_me(call) if call.player else None


@ROUTES.add("POST /api/me", responses.Me, "needed")
async def update_me(call: HttpCall, request: requests.Profile) -> dict[str, Any]:
    """Set the name for new tables, or the language."""
    values: dict[str, Any] = {
        "name": clean_name(request.name, call.store.name_length),
        "language": request.language and choose_language(request.language),
    }
    given = {field: value for field, value in values.items() if field in request.model_fields_set}
    player = player_of(call)
    if given:
        await call.store.database.write(stored.update, player.id, **given)
    return await profile_of(call, player._replace(**given))


@ROUTES.add("DELETE /api/me", responses.Done, "needed")
async def forget_me(call: HttpCall) -> Response:
    """Leave every unfinished table, and remove the player and their name from the server."""
    player, registry = player_of(call), call.store

    def leave(table: Table) -> None:
        for person in access.people_of(table, player.id):
            leaving.leave(table, person)

    for table_id in await registry.database.read(history.unfinished, player.id):
        try:
            await registry.change(table_id, leave)
        except RefusedError as error:
            if error.code != "unreadable-table":
                raise
    await registry.refresh(await registry.database.write(stored.forget, player.id))
    return _with_cookie(call, {}, "")


@ROUTES.add("GET /api/me/devices", responses.Devices, "needed")
async def list_devices(call: HttpCall) -> dict[str, Any]:
    """The devices that are this player, and whether there is a recovery key."""
    player, read = player_of(call), call.store.database.read
    devices = [
        {
            "id": row.key_hash[:_DEVICE_ID_LENGTH],
            "label": row.label,
            "created": int(row.created),
            "last_used": int(row.last_used),
            "is_this": row.key_hash == player.key_hash,
        }
        for row in await read(stored.keys_of, player.id, "device")
    ]
    recovery = await read(stored.keys_of, player.id, "recovery")
    return {"devices": devices, "has_recovery_key": bool(recovery)}


@ROUTES.add("DELETE /api/me/devices/{id}", responses.Done, "needed")
async def sign_out(call: HttpCall) -> Response:
    """End one device's key, and the seat tokens that it may hold."""
    player, registry = player_of(call), call.store
    for row in await registry.database.read(stored.keys_of, player.id, "device"):
        if row.key_hash[:_DEVICE_ID_LENGTH] == call.path["id"]:
            changed = await registry.database.write(stored.sign_out, player.id, row.key_hash)
            await registry.refresh(changed)
            return _with_cookie(call, {}, "" if row.key_hash == player.key_hash else None)
    raise RefusedError(msg("You have no such device."), "not-found")


@ROUTES.add("POST /api/me/link", responses.Invitation, "needed")
async def link_device(call: HttpCall) -> dict[str, Any]:
    """A code that adds one more device, within 15 minutes."""
    code, now, write = new_claim(), time.time(), call.store.database.write
    expires = now + TRANSFER_SECONDS
    await write(stored.add_key, player_of(call).id, hashed(plain(code)), "link", now, None, expires)
    url = shared_address(call, f"/me#code={code}")
    qr = await asyncio.to_thread(qr_code, url)
    return {"code": code, "url": url, "qr": qr, "advice": advice_on(url)}


@ROUTES.add("POST /api/me/recovery-key", responses.RecoveryKey, "needed")
async def make_recovery_key(call: HttpCall) -> dict[str, Any]:
    """A code that adds a device at any time. It ends the one before."""
    code, write = keys.new_recovery_key(), call.store.database.write
    await write(stored.add_key, player_of(call).id, hashed(plain(code)), "recovery", time.time())
    return {"code": code}


@ROUTES.add("PUT /api/me/blocked/{id}", responses.Done, "needed")
async def block(call: HttpCall) -> dict[str, Any]:
    """That player can no longer sit or chat at the caller's tables."""
    return await _set_blocked(call, is_blocked=True)


@ROUTES.add("DELETE /api/me/blocked/{id}", responses.Done, "needed")
async def unblock(call: HttpCall) -> dict[str, Any]:
    """Let that player back."""
    return await _set_blocked(call, is_blocked=False)


async def profile_of(call: HttpCall, player: stored.Player) -> dict[str, Any]:
    rated = await call.store.database.read(ratings.of_player, player.id)
    return {
        "id": player.id,
        "name": player.name,
        "language": player.language,
        "ratings": {
            game: {
                "rating": rating.shown,
                "deviation": round(rating.deviation),
                "provisional": rating.is_provisional,
                "matches": rating.matches,
            }
            for game, rating in rated.items()
        },
    }


async def _set_blocked(call: HttpCall, is_blocked: bool) -> dict[str, Any]:
    player, other = player_of(call).id, call.path["id"]
    if other == player or not other.isalnum():
        raise RefusedError(msg("That is not another player."))
    await call.store.database.write(stored.set_blocked, player, other, is_blocked)
    return {}


def _add_device(connection: Connection, call: HttpCall, player: str, key: str) -> None:
    label = keys.device_label(call.connection.headers.get("user-agent", ""))
    stored.add_key(connection, player, hashed(key), "device", time.time(), label)


def _with_cookie(call: HttpCall, answer: object, key: str | None) -> Response:
    """An empty key deletes the cookie, and None leaves it."""
    response, connection = json_response(answer), call.connection
    if key is not None:
        response.set_cookie(
            connection.app.state.cookie_name,
            key,
            max_age=_COOKIE_SECONDS if key else 0,
            path=connection.scope.get("root_path") or "/",
            secure=connection.url.scheme == "https",
            httponly=True,
            samesite="lax",
        )
    return response
