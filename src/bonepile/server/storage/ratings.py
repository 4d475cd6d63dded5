"""Ratings as rows. They change only in the transaction that ends a rated match."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import Connection, select

from bonepile.players.ratings import Rating, ratings_after
from bonepile.server.storage.schema import players, ratings
from bonepile.tables.table import Table
from bonepile.tables.table_state import PersonResult


def of_player(connection: Connection, player: str) -> dict[str, Rating]:
    rows = connection.execute(select(ratings).where(ratings.c.player == player))
    return {row.game: Rating(row.mean, row.deviation, row.matches) for row in rows}


def rate(connection: Connection, table: Table) -> tuple[PersonResult, ...]:
    """Change the players' ratings, and give the table's results with those changes in them."""
    rated = {person.id: person.player for person in table.people if person.player}
    # The lock makes two matches that end together on two servers take turns.
    locked = select(players.c.id).where(players.c.id.in_(rated.values())).order_by(players.c.id)
    present = set(connection.scalars(locked.with_for_update()))
    before = {
        person: of_player(connection, player).get(table.game, Rating())
        for person, player in rated.items()
        if player in present
    }
    after = ratings_after(table, before)
    for person, rating in after.items():
        key = {"player": rated[person], "game": table.game}
        connection.execute(ratings.delete().filter_by(**key))
        connection.execute(ratings.insert(), key | rating._asdict())
    return tuple(
        replace(result, rating=new.shown, rating_change=new.shown - before[result.person].shown)
        if (new := after.get(result.person))
        else result
        for result in table.results
    )
