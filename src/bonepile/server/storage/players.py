"""Players as rows: their keys, their blocks and their documents. Everything here blocks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, exists, func, select, tuple_

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.server.storage.schema import (
    blocks,
    chat,
    documents,
    facts,
    keys,
    people,
    players,
    ratings,
    results,
    seats,
)
from bonepile.server.storage.tables import mark_changed

KeyKind = Literal["device", "link", "recovery"]

UNUSED_DAYS = 30
"""After this long, a player who has never sat at a table is removed."""
MOST_DEVICES = 50
DOCUMENT_BYTES = 20_000_000
"""For all of one player's documents."""
_LEAST_DOCUMENT_BYTES = 1000


class Player(NamedTuple):
    id: str
    name: str | None
    language: str | None
    key_hash: str
    last_used: float


def site_id(connection: Connection) -> str:
    return str(connection.scalar(select(facts.c.value).where(facts.c.name == "site")))


def create(connection: Connection, player: str, name: str | None, now: float) -> None:
    connection.execute(players.insert().values(id=player, name=name, created=now))


def update(connection: Connection, player: str, /, **values: str | None) -> None:
    connection.execute(players.update().where(players.c.id == player).values(values))


def with_key(connection: Connection, key_hash: str) -> Player | None:
    columns = players.c.id, players.c.name, players.c.language, keys.c.key_hash, keys.c.last_used
    query = select(*columns).join(keys).where(keys.c.key_hash == key_hash, keys.c.kind == "device")
    row = connection.execute(query).first()
    return row and Player(*row)


def add_key(
    connection: Connection,
    player: str,
    key_hash: str,
    kind: KeyKind,
    now: float,
    label: str | None = None,
    expires: float | None = None,
) -> None:
    """A link or recovery key replaces the last. Past `MOST_DEVICES`, the longest unused goes."""
    same = keys.c.player == player, keys.c.kind == kind
    kept = MOST_DEVICES - 1 if kind == "device" else 0
    newest = select(keys.c.key_hash).where(*same).order_by(keys.c.last_used.desc()).limit(kept)
    connection.execute(keys.delete().where(*same, keys.c.key_hash.not_in(newest)))
    row = {"player": player, "key_hash": key_hash, "kind": kind, "label": label}
    connection.execute(keys.insert(), row | {"created": now, "last_used": now, "expires": expires})


def remove_key(connection: Connection, key_hash: str) -> None:
    connection.execute(keys.delete().where(keys.c.key_hash == key_hash))


def note_used(connection: Connection, key_hash: str, now: float) -> None:
    connection.execute(keys.update().where(keys.c.key_hash == key_hash).values(last_used=now))


def redeem(connection: Connection, code_hash: str, now: float) -> str | None:
    """Whose link or recovery key this is. A link works once."""
    own = keys.c.key_hash == code_hash
    link = keys.delete().where(own, keys.c.kind == "link", keys.c.expires > now)
    recovery = select(keys.c.player).where(own, keys.c.kind == "recovery")
    player: str | None = connection.scalar(link.returning(keys.c.player))
    return player or connection.scalar(recovery)


def keys_of(connection: Connection, player: str, kind: KeyKind) -> Sequence[Row[Any]]:
    query = select(keys).where(keys.c.player == player, keys.c.kind == kind)
    return connection.execute(query.order_by(keys.c.created)).all()


def sign_out(connection: Connection, player: str, key_hash: str) -> list[str]:
    """End a device's key, and all the player's seat tokens, since the device may hold those."""
    remove_key(connection, key_hash)
    connection.execute(keys.delete().filter_by(player=player, kind="link"))
    changed = mark_changed(connection, people.c.player == player)
    # The new salt shows each server that it must check this player's sockets again.
    ended = people.update().where(people.c.player == player, people.c.token_hash.is_not(None))
    connection.execute(ended.values(token_hash="", key_hash=None, salt=key_hash[:8]))
    return changed


def adopt(connection: Connection, player: str, token_hashes: Sequence[str]) -> list[str]:
    """Give the player the seats that these tokens open, at rematches too, unless owned."""
    opened = people.c.token_hash.in_(token_hashes)
    return _give(connection, player, opened & people.c.player.is_(None))


def merge(connection: Connection, old: str, player: str) -> list[str]:
    """Move all that `old` has to `player`, if `old` has no device or recovery key left."""
    if old == player or keys_of(connection, old, "device") or keys_of(connection, old, "recovery"):
        return []
    sent_away = people.update().where(people.c.player == old, people.c.token_hash.is_(None))
    changed = mark_changed(connection, people.c.player == old)
    connection.execute(sent_away.values(player=player))
    _give(connection, player, people.c.player == old)
    taken = select(documents.c.name).where(documents.c.player == player)
    moved = documents.update().where(documents.c.player == old, documents.c.name.not_in(taken))
    connection.execute(moved.values(player=player))
    _merge_ratings(connection, old, player)
    for row in connection.execute(select(blocks).where(blocks.c.player == old)).all():
        set_blocked(connection, player, row.blocked, row.blocked != player)
    for row in connection.execute(select(blocks).where(blocks.c.blocked == old)).all():
        set_blocked(connection, row.player, player, row.player != player)
    connection.execute(players.delete().where(players.c.id == old))
    return changed


