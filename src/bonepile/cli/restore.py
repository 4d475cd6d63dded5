"""`bonepile restore`: put a backup in the place of the server's database."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import Data, argument, data_folder
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, fail_if_damaged
from bonepile.i18n import msg, plural
from bonepile.server.errors import ServerError

HELP = N_("Check a backup and put it in place, keeping the games that it replaces.")


def restore(
    file: Annotated[Path, argument("FILE", N_("Made by 'bonepile backup'."))],
    data: Data = None,
    database: Database = None,
) -> None:
    from bonepile.server.admin import copies

    if database is not None:
        raise ServerError(
            msg(
                "Restore PostgreSQL into an empty database with: pg_restore "
                "--single-transaction --dbname=URL FILE"
            )
        )
    home = data_folder(data)
    contents, kept = copies.restore(file.expanduser(), home)
    say(
        plural(
            "Restored {count} table to {place}",
            "Restored {count} tables to {place}",
            count=contents.tables,
            place=home,
        )
    )
    if kept:
        say(msg("The database that was there is now {path}", path=kept))
    fail_if_damaged(contents)
