"""`bonepile remove`: take an abusive name, or its player, off the site."""

from __future__ import annotations

from typing import Annotated

import typer

from bonepile.cli.options import Data, whole
from bonepile.cli.output import inert
from bonepile.cli.site_options import Database, location_of, tables_in_words
from bonepile.server.errors import ServerError


def remove(
    table: Annotated[
        str, typer.Argument(metavar="TABLE", help="The code or link of a table where they were.")
    ],
    number: Annotated[
        int | None,
        typer.Argument(
            metavar="PERSON", parser=whole, help="Without it, lists the table's people."
        ),
    ] = None,
    player: Annotated[
        bool,
        typer.Option(
            "--player", help="Also make them leave their games, and delete their keys and ratings."
        ),
    ] = False,
    data: Data = None,
    database: Database = None,
) -> None:
    """Remove somebody's name and chat from all their tables, or the whole player."""
    from bonepile.server.admin import people
    from bonepile.tables.tokens import spoken

    with people.opened(location_of(data, database), writes=number is not None) as connection:
        found = people.find_table(connection, table)
        if number is None:
            for one in found.people:
                place = "playing" if found.seats_of(one) else "left" if one.has_left else "watching"
                print(inert(f"{one.id}  {place:<8}  {one.name or '(no name)'}"))
            print(f"To remove one's name: bonepile remove {spoken(found.id)} PERSON")
            return
        person = found.person(number)
        if person is None:
            raise ServerError(f"That table has no person {number}. Leave it out to list them.")
        count = (people.remove_player if player else people.remove_name)(connection, found, person)
    what = "the player" if player else "the name and chat of"
    print(inert(f"Removed {what} {person.name or number} from {tables_in_words(count)}."))
