"""Tables as rows. Everything here blocks."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sql
from sqlalchemy import Connection, bindparam, select

from bonepile.game.move import move_text
from bonepile.server.storage import postgres, ratings, schema
from bonepile.server.storage.database import ConflictError
from bonepile.server.storage.driver import run
from bonepile.server.storage.schema import facts, hands, people, presence, tables
from bonepile.tables import saving
from bonepile.tables.due import due_at
from bonepile.tables.table import Table
from bonepile.tables.table_state import CHANGED_BY_A_MOVE, TableState

Row = dict[str, Any]

_PARTS = {name: schema.metadata.tables[name] for name in ("people", "seats", "chat", "results")}
_OWN_FIELDS = [name for name in saving.STATE_FIELDS if name not in _PARTS]
_JSON = {column.name for one in schema.metadata.tables.values() for column in one.c if column.info}
# Built once, since to build a statement costs more than to run it.
_UPDATE_TABLE = tables.update().where(
    tables.c.id == bindparam("of"), tables.c.revision == bindparam("was")
)
_UPDATE_HAND = hands.update().where(
    hands.c.table_id == bindparam("of"), hands.c.number == bindparam("at")
)
_INSERT = {name: part.insert() for name, part in schema.metadata.tables.items()}
_DELETE = {
    name: part.delete().where(*(column == bindparam(column.name) for column in part.primary_key))
    for name, part in _PARTS.items()
}
_IDS: sql.BindParameter[Any] = bindparam("ids", expanding=True)
_SELECT_TABLES = select(tables).where(tables.c.id.in_(_IDS))
_SELECT = {
    name: select(part).where(part.c.table_id.in_(_IDS)).order_by(*part.primary_key)
    for name, part in {**_PARTS, "hands": hands}.items()
}
_DUE = select(tables.c.id).where(tables.c.due_at <= bindparam("now")).order_by(tables.c.due_at)
_REVISIONS = select(tables.c.id, tables.c.revision).where(tables.c.id.in_(_IDS))
_REVISION = select(tables.c.revision).where(tables.c.id == bindparam("of"))


def insert(connection: Connection, table: Table, request_hash: str | None = None) -> str:
    """Gives the table's id, or that of the one which the same request made before."""
    if request_hash is not None:
        earlier = select(tables.c.id).where(tables.c.request_hash == request_hash)
        if found := connection.scalar(earlier):
            return str(found)
    row = _written({name: getattr(table, name) for name in _OWN_FIELDS})
    run(
        connection, _INSERT["tables"], row | {"due_at": due_at(table), "request_hash": request_hash}
    )
    for name in _PARTS:
        _replace_rows(connection, name, [], _rows_of(table, name))
    for number in range(table.next_hand):
        _insert_hand(connection, table, number)
    return table.id


def update(connection: Connection, table: Table, before: Table) -> list[str]:
    """Write what differs, unless `before` is out of date. Gives any other tables changed."""
    new, old, is_only_a_move = vars(table), vars(before), table.setting == before.setting
    names = CHANGED_BY_A_MOVE if is_only_a_move else _OWN_FIELDS
    row = _written({name: new[name] for name in names if new[name] is not old[name]})
    row.update(due_at=due_at(table), of=table.id, was=before.revision)
    if not run(connection, _UPDATE_TABLE, row):
        raise ConflictError
    if postgres.is_shared(connection):
        postgres.notify(connection, [[table.id, table.revision, *_plain_move(table, before)]])
    if table.next_hand > before.next_hand:
        _insert_hand(connection, table, before.next_hand)
    elif table.notes is not before.notes:
        last = table.next_hand - 1
        moves = _written(saving.moves_data(table, last))
        run(connection, _UPDATE_HAND, moves | {"of": table.id, "at": last})
    if is_only_a_move:
        return []
    if table.successor is not None:
        insert(connection, table.successor)
    if table.is_rated and table.results and not before.results:
        table.results = ratings.rate(connection, table)
    is_reseated = table.seats is not before.seats or table.phase != before.phase
    for name in _PARTS:
        if new[name] is not old[name] or (name == "people" and is_reseated):
            _replace_rows(connection, name, _rows_of(before, name), _rows_of(table, name))
    return [] if table.people is before.people else _move_tokens(connection, table, before)


