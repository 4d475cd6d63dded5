"""`bonepile seat`: give a seat back to a player who has lost it."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import Data, argument, whole
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, location_of
from bonepile.i18n import msg

HELP = N_("Print a link that recovers a seat at one of this site's tables.")

_TABLES_LISTED = 30


def seat(
    table: Annotated[
        str | None, argument("TABLE", N_("Its code or link. Without it, lists the tables."))
    ] = None,
    number: Annotated[
        int | None,
        argument("SEAT", N_("From 0. Without it, lists the table's seats."), parser=whole),
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    from bonepile.server import folder
    from bonepile.server.admin import people
    from bonepile.server.storage.tables import latest
    from bonepile.tables.names import names_at
    from bonepile.tables.tokens import spoken

    location = location_of(data, database)
    with people.opened(location, writes=number is not None) as connection:
        if table is None:
            tables = latest(connection, _TABLES_LISTED)
            for one in tables:
                seated = ", ".join(names_at(one).seats)
                say(f"{spoken(one.id)}  {one.game:<16}  {one.phase:<7}  {seated}")
            if not tables:
                say(msg("There are no tables yet."))
            return
        found = people.find_table(connection, table)
        names = names_at(found).seats
        if number is None:
            for at, name in enumerate(names):
                say(f"{at}  {found.seats[at].kind:<5}  {name}")
            say(msg("To recover one: bonepile seat {code} SEAT", code=spoken(found.id)))
            return
        claim = people.recover_seat(connection, found, number)
    site = folder.recall(location.parent).get("shared_url") if isinstance(location, Path) else None
    link = msg("This link takes over seat {number} ({name}):")
    path = msg("This path, after the site's address, takes over seat {number} ({name}):")
    say((link if site else path).filled(number=number, name=names[number]))
    say(f"{site or ''}/t/{found.id}#claim={claim}")
    terms = msg("It works once, within {hours} hours, and ends the seat's old token.")
    say(terms.filled(hours=people.RECOVERY_HOURS))
