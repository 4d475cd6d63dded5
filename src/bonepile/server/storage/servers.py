"""What the servers on one PostgreSQL tell each other: that they are alive, and who is with them.

None of it need outlast a crash, since each server writes its own again. So these tables are
unlogged, and no part of the database's format.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Column, Connection, Double, ForeignKey, MetaData, Table, Text, func, select

from bonepile.server.storage.postgres import notify

DEAD_AFTER_SECONDS = 5

metadata = MetaData()
_servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("last_seen", Double),
    prefixes=["UNLOGGED"],
)
_visitors = Table(
    "visitors",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), primary_key=True),
    Column("people", Text),
    prefixes=["UNLOGGED"],
)


class Visitors(NamedTuple):
    """Who is at one table through one server, by their ids."""

    present: Sequence[int]
    """Those who have a socket, or have lately made a request."""
    connected: Sequence[tuple[int, str | None, str]]
    """With a spectator's player and address, by which the host can remove them."""


def report(
    connection: Connection, server: str, now: float, changes: Mapping[str, Visitors | None]
) -> bool:
    """False if the server was not known, so that it must report all its tables again."""
    alive = _servers.update().where(_servers.c.id == server).values(last_seen=now)
    if not connection.execute(alive).rowcount:
        connection.execute(_servers.insert().values(id=server, last_seen=now))
        return False
    dead = select(_servers.c.id).where(_servers.c.last_seen < now - DEAD_AFTER_SECONDS)
    connection.execute(
        _servers.delete().where(_servers.c.id.in_(dead.with_for_update(skip_locked=True)))
    )
    if changes:
        own = _visitors.c.server == server, _visitors.c.table_id.in_(changes)
        connection.execute(_visitors.delete().where(*own))
        notify(connection, [[table_id] for table_id in changes])
    rows = [
        {"table_id": table_id, "server": server, "people": json.dumps(people)}
        for table_id, people in changes.items()
        if people is not None
    ]
    if rows:
        connection.execute(_visitors.insert(), rows)
    return True


def sign_off(connection: Connection, server: str) -> None:
    connection.execute(_servers.delete().where(_servers.c.id == server))


def visitors_elsewhere(
    connection: Connection, server: str, table_ids: Sequence[str]
) -> dict[str, list[Visitors]]:
    found = defaultdict(list)
    others = _visitors.c.server != server, _visitors.c.table_id.in_(table_ids)
    for row in connection.execute(select(_visitors).where(*others)):
        found[row.table_id].append(Visitors(*json.loads(row.people)))
    return found


def tables_only_elsewhere(connection: Connection, server: str) -> int:
    """How many tables are in use on other servers and not on this one."""
    count = func.count(_visitors.c.table_id.distinct()) - func.count().filter(
        _visitors.c.server == server
    )
    return int(connection.scalar(select(count)) or 0)
