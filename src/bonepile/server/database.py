"""The SQLite file: its migrations, and tables as rows. Everything here blocks."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from bonepile.game.match import Match
from bonepile.game.options import rules_from
from bonepile.game.record import format as records
from bonepile.server.refusal import ServerError
from bonepile.server.sheet import Sheet
from bonepile.server.table import Table
from bonepile.server.tokens import hashed, plain

Statement = tuple[str, tuple[Any, ...]]

APPLICATION_ID = int.from_bytes(b"Bone", "big")
BUSY_SECONDS = 2

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY,
            key_hash TEXT UNIQUE,          -- of the request that made it, if that can be repeated
            updated INTEGER NOT NULL,      -- Unix time
            awaits_bot INTEGER NOT NULL,
            sheet TEXT NOT NULL            -- JSON: rules, seats, people, the next secret, chat
        )""",
        "CREATE INDEX tables_awaiting_bots ON tables (id) WHERE awaits_bot",
        """CREATE TABLE hands (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            number INTEGER NOT NULL,
            hand TEXT NOT NULL,            -- JSON, as in a record
            PRIMARY KEY (table_id, number)
        )""",
        """CREATE TABLE claims (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            claim_hash TEXT NOT NULL,
            seat INTEGER NOT NULL,
            token_hash TEXT,               -- of the seat's holder; null if no person held it
            expires INTEGER NOT NULL,
            PRIMARY KEY (table_id, seat)
        )""",
    ),
)
"""The nth takes a database from version n - 1 to n. Add to the end; never change one."""

_SHEET = TypeAdapter(Sheet)


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def open_database(path: Path, *, upgrade: bool = True) -> sqlite3.Connection:
    """Connect, creating or upgrading the database as needed."""
    connection = None
    try:
        # It holds every hidden tile, so it is made for its owner's eyes only.
        with suppress(OSError):
            path.touch(mode=0o600, exist_ok=False)
        connection = connect(path)
        version = _version_of(connection, path)
        if upgrade:
            _migrate(connection, version)
    except (sqlite3.Error, ServerError) as error:
        if connection is not None:
            connection.close()
        if isinstance(error, ServerError):
            raise
        raise ServerError(f"Cannot use the database {path}: {error}.") from error
    return connection


def _version_of(connection: sqlite3.Connection, path: Path) -> int:
    ((version,),) = connection.execute("PRAGMA user_version")
    ((application,),) = connection.execute("PRAGMA application_id")
    ((entries,),) = connection.execute("SELECT count(*) FROM sqlite_master")
    if entries and application != APPLICATION_ID:
        raise ServerError(f"{path} is not a Bonepile database.")
    if version > len(MIGRATIONS):
        raise ServerError(
            f"The database {path} is from a newer release of Bonepile (format {version}; "
            f"this one reads up to {len(MIGRATIONS)}). Upgrade Bonepile to open it.",
            "newer-version",
        )
    return int(version)


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    for number, steps in enumerate(MIGRATIONS[version:], version + 1):
        commit(connection, [(sql, ()) for sql in (*steps, f"PRAGMA user_version = {number}")])


