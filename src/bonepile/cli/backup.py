"""`bonepile backup`: copy the server's database."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import Data, argument, data_folder
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, fail_if_damaged
from bonepile.i18n import msg, plural
from bonepile.server.errors import ServerError

HELP = N_("Copy the site's games to a file and check it, safely even while it is running.")


def backup(
    file: Annotated[
        Path | None,
        argument(
            "FILE",
            N_("A new file, or a folder for one named by the time. By default, this folder."),
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    from bonepile.server.admin.copies import back_up

    if database is not None:
        raise ServerError(msg("Back up PostgreSQL with: pg_dump --format=custom --file=FILE URL"))
    target = (file or Path()).expanduser()
    if target.is_dir():
        target /= time.strftime("bonepile-%Y%m%d-%H%M%S.db")
    contents = back_up(data_folder(data), target)
    say(
        plural(
            "Copied {count} table to {place}",
            "Copied {count} tables to {place}",
            count=contents.tables,
            place=target,
        )
    )
    fail_if_damaged(contents)
    say(msg("To put it back, stop the server and use: bonepile restore FILE"))
