"""`bonepile copy`: move a site from its data folder to PostgreSQL."""

from __future__ import annotations

from bonepile.cli.help import N_
from bonepile.cli.options import Data, data_folder
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, fail_if_damaged
from bonepile.i18n import msg, plural
from bonepile.server.errors import ServerError

HELP = N_(
    "Copy the site's games and players into an empty PostgreSQL database, and check the copy."
)


def copy(data: Data = None, database: Database = None) -> None:
    from bonepile.server.admin.copies import copy_to_postgres
    from bonepile.server.storage.postgres import PostgresAddress

    if database is None:
        raise ServerError(msg("Name the PostgreSQL database to copy into, with --database."))
    contents = copy_to_postgres(data_folder(data), address := PostgresAddress(database))
    say(
        plural(
            "Copied {count} table to {place}. Every row matches.",
            "Copied {count} tables to {place}. Every row matches.",
            count=contents.tables,
            place=address,
        )
    )
    fail_if_damaged(contents)
