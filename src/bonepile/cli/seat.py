"""`bonepile seat`: give a seat back to a player who has lost it."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli.options import Data, whole
from bonepile.cli.output import inert
from bonepile.cli.site_options import Database, location_of

_TABLES_LISTED = 30


def seat(
    table: Annotated[
        str | None,
        typer.Argument(metavar="TABLE", help="Its code or link. Without it, lists the tables."),
    ] = None,
    number: Annotated[
        int | None,
        typer.Argument(
            metavar="SEAT", parser=whole, help="From 0. Without it, lists the table's seats."
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    """Print a link that recovers a seat at one of this site's tables."""
    from bonepile.server import folder
    from bonepile.server.admin import people
    from bonepile.server.storage.tables import latest
    from bonepile.tables.names import names_at
    from bonepile.tables.tokens import spoken

    location = location_of(data, database)
    with people.opened(location, writes=number is not None) as connection:
        if table is None:
            lines = [
                f"{spoken(one.id)}  {one.game:<16}  {one.phase:<7}  "
                + ", ".join(names_at(one).seats)
                for one in latest(connection, _TABLES_LISTED)
            ]
            print("\n".join(map(inert, lines)) or "There are no tables yet.")
            return
        found = people.find_table(connection, table)
        names = names_at(found).seats
        if number is None:
            for at, name in enumerate(names):
                print(inert(f"{at}  {found.seats[at].kind:<5}  {name}"))
            print(f"To recover one: bonepile seat {spoken(found.id)} SEAT")
            return
        claim = people.recover_seat(connection, found, number)
    site = folder.recall(location.parent).get("shared_url") if isinstance(location, Path) else None
    where = "link" if site else "path, after the site's address,"
    print(inert(f"This {where} takes over seat {number} ({names[number]}):"))
    print(f"{site or ''}/t/{found.id}#claim={claim}")
    print(f"It works once, within {people.RECOVERY_HOURS} hours, and ends the seat's old token.")
