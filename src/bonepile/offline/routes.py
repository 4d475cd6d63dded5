"""The routes that a server answers in its own way. Here the browser is the one player."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.offline.store import TABLE, BrowserStore, Change
from bonepile.service import requests, tables
from bonepile.service.coach import at_table
from bonepile.service.routing import Call, Routes
from bonepile.service.summaries import summary, tallies
from bonepile.site.new_game import rulebook, setup_form
from bonepile.tables import access, saving
from bonepile.tables.access import Caller
from bonepile.tables.names import clean_name
from bonepile.tables.saving import DAMAGE
from bonepile.tables.table import Table
from bonepile.tables.table_state import PersonResult

ROUTES = Routes()
for route in tables.ROUTES:
    ROUTES.add(f"{route.method} {route.path}", route.answer)(route.handler)

PLAYER = Caller(player="this-browser")
PROFILE = "profile"

_DOCUMENT = "document/"


@dataclass(kw_only=True)
class BrowserCall(Call):
    store: BrowserStore
    rules: list[str]
    """The query's every `rule`."""


class Backup(requests.Body):
    format: Literal["bonepile-backup"]
    version: Literal[1]
    rows: dict[str, str]


@ROUTES.add("GET /new/form", None)
async def get_form(call: BrowserCall) -> object:
    return setup_form(call.query.get("game", ""), call.rules)


@ROUTES.add("GET /new/rules", None)
async def get_rules(call: BrowserCall) -> object:
    return rulebook(call.query.get("game", ""), call.rules)


@ROUTES.add("POST /api/tables/{id}/coach", None)
async def ask_at_table(call: BrowserCall, request: requests.Question) -> object:
    return at_table(request.ask, *await tables.ask_coach(call, request))


@ROUTES.add("GET /api/me", None)
async def get_me(call: BrowserCall) -> dict[str, Any]:
    profile = json.loads(await call.store.database.read(PROFILE) or "{}")
    return {"id": PLAYER.player, "name": profile.get("name"), "language": None, "ratings": {}}


@ROUTES.add("POST /api/players", None)
@ROUTES.add("POST /api/me", None)
async def update_me(call: BrowserCall, request: requests.Profile) -> dict[str, Any]:
    if "name" in request.model_fields_set:
        name = clean_name(request.name, call.store.name_length)
        await _put(call.store, PROFILE, json.dumps({"name": name}))
    return await get_me(call)


@ROUTES.add("GET /api/me/tables", None)
async def list_my_tables(call: BrowserCall, request: requests.TableFilter) -> dict[str, Any]:
    newest = sorted(await call.store.every_state(), key=lambda it: (it.updated, it.id))[::-1]
    own = [(table, one) for table in newest if (one := access.find_person(table, PLAYER))]
    results = [(table, result) for table, one in own if (result := table.result_of(one))]
    shown = {table.id: summary(table, one) for table, one in own if not one.is_hidden}
    ended, _, last_id = (request.before or "inf_").partition("_")
    finished = [
        table
        for table, result in results
        if table.id in shown
        and (table.updated, table.id) < (float(ended), last_id)
        and _is_wanted(request, table.game, result)
    ]
    page = finished[: request.limit]
    is_first = not request.model_dump(exclude={"limit"}, exclude_none=True)
    unfinished = [table for table, one in own if is_first and not table.result_of(one)]
    return {
        "tables": [shown[table.id] for table in (*unfinished, *page) if table.id in shown],
        "results": tallies(
            (table.game, it.level, it.outcome, 1) for table, it in results if it.counted
        ),
        "next": f"{page[-1].updated!r}_{page[-1].id}" if page != finished else None,
    }


@ROUTES.add("POST /api/me/tables", None)
async def adopt_tables(call: BrowserCall) -> dict[str, Any]:
    """Every table here is the player's already."""
    return {}


@ROUTES.add("DELETE /api/me/tables/{id}", None)
async def hide_table(call: BrowserCall) -> dict[str, Any]:
    def command(table: Table) -> None:
        table.update_person(access.signed(table, PLAYER).id, is_hidden=True)

    await call.store.change(call.path["id"], command)
    return {}


@ROUTES.add("GET /api/me/documents", None)
async def list_documents(call: BrowserCall) -> dict[str, Any]:
    found = json.loads(await call.store.database.list(_DOCUMENT + call.query.get("prefix", "")))
    return {key.removeprefix(_DOCUMENT): json.loads(text) for key, text in found.items()}


@ROUTES.add("GET /api/me/documents/{id}", None)
async def get_document(call: BrowserCall) -> object:
    return json.loads(await call.store.database.read(_DOCUMENT + call.path["id"]) or "null")


@ROUTES.add("PUT /api/me/documents/{id}", None)
async def put_document(call: BrowserCall, request: requests.Document) -> dict[str, Any]:
    await _put(call.store, _DOCUMENT + call.path["id"], request.model_dump_json())
    return {}


@ROUTES.add("POST /api/me/import", None)
async def import_backup(call: BrowserCall) -> dict[str, int]:
    """Adds what this browser lacks, and games that the file has played further."""
    try:
        rows = Backup.read(call.body).rows
    except RefusedError:
        raise RefusedError(msg("This is no file that Bonepile's Export made.")) from None
    while True:
        kept = json.loads(await call.store.database.list(""))
        changes: list[Change] = []
        damaged = 0
        for key, text in rows.items():
            try:
                if _is_news(key, text, kept.get(key)):
                    changes.append((key, kept.get(key), text))
            except DAMAGE:
                damaged += 1
        if await call.store.write(changes):
            return {"games": sum(key.startswith(TABLE) for key, *_ in changes), "damaged": damaged}


def _is_news(key: str, text: str, kept_text: str | None) -> bool:
    data = json.loads(text)
    if text == kept_text or not key.startswith(TABLE):
        return kept_text is None
    table = saving.from_data(data)
    if key != TABLE + table.id:
        raise ValueError("it is filed under another table's id")
    try:
        kept = saving.from_data(json.loads(kept_text or ""))
    except DAMAGE:
        return True
    return kept.phase != "over" and kept.revision < table.revision


def _is_wanted(search: requests.TableFilter, game: str, result: PersonResult) -> bool:
    level = (result.level or "people") if result.counted else None
    pairs = (search.game, game), (search.outcome, result.outcome), (search.level, level)
    return search.opponent is None and all(wanted in (None, actual) for wanted, actual in pairs)


async def _put(store: BrowserStore, key: str, text: str) -> None:
    while not await store.write([(key, await store.database.read(key), text)]):
        pass
