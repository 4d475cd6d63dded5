"""`bonepile restore`: put a backup in the place of the server's database."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli.options import Data, data_folder
from bonepile.cli.site_options import Database, fail_if_damaged, tables_in_words
from bonepile.server.errors import ServerError


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Made by 'bonepile backup'.")],
    data: Data = None,
    database: Database = None,
) -> None:
    """Check a backup and put it in place, keeping the games that it replaces."""
    from bonepile.server.admin import copies

    if database is not None:
        raise ServerError(
            "Restore PostgreSQL into an empty database with: "
            "pg_restore --single-transaction --dbname=URL FILE"
        )
    home = data_folder(data)
    contents, kept = copies.restore(file.expanduser(), home)
    print(f"Restored {tables_in_words(contents.tables)} to {home}", flush=True)
    if kept:
        print(f"The database that was there is now {kept}", flush=True)
    fail_if_damaged(contents)
