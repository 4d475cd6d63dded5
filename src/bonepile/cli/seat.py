"""`bonepile seat`: give a seat back to a player who has lost it."""

from __future__ import annotations

from typing import Annotated

import typer

from bonepile.cli.options import Data, data_folder, whole
from bonepile.cli.output import inert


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
) -> None:
    """Print a link that recovers a seat at one of this site's tables."""
    from bonepile.server import admin, folder
    from bonepile.tables.names import names_at
    from bonepile.tables.tokens import spoken

    home = data_folder(data)
    if table is None:
        lines = [
            f"{spoken(one.id)}  {one.game:<16}  {one.phase:<7}  " + ", ".join(names_at(one).seats)
            for one in admin.recent_tables(home)
        ]
        print("\n".join(map(inert, lines)) or "There are no tables yet.")
        return
    found = admin.find_table(home, table)
    names = names_at(found).seats
    if number is None:
        for at, name in enumerate(names):
            print(inert(f"{at}  {found.seats[at].kind:<5}  {name}"))
        print(f"To recover one: bonepile seat {spoken(found.id)} SEAT")
        return
    claim = admin.recover_seat(home, found.id, number)
    print(inert(f"This link takes over seat {number} ({names[number]}):"))
    print(f"{folder.recall(home).get('shared_url', '')}/t/{found.id}#claim={claim}")
    print(f"It works once, within {admin.RECOVERY_HOURS} hours, and ends the seat's old token.")
