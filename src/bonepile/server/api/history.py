"""The routes of a player's games, results and documents."""

from __future__ import annotations

import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection
from starlette.responses import Response, StreamingResponse

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.server.api.calls import HttpCall
from bonepile.server.api.players import player_of, profile_of
from bonepile.server.storage import history
from bonepile.server.storage import players as stored_players
from bonepile.server.storage import tables as stored
from bonepile.service import requests, responses
from bonepile.service.routing import Routes
from bonepile.service.summaries import summary, tallies
from bonepile.service.tables import visit
from bonepile.tables import access, leaving, results
from bonepile.tables.access import Caller
from bonepile.tables.saving import DAMAGE
from bonepile.tables.table import Table
from bonepile.tables.tokens import hashed

ROUTES = Routes()

_RATINGS_IN_A_GRAPH = 500
_GAMES_IN_ONE_READ = 10


@ROUTES.add("GET /api/me/tables", responses.MyTables, "needed")
async def list_my_tables(call: HttpCall, request: requests.TableFilter) -> dict[str, Any]:
    """A page of the finished tables, newest first. The first has the unfinished ones too."""
    player = player_of(call).id
    equal = request.model_dump(include={"game", "outcome", "level"}, exclude_none=True)
    if equal.get("level") == "people":
        equal["level"] = None
    if "level" in equal:
        equal["counted"] = True
    before = None
    if request.before is not None:
        ended, _, table_id = request.before.partition("_")
        before = float(ended), table_id

    def read(connection: Connection) -> dict[str, Any]:
        most = request.limit
        page = history.finished(connection, player, most + 1, before, request.opponent, **equal)
        ids = [table_id for _, table_id in page[:most]]
        if not (before or equal or request.opponent):
            ids[:0] = history.unfinished(connection, player, listed=True)
        states = sorted(stored.read_states(connection, ids), key=lambda table: -table.updated)
        own = [(table, access.find_person(table, Caller(player=player))) for table in states]
        return {
            "tables": [summary(table, one) for table, one in own if one and not one.is_hidden],
            "results": tallies(history.counts(connection, player)),
            "next": "{!r}_{}".format(*page[most - 1]) if page[most:] else None,
        }

    return await call.store.database.read(read)


@ROUTES.add("POST /api/me/tables", responses.Done, "needed")
async def adopt_tables(call: HttpCall, request: requests.Holdings) -> dict[str, Any]:
    """Make the seats that these tokens open the player's, with their results."""
    held = [hashed(one.token) for one in request.tables]
    registry = call.store
    await registry.refresh(
        await registry.database.write(stored_players.adopt, player_of(call).id, held)
    )
    return {}


@ROUTES.add("DELETE /api/me/tables/{id}", responses.Done, "needed")
async def hide_table(call: HttpCall) -> dict[str, Any]:
    """Take a finished game, or one against bots, off the list. Its result stands."""
    caller = Caller(player=player_of(call).id)

    def command(table: Table) -> None:
        if (person := access.find_person(table, caller)) is None:
            raise RefusedError(msg("There is no table with that code."), "no-table")
        if table.phase != "over" and not table.is_solo:
            message = msg("Other people are at this table. Leave it or resign first.")
            raise RefusedError(message, "not-now")
        if table.is_rated:
            leaving.leave(table, person)
        table.update_person(person.id, is_hidden=True)

    await call.store.change((await visit(call)).id, command)
    return {}


@ROUTES.add("GET /api/me/friends", responses.Friends, "needed")
async def list_friends(call: HttpCall) -> dict[str, Any]:
    """The score against each player met, latest first, and who is blocked."""
    player, read = player_of(call).id, call.store.database.read
    return {
        "friends": await read(history.against_people, player),
        "blocked": await read(stored_players.blocked_by, player),
    }


@ROUTES.add("GET /api/me/ratings/{id}", responses.RatingHistory, "needed")
async def list_ratings(call: HttpCall) -> dict[str, Any]:
    """The rating in one game after each of the latest 500 rated matches, oldest first."""
    game, read = _checked(call.path["id"]), call.store.database.read
    points = await read(history.rating_history, player_of(call).id, game, _RATINGS_IN_A_GRAPH)
    return {"ratings": points}


@ROUTES.add("GET /api/me/export", responses.Export, "needed")
async def export(call: HttpCall) -> Response:
    """All that the server holds for the player, with the record of each game."""
    player, read = player_of(call), call.store.database.read
    kept = await read(stored_players.documents_of, player.id, "")
    head = await profile_of(call, player) | await list_friends(call) | {"documents": _parsed(kept)}
    ids = await read(history.every_table, player.id)

    async def parts() -> AsyncIterator[bytes]:
        yield to_json(head)[:-1] + b',"tables":['
        comma = b""
        for start in range(0, len(ids), _GAMES_IN_ONE_READ):
            for game in await read(_games, player.id, ids[start : start + _GAMES_IN_ONE_READ]):
                yield comma + game
                comma = b","
        yield b"]}"

    headers = {"Content-Disposition": 'attachment; filename="bonepile.json"'}
    return StreamingResponse(parts(), 200, headers, "application/json")


@ROUTES.add("GET /api/me/documents", None, "needed")
async def list_documents(call: HttpCall) -> dict[str, Any]:
    """By name, those whose names begin with `?prefix=`."""
    prefix = _checked(call.query.get("prefix", ""))
    return _parsed(
        await call.store.database.read(stored_players.documents_of, player_of(call).id, prefix)
    )


@ROUTES.add("GET /api/me/documents/{id}", None, "needed")
async def get_document(call: HttpCall) -> object:
    """Null if there is none."""
    name = _checked(call.path["id"])
    found = await call.store.database.read(stored_players.documents_of, player_of(call).id, name)
    return json.loads(found.get(name, "null"))


@ROUTES.add("PUT /api/me/documents/{id}", None, "needed")
async def put_document(call: HttpCall, request: requests.Document) -> dict[str, Any]:
    """What a page keeps for the player on all their devices: reviews, progress and drills."""
    name, write = _checked(call.path["id"]), call.store.database.write
    await write(stored_players.put_document, player_of(call).id, name, request.model_dump_json())
    return {}


def _games(connection: Connection, player: str, ids: Sequence[str]) -> list[bytes]:
    games = []
    for table_id in ids:
        with suppress(*DAMAGE):
            table = stored.read(connection, table_id)
            if table and (own := access.people_of(table, player)):
                games.append(to_json(summary(table, own[0]) | {"record": results.record(table)}))
    return games


def _parsed(documents: dict[str, str]) -> dict[str, Any]:
    return {name: json.loads(content) for name, content in documents.items()}


def _checked(name: str) -> str:
    if not re.fullmatch(r"[\w.:-]{0,100}", name, re.ASCII):
        raise RefusedError(msg("There is nothing at this address."), "not-found")
    return name
