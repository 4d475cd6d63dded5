"""Format 2: rows for people, seats, chat and results, a revision and a due time; and players."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator, Sequence
from typing import Any

from alembic import op
from sqlalchemy import Connection, text

# Once a later format changes these tables, this revision needs its own copy of them.
from bonepile.server.storage import schema

revision = "2"
down_revision = "1"

Row = dict[str, Any]
_OLD = ("hands", "claims", "tables")
_LEVELS = ["random", "heavy", "ismcts", "beginner", "club", "expert", "master"]


def upgrade() -> None:
    connection = op.get_bind()
    for name in _OLD:
        op.rename_table(name, f"old_{name}")
    schema.metadata.create_all(connection)
    for old in connection.execute(text("SELECT * FROM old_tables")).mappings():
        try:
            rows = list(_rows(connection, dict(old)))
        except (ValueError, LookupError, TypeError, AttributeError):
            # It stays unreadable, as it was. The copy made before the upgrade has its bytes.
            logging.getLogger("bonepile").error("Table %s cannot be read.", old["id"])
            rows = [("tables", {"id": old["id"], "revision": 0, "updated": old["updated"]})]
        for name, row in rows:
            table = schema.metadata.tables[name]
            written = {
                key: json.dumps(value) if table.c[key].info else value for key, value in row.items()
            }
            connection.execute(table.insert(), written)
    for name in _OLD:
        op.drop_table(f"old_{name}")


def _rows(connection: Connection, old: Row) -> Iterator[tuple[str, Row]]:
    sheet, own = {"allows_hints": False} | json.loads(old["sheet"]), {"table_id": old["id"]}
    hands = _of_table(connection, "hands", old["id"], "number")
    claims = _of_table(connection, "claims", old["id"], "seat")
    people = [_person(sheet, one, bool(hands)) for one in sheet["people"]]
    yield "tables", _table(old, sheet, claims)
    for person in [*people, *_former_people(sheet)]:
        yield "people", own | person
    for number, seat in enumerate(sheet["seats"]):
        level = (seat["bot"] or "human") if hands else None
        flags = {"is_resigned": False, "is_vacated": False}
        yield "seats", own | seat | flags | {"number": number, "level": level}
    for line in sheet["chat"]:
        kept = {key: line[key] for key in ("number", "person", "text")}
        yield "chat", own | kept | {"details": {}}
    for row in hands:
        hand = json.loads(row["hand"])
        notes = {"movers": [None] * len(hand["moves"]), "taken_back": 0}
        yield "hands", own | {"number": row["number"], "fairness": None} | hand | notes
    for person in people:
        is_seated = any(seat["person"] == person["id"] for seat in sheet["seats"])
        if sheet["standing"]["phase"] == "over" and is_seated:
            where = {"person": person["id"], "game": sheet["game"], "ended": old["updated"]}
            yield "results", own | where | _result(sheet, person["dealt_seat"])


def _of_table(connection: Connection, name: str, table_id: str, order: str) -> list[Row]:
    query = text(f"SELECT * FROM old_{name} WHERE table_id = :id ORDER BY {order}")
    return [dict(row) for row in connection.execute(query, {"id": table_id}).mappings()]


def _table(old: Row, sheet: Row, claims: Sequence[Row]) -> Row:
    standing, seats, updated = sheet["standing"], sheet["seats"], old["updated"]
    holders = [seat["person"] for seat in seats]
    host = next(person["id"] for person in sheet["people"] if person["id"] in holders)
    is_timed = sheet["clock"] and standing["phase"] in ("playing", "between")
    paused = {"seconds": sheet["clock"], "ends_at": updated + (sheet["clock"] or 0)}
    same = ("game", "options", "secret", "version", "next_person", "clock", "fixed_deals")
    return {
        **{key: sheet[key] for key in (*same, "rematch", "replay")},
        **{key: sheet[key] for key in ("allows_spectators", "allows_hints")},
        **standing,
        "id": old["id"],
        "request_hash": old["key_hash"],
        "revision": 0,
        "updated": updated,
        "due_at": updated if old["awaits_bot"] else None,
        "host": host,
        "countdown": paused | {"paused_at": updated}
        if is_timed and not old["awaits_bot"]
        else None,
        "early_end": {"reason": "ended", "seat": holders.index(host), "counted": False}
        if sheet["ended_early"]
        else None,
        "claims": [{key: row[key] for key in row if key != "table_id"} for row in claims],
        "barred": [],
        "coached": [],
        "is_practice": sheet["practice"],
        "is_listed": False,
        "is_rated": False,
    }


def _person(sheet: Row, person: Row, is_dealt: bool) -> Row:
    held = [at for at, seat in enumerate(sheet["seats"]) if seat["person"] == person["id"]]
    return person | {
        "dealt_seat": held[0] if is_dealt and len(held) == 1 else None,
        "is_playing": bool(held) and sheet["standing"]["phase"] != "over",
        **dict.fromkeys(("has_left", "has_forfeited", "has_moved", "is_hidden"), False),
    }


def _former_people(sheet: Row) -> list[Row]:
    """Chat lines used to carry their writers' names."""
    present = {None, *(person["id"] for person in sheet["people"])}
    names = {line["person"]: line["name"] for line in sheet["chat"]}
    return [
        _person(sheet, {"id": person, "name": name, "salt": ""}, False) | {"has_left": True}
        for person, name in names.items()
        if person not in present
    ]


def _result(sheet: Row, seat: int | None) -> Row:
    if seat is None:
        return {"outcome": None, "counted": False, "level": None}
    side = {seat, (seat + 2) % 4} if sheet["options"].get("teams") else {seat}
    winners = set(sheet["standing"]["winners"])
    bots = [other["bot"] for at, other in enumerate(sheet["seats"]) if at not in side]
    return {
        "outcome": "won"
        if winners == side
        else "tied"
        if seat in winners or not winners
        else "lost",
        "counted": not sheet["practice"] and not sheet["ended_early"],
        "level": max(bots, key=_LEVELS.index) if all(bots) else None,
    }
