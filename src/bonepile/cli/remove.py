"""`bonepile remove`: take an abusive name, or its player, off the site."""

from __future__ import annotations

from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import Data, argument, flag, whole
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, location_of
from bonepile.i18n import msg, msg_in, plural
from bonepile.server.errors import ServerError

HELP = N_("Remove somebody's name and chat from all their tables, or the whole player.")

_PLAYING = msg_in("at a table", "playing")
_WATCHING = msg_in("at a table", "watching")
_LEFT = msg_in("at a table", "left")
_PLAYER_REMOVED = plural(
    "Removed the player {name} from {count} table.",
    "Removed the player {name} from {count} tables.",
)
_NAME_REMOVED = plural(
    "Removed the name and chat of {name} from {count} table.",
    "Removed the name and chat of {name} from {count} tables.",
)


def remove(
    table: Annotated[str, argument("TABLE", N_("The code or link of a table where they were."))],
    number: Annotated[
        int | None, argument("PERSON", N_("Without it, lists the table's people."), parser=whole)
    ] = None,
    player: Annotated[
        bool,
        flag(
            "--player", N_("Also make them leave their games, and delete their keys and ratings.")
        ),
    ] = False,
    data: Data = None,
    database: Database = None,
) -> None:
    from bonepile.server.admin import people
    from bonepile.tables.tokens import spoken

    with people.opened(location_of(data, database), writes=number is not None) as connection:
        found = people.find_table(connection, table)
        if number is None:
            for one in found.people:
                role = _PLAYING if found.seats_of(one) else _LEFT if one.has_left else _WATCHING
                say(f"{one.id}  {role:<8}  {one.name or msg('(no name)')}")
            say(msg("To remove one's name: bonepile remove {code} PERSON", code=spoken(found.id)))
            return
        person = found.person(number)
        if person is None:
            raise ServerError(
                msg("That table has no person {number}. Leave it out to list them.", number=number)
            )
        count = (people.remove_player if player else people.remove_name)(connection, found, person)
    told = _PLAYER_REMOVED if player else _NAME_REMOVED
    say(told.filled(name=person.name or number, count=count))
