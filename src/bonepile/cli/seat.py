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
    from bonepile.server import admin as upkeep
    from bonepile.server import folder
    from bonepile.server.tokens import spoken

    home = data_folder(data)
    if table is None:
        lines = [
            f"{spoken(table_id)}  {sheet.game:<14}  {sheet.standing.phase:<7}  "
            + ", ".join(sheet.names)
            for table_id, sheet in upkeep.recent_sheets(home)
        ]
        print("\n".join(map(inert, lines)) or "There are no tables yet.")
        return
    found = upkeep.find_table(home, table)
    if number is None:
        for at, name in enumerate(found.sheet.names):
            print(inert(f"{at}  {found.sheet.seats[at].kind:<5}  {name}"))
        print(f"To recover one: bonepile seat {spoken(found.id)} SEAT")
        return
    claim = upkeep.recover_seat(home, found, number)
    print(inert(f"This link takes over seat {number} ({found.sheet.names[number]}):"))
    print(f"{folder.recall(home).get('shared_url', '')}/t/{found.id}#claim={claim}")
    print(f"It works once, within {upkeep.RECOVERY_HOURS} hours, and ends the seat's old token.")