def revision_of(connection: Connection, table_id: str) -> int | None:
    revision: int | None = connection.scalar(_REVISION, {"of": table_id})
    return revision


def revisions(connection: Connection, table_ids: Sequence[str]) -> dict[str, int]:
    return dict(connection.execute(_REVISIONS, {"ids": table_ids}).all())


def lock(connection: Connection, table_id: str) -> None:
    """Keep other writers from the table until this transaction ends."""
    connection.execute(_REVISION.with_for_update(), {"of": table_id})


def some_ids(connection: Connection, count: int) -> Sequence[str]:
    return connection.scalars(select(tables.c.id).order_by(tables.c.id).limit(count)).all()


def read(connection: Connection, table_id: str) -> Table | None:
    """Replays and checks every move."""
    found = _gather(connection, [table_id], _SELECT)
    return saving.from_data(_parsed(found[0])) if found else None


def read_states(connection: Connection, table_ids: Sequence[str]) -> list[TableState]:
    """In the order given. One damaged table does not hide the others."""
    states = {}
    for data in _gather(connection, table_ids, _PARTS):
        with suppress(*saving.DAMAGE):
            states[data["id"]] = saving.checked_state(_parsed(data))
    return [states[table_id] for table_id in table_ids if table_id in states]


def latest(connection: Connection, count: int) -> list[TableState]:
    newest = select(tables.c.id).order_by(tables.c.updated.desc()).limit(count)
    return read_states(connection, connection.scalars(newest).all())


def due(connection: Connection, now: float) -> Sequence[str]:
    return connection.scalars(_DUE, {"now": now}).all()


def listed(connection: Connection, now: float, away_seconds: float, most: int) -> list[TableState]:
    """Open tables whose host is still there. With a long clock, a host may be gone for one turn."""
    patience = sql.case((tables.c.clock > 3600, tables.c.clock), else_=away_seconds)
    host = sql.and_(presence.c.table_id == tables.c.id, presence.c.person == tables.c.host)
    is_there = sql.or_(tables.c.updated + patience > now, presence.c.last_seen + patience > now)
    query = (
        select(tables.c.id)
        .outerjoin(presence, host)
        .where(sql.text("phase = 'waiting'"), tables.c.is_listed == sql.true(), is_there)
        .order_by(tables.c.updated.desc())
        .limit(most)
    )
    states = read_states(connection, connection.scalars(query).all())
    return [table for table in states if table.open_seats]


def last_seen(connection: Connection, table_id: str) -> dict[int, float]:
    query = select(presence.c.person, presence.c.last_seen).where(presence.c.table_id == table_id)
    return dict(connection.execute(query).all())


def note_seen(connection: Connection, seen: Sequence[tuple[str, int, float]]) -> None:
    """Each is a table's id, a person's and a time. Both databases take this form of upsert."""
    upsert = sql.text(
        "INSERT INTO presence (table_id, person, last_seen) VALUES (:id, :person, :seen) "
        "ON CONFLICT (table_id, person) DO UPDATE SET last_seen = excluded.last_seen "
        "WHERE excluded.last_seen > presence.last_seen"
    )
    connection.execute(upsert, [{"id": id, "person": who, "seen": when} for id, who, when in seen])


def last_running(connection: Connection) -> float:
    """When a lone server last noted that it was running, with a short clock going."""
    return float(connection.scalar(select(facts.c.value).filter_by(name="running")) or 0)


def note_running(connection: Connection, now: float) -> None:
    connection.execute(facts.delete().filter_by(name="running"))
    connection.execute(facts.insert().values(name="running", value=str(now)))