def forget(connection: Connection, player: str) -> list[str]:
    """Remove the player, their names and their chat. Opponents keep their results."""
    theirs = people.c.player == player
    changed = erase_people(connection, theirs)
    ended = {"token_hash": None, "key_hash": None, "player": None, "has_left": True}
    connection.execute(people.update().where(theirs).values(ended))
    connection.execute(results.update().where(results.c.player == player).values(player=None))
    connection.execute(players.delete().where(players.c.id == player))
    return changed


def erase_people(connection: Connection, which: ColumnElement[bool]) -> list[str]:
    """Remove the names and the chat lines of these rows of `people`."""
    changed = mark_changed(connection, which)
    theirs = select(people.c.table_id, people.c.id).where(which)
    connection.execute(chat.delete().where(tuple_(chat.c.table_id, chat.c.person).in_(theirs)))
    local = seats.update().where(tuple_(seats.c.table_id, seats.c.person).in_(theirs))
    connection.execute(local.values(name=None))
    connection.execute(people.update().where(which).values(name=None))
    return changed


def expire(connection: Connection, now: float) -> None:
    long_ago = now - UNUSED_DAYS * 86_400
    has_played = exists().where(people.c.player == players.c.id)
    is_used = exists().where(keys.c.player == players.c.id, keys.c.last_used > long_ago)
    connection.execute(players.delete().where(players.c.created < long_ago, ~has_played, ~is_used))
    connection.execute(keys.delete().where(keys.c.expires < now))


def set_blocked(connection: Connection, player: str, other: str, is_blocked: bool) -> None:
    connection.execute(blocks.delete().filter_by(player=player, blocked=other))
    if is_blocked and connection.scalar(select(players.c.id).where(players.c.id == other)):
        connection.execute(blocks.insert().values(player=player, blocked=other))


def blocked_by(connection: Connection, player: str) -> Sequence[str]:
    return connection.scalars(select(blocks.c.blocked).where(blocks.c.player == player)).all()


def is_blocked(connection: Connection, player: str, by: Sequence[str]) -> bool:
    query = select(exists().where(blocks.c.blocked == player, blocks.c.player.in_(by)))
    return bool(connection.scalar(query))


def documents_of(connection: Connection, player: str, prefix: str) -> dict[str, str]:
    is_named = documents.c.name.startswith(prefix, autoescape=True)
    query = select(documents.c.name, documents.c.content).where(
        documents.c.player == player, is_named
    )
    return dict(connection.execute(query).all())


def put_document(connection: Connection, player: str, name: str, content: str) -> None:
    connection.execute(documents.delete().filter_by(player=player, name=name))
    size = max(len(content), _LEAST_DOCUMENT_BYTES)
    used = connection.scalar(select(func.sum(documents.c.size)).where(documents.c.player == player))
    if (used or 0) + size > DOCUMENT_BYTES:
        raise RefusedError(msg("There is no room left for your reviews and progress."), "too-large")
    connection.execute(
        documents.insert().values(player=player, name=name, size=size, content=content)
    )


def _merge_ratings(connection: Connection, old: str, player: str) -> None:
    """Of two ratings in one game, the one that rests on more matches stays."""
    for row in connection.execute(select(ratings).where(ratings.c.player == old)).all():
        own = ratings.c.player == player, ratings.c.game == row.game
        if row.matches > (connection.scalar(select(ratings.c.matches).where(*own)) or 0):
            connection.execute(ratings.delete().where(*own))
            connection.execute(ratings.insert(), row._asdict() | {"player": player})


def _give(connection: Connection, player: str, which: ColumnElement[bool]) -> list[str]:
    """Make these rows of `people` the player's, except at tables where the player already is."""
    other = people.alias()
    is_theirs = other.c.player == player, other.c.token_hash.is_not(None)
    is_there = exists().where(other.c.table_id == people.c.table_id, *is_theirs)
    found = connection.execute(select(people.c.table_id, people.c.id).where(which, ~is_there))
    changed = []
    for table_id, person in dict(found.all()).items():
        own = (people.c.table_id == table_id) & (people.c.id == person)
        changed += mark_changed(connection, own)
        connection.execute(people.update().where(own).values(player=player))
        result = results.update().filter_by(table_id=table_id, person=person)
        connection.execute(result.values(player=player))
    return changed
