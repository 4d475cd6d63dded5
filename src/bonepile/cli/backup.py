"""`bonepile backup`: copy the server's database."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli.options import Data, data_folder
from bonepile.cli.site_options import Database, fail_if_damaged, tables_in_words
from bonepile.server.errors import ServerError


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="A new file, or a folder for one named by the time. By default, this folder.",
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
) -> None:
    """Copy the site's games to a file and check it, safely even while it is running."""
    from bonepile.server.admin.copies import back_up

    if database is not None:
        raise ServerError("Back up PostgreSQL with: pg_dump --format=custom --file=FILE URL")
    target = (file or Path()).expanduser()
    if target.is_dir():
        target /= time.strftime("bonepile-%Y%m%d-%H%M%S.db")
    contents = back_up(data_folder(data), target)
    print(f"Copied {tables_in_words(contents.tables)} to {target}", flush=True)
    fail_if_damaged(contents)
    print("To put it back, stop the server and use: bonepile restore FILE")
