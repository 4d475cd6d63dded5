"""The tables' routes that need a server. The rest are in `service/tables.py`."""

from __future__ import annotations

import asyncio
import time
from typing import Any

import bonepile
from bonepile.errors import RefusedError
from bonepile.server.addresses import advice_on, qr_code, shared_url
from bonepile.server.api.calls import HttpCall
from bonepile.server.storage import players as stored_players
from bonepile.server.storage import tables as stored
from bonepile.service import requests, responses
from bonepile.service.coach import at_table
from bonepile.service.routing import Routes
from bonepile.service.summaries import listing
from bonepile.service.tables import ask_coach, create_table, join, visit
from bonepile.tables import access, claims, creation
from bonepile.tables.table import Table
from bonepile.tables.table_state import TableState
from bonepile.tables.tokens import spoken

ROUTES = Routes()

TRANSFER_SECONDS = 15 * 60
_MOST_LISTED = 100


def shared_address(call: HttpCall, path: str) -> str:
    """Where another device reaches this path of the site."""
    return shared_url(call.store.settings, str(call.connection.base_url).rstrip("/")) + path


@ROUTES.add("GET /healthz", responses.Health)
async def health(call: HttpCall) -> dict[str, Any]:
    """200 when the server can serve, and 503 while it cannot store moves or read tables."""
    await call.store.check_health()
    return {"status": "ok", "app": "bonepile", "version": bonepile.__version__}


@ROUTES.add("POST /api/tables/{id}/transfer", responses.Transfer, "needed")
async def transfer_seat(call: HttpCall) -> dict[str, Any]:
    """A claim that moves the caller's seat to whoever joins with it."""

    def command(table: Table) -> str:
        seat = table.first_seat_of(access.seated(table, call.caller))
        assert seat is not None
        return claims.offer(table, seat, TRANSFER_SECONDS)

    table, claim = await call.store.change((await visit(call)).id, command)
    url = shared_address(call, f"/t/{table.id}#claim={claim}")
    return {"claim": claim, "url": url, "qr": await asyncio.to_thread(qr_code, url)}


@ROUTES.add("GET /api/tables/{id}/invitation", responses.Invitation, "optional")
async def get_invitation(call: HttpCall) -> dict[str, Any]:
    """The link, short code and QR code that bring others to this table."""
    table = await visit(call)
    url = shared_address(call, f"/t/{table.id}")
    qr = await asyncio.to_thread(qr_code, url)
    return {"url": url, "code": spoken(table.id), "qr": qr, "advice": advice_on(url)}


@ROUTES.add("POST /api/tables/{id}/coach", None, "needed")
async def ask_at_table(call: HttpCall, request: requests.Question) -> object:
    workers = call.store.workers
    workers.check_room("hints")
    return await workers.run("hints", at_table, request.ask, *await ask_coach(call, request))


@ROUTES.add("GET /api/open-tables", responses.OpenTables, "optional")
async def list_open_tables(call: HttpCall) -> dict[str, Any]:
    """The listed tables that have a free seat, and whose host is still there."""
    return {"tables": [listing(table, call.caller) for table in await _open_tables(call)]}


@ROUTES.add("POST /api/open-tables", responses.Created, "optional")
async def find_opponent(call: HttpCall, request: requests.NewTable) -> dict[str, Any]:
    """Join the open table with these rules that has waited longest, or else open one."""
    rules, _ = creation.rules_and_seats(request.game, request.rules or {}, request.seats)
    wanted = (rules.game, rules.options, request.clock, request.rated)
    async with call.connection.app.state.matchmaking:
        for table in reversed(await _open_tables(call)):
            if (table.game, table.options, table.clock, table.is_rated) != wanted:
                continue
            call.path = {"id": table.id}
            try:
                return {"id": table.id} | await join(call, requests.Join(name=request.name))
            except RefusedError as error:
                if error.code not in ("table-full", "not-now", "removed", "blocked"):
                    raise
        seats = request.seats or ["human"] * rules.players
        return await create_table(call, request.model_copy(update={"open": True, "seats": seats}))


async def _open_tables(call: HttpCall) -> list[TableState]:
    registry = call.store
    away_seconds = registry.settings.limits.away_seconds
    found = await registry.database.read(stored.listed, time.time(), away_seconds, _MOST_LISTED)
    player = call.caller.player
    shunned = await registry.database.read(stored_players.blocked_by, player) if player else ()
    return [
        table
        for table in found
        if not any(person.player in shunned for person in table.seated)
        and not await registry.is_blocked(table, player)
    ]