def commit(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    """All or nothing."""
    try:
        connection.execute("BEGIN IMMEDIATE")
        for sql, values in statements:
            connection.execute(sql, values)
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def inserting(table: Table, key_hash: str | None = None) -> list[Statement]:
    sql = "INSERT INTO tables (updated, awaits_bot, sheet, id, key_hash) VALUES (?, ?, ?, ?, ?)"
    return [(sql, (*_row(table), key_hash)), *_storing_hand(table)]


def updating(table: Table, before: Table) -> list[Statement]:
    sql = "UPDATE tables SET updated = ?, awaits_bot = ?, sheet = ? WHERE id = ?"
    return [(sql, _row(table)), *([] if table.match is before.match else _storing_hand(table))]


def _row(table: Table) -> tuple[Any, ...]:
    sheet = _SHEET.dump_json(table.sheet).decode()
    return int(time.time()), table.bot_on_turn is not None, sheet, table.id


def _storing_hand(table: Table) -> list[Statement]:
    """No command changes any hand but the latest."""
    if table.hand is None:
        return []
    (written,) = records.write(table.rules, (), [table.hand])["hands"]
    sql = (
        "INSERT INTO hands VALUES (?, ?, ?)"
        " ON CONFLICT (table_id, number) DO UPDATE SET hand = excluded.hand"
    )
    return [(sql, (table.id, table.next_hand - 1, to_json(written).decode()))]


def read_sheet(text: str) -> Sheet:
    return _SHEET.validate_json(text)


def read_table(connection: sqlite3.Connection, table_id: str) -> Table | None:
    """Replays and checks every move. A damaged table raises `ValueError` or a `BonepileError`."""
    rows = connection.execute(
        "SELECT sheet, hand FROM tables LEFT JOIN hands ON table_id = id"
        " WHERE id = ? ORDER BY number",
        (table_id,),
    ).fetchall()
    if not rows:
        return None
    sheet = read_sheet(rows[0][0])
    rules = rules_from(sheet.game, sheet.options)
    hands = [json.loads(hand) for _, hand in rows if hand is not None]
    match = (
        Match.from_record(records.write(rules, sheet.names, []) | {"hands": hands})
        if hands
        else None
    )
    if not sheet.ended_early and sheet.standing.turn != (match and match.turn):
        raise ValueError("its hands do not agree with its standing")
    return Table(table_id, rules, sheet, match)


def read_sheets(connection: sqlite3.Connection, ids: Sequence[str]) -> list[tuple[str, int, str]]:
    """Each table's id, time and unread sheet, newest first."""
    marks = ", ".join("?" * len(ids))
    sql = (
        f"SELECT id, updated, sheet FROM tables WHERE id IN ({marks})"
        " ORDER BY updated DESC, rowid DESC"
    )
    return connection.execute(sql, ids).fetchall()


def latest_sheets(connection: sqlite3.Connection, count: int) -> list[tuple[str, str]]:
    sql = "SELECT id, sheet FROM tables ORDER BY updated DESC, rowid DESC LIMIT ?"
    return connection.execute(sql, (count,)).fetchall()


def table_made_with(connection: sqlite3.Connection, key_hash: str) -> str | None:
    row = connection.execute("SELECT id FROM tables WHERE key_hash = ?", (key_hash,)).fetchone()
    return None if row is None else str(row[0])


def tables_awaiting_bots(connection: sqlite3.Connection) -> list[str]:
    return [
        table_id for (table_id,) in connection.execute("SELECT id FROM tables WHERE awaits_bot")
    ]


def _token_hash_at(sheet: Sheet, seat: int) -> str | None:
    holder = sheet.person(sheet.seats[seat].person)
    return None if holder is None else holder.token_hash


def offering_claim(table: Table, seat: int, claim: str, seconds: int) -> Statement:
    """It replaces any earlier claim on the seat."""
    holder = _token_hash_at(table.sheet, seat)
    values = (table.id, hashed(plain(claim)), seat, holder, int(time.time()) + seconds)
    return "INSERT OR REPLACE INTO claims VALUES (?, ?, ?, ?, ?)", values


def claimed_seat(connection: sqlite3.Connection, table: Table, claim: str) -> int | None:
    """A claim follows its holder if seats are arranged, and lapses when their token ends."""
    row = connection.execute(
        "SELECT seat, token_hash FROM claims WHERE table_id = ? AND claim_hash = ? AND expires > ?",
        (table.id, hashed(plain(claim)), time.time()),
    ).fetchone()
    if row is None:
        return None
    seat, holder = row
    candidates = [seat] if holder is None else [seat, *range(table.rules.players)]
    return next((at for at in candidates if _token_hash_at(table.sheet, at) == holder), None)


def spending_claim(table: Table, claim: str) -> Statement:
    sql = "DELETE FROM claims WHERE table_id = ? AND claim_hash = ?"
    return sql, (table.id, hashed(plain(claim)))