def mark_changed(connection: Connection, which: sql.ColumnElement[bool]) -> list[str]:
    """Raise the revision of each table with such people, whose rows are about to be edited."""
    raised = tables.update().values(revision=tables.c.revision + 1)
    own = tables.c.id.in_(select(people.c.table_id).where(which))
    changed = connection.execute(raised.where(own).returning(tables.c.id, tables.c.revision)).all()
    postgres.notify(connection, list(map(list, changed)))
    return [table_id for table_id, _ in changed]


def _plain_move(table: Table, before: Table) -> tuple[object, ...]:
    """If a move is all that changed: what another server needs to make it, with nothing to read."""
    if table.phase != "playing" or table.setting != before.setting:
        return ()
    notes, earlier = table.notes[-1], before.notes[-1]
    if table.version != before.version + 1 or len(notes.movers) != len(earlier.movers) + 1:
        return ()
    return table.updated, notes.movers[-1], move_text(table.dealt_match().current_hand.moves[-1])


def _move_tokens(connection: Connection, table: Table, before: Table) -> list[str]:
    """Rematches share their tokens, so a seat that moves to another device moves at them all."""
    changed: list[str] = []
    for person in table.people:
        old = before.person(person.id)
        if old and old.token_hash and person.token_hash not in (None, old.token_hash):
            same = people.c.token_hash == old.token_hash
            changed += mark_changed(connection, same)
            is_unrated = people.c.table_id.in_(select(tables.c.id).where(~tables.c.is_rated))
            playing = people.update().where(same, people.c.is_playing, is_unrated)
            connection.execute(playing.values(player=person.player))
            ended = people.update().where(same).values(token_hash=person.token_hash, key_hash=None)
            connection.execute(ended)
    return changed


def _rows_of(table: TableState, part: str) -> list[Row]:
    rows: list[Row] = [
        {name: getattr(item, name) for name in item.__slots__} | {"table_id": table.id}
        for item in getattr(table, part)
    ]
    playing = {one.id for one in table.seated if table.phase != "over"}
    for number, row in enumerate(rows):
        if part == "seats":
            row["number"] = number
        elif part == "people":
            row["is_playing"] = row["id"] in playing
        elif part == "results" and (person := table.person(row["person"])):
            row.update(player=person.player, game=table.game, ended=table.updated)
    return rows


def _replace_rows(connection: Connection, part: str, old: list[Row], new: list[Row]) -> None:
    for row in old:
        if row not in new:
            run(connection, _DELETE[part], row)
    for row in new:
        if row not in old:
            run(connection, _INSERT[part], _written(row))


def _insert_hand(connection: Connection, table: Table, number: int) -> None:
    row = _written(saving.deal_data(table, number) | saving.moves_data(table, number))
    run(connection, _INSERT["hands"], row | {"table_id": table.id, "number": number})


def _gather(connection: Connection, table_ids: Iterable[str], parts: Collection[str]) -> list[Row]:
    ids = [one for one in table_ids if one.isascii() and one.isalnum()]
    found: defaultdict[str, Row] = defaultdict(lambda: {name: [] for name in parts})
    for row in connection.execute(_SELECT_TABLES, {"ids": ids}).mappings():
        found[row["id"]].update(row)
    for name in parts if found else ():
        for row in connection.execute(_SELECT[name], {"ids": ids}).mappings():
            found[row["table_id"]][name].append(dict(row))
    return list(found.values())


def _written(row: Row) -> Row:
    """Turns the row's lists and objects into JSON, in place."""
    for key in _JSON.intersection(row):
        row[key] = msgspec.json.encode(row[key]).decode()
    return row


def _parsed(row: Row) -> Row:
    return {
        key: list(map(_parsed, value))
        if isinstance(value, list)
        else json.loads(value)
        if key in _JSON
        else value
        for key, value in row.items()
    }
