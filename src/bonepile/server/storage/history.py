"""A player's games and results, as queries. Everything here blocks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, and_, exists, func, select, true, tuple_

from bonepile.server.storage.schema import people, results, tables

MOST_UNFINISHED = 200

Cursor = tuple[float, str]
"""When a match ended, and its table."""


def unfinished(connection: Connection, player: str, *, listed: bool = False) -> Sequence[str]:
    """With `listed`, only the latest of those that the player has not taken off their list."""
    query = (
        select(tables.c.id)
        .join(people)
        .where(people.c.player == player, people.c.is_playing == true())
        .order_by(tables.c.updated.desc())
    )
    if listed:
        query = query.where(~people.c.is_hidden).limit(MOST_UNFINISHED)
    return connection.scalars(query).all()


def every_table(connection: Connection, player: str) -> Sequence[str]:
    is_theirs = people.c.player == player, people.c.token_hash.is_not(None)
    query = select(tables.c.id).join(people).where(*is_theirs)
    return connection.scalars(query.order_by(tables.c.updated.desc())).all()


def finished(
    connection: Connection,
    player: str,
    most: int,
    before: Cursor | None = None,
    opponent: str | None = None,
    **equal: str | bool | None,
) -> list[Cursor]:
    """Newest first. `equal` has values that columns of the results must have."""
    person = and_(people.c.table_id == results.c.table_id, people.c.id == results.c.person)
    query = select(results.c.ended, results.c.table_id).filter_by(player=player, **equal)
    query = query.where(~exists().where(person, people.c.is_hidden))
    if before is not None:
        query = query.where(results.c.ended <= before[0], tuple_(*query.selected_columns) < before)
    if opponent is not None:
        other = results.alias()
        query = query.where(
            exists().where(other.c.table_id == results.c.table_id, other.c.player == opponent)
        )
    newest = query.order_by(results.c.ended.desc(), results.c.table_id.desc()).limit(most)
    return [(ended, table_id) for ended, table_id in connection.execute(newest)]


def counts(connection: Connection, player: str) -> Sequence[Any]:
    """How often each outcome came, by game and level."""
    kinds = results.c.game, results.c.level, results.c.outcome
    query = select(*kinds, func.count()).where(results.c.player == player, results.c.counted)
    return connection.execute(query.group_by(*kinds)).all()


def against_people(connection: Connection, player: str) -> list[dict[str, Any]]:
    """For each player met, the matches in which one of the two won and the other lost, or tied."""
    other, named = results.alias(), people.alias()
    met = and_(other.c.table_id == results.c.table_id, other.c.player != player)
    rows = connection.execute(
        select(other.c.player, named.c.name, results.c.outcome, other.c.outcome, results.c.counted)
        .select_from(results.join(other, met))
        .join(named, and_(named.c.table_id == other.c.table_id, named.c.id == other.c.person))
        .where(results.c.player == player, results.c.level.is_(None))
        .order_by(results.c.ended.desc())
    )
    friends: dict[str, dict[str, Any]] = {}
    for friend, name, own, theirs, counted in rows:
        score = friends.setdefault(
            friend, {"player": friend, "name": name, "won": 0, "lost": 0, "tied": 0}
        )
        if counted and (own, theirs) in (("won", "lost"), ("lost", "won"), ("tied", "tied")):
            score[own] += 1
    return list(friends.values())


def rating_history(
    connection: Connection, player: str, game: str, most: int
) -> list[dict[str, Any]]:
    """The latest, oldest first."""
    query = (
        select(results.c.table_id.label("table"), results.c.ended, results.c.rating)
        .where(results.c.player == player, results.c.game == game, results.c.rating.is_not(None))
        .order_by(results.c.ended.desc())
        .limit(most)
    )
    return [dict(row) for row in connection.execute(query).mappings()][::-1]
