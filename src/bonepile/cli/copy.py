"""`bonepile copy`: move a site from its data folder to PostgreSQL."""

from __future__ import annotations

from bonepile.cli.options import Data, data_folder
from bonepile.cli.site_options import Database, fail_if_damaged, tables_in_words
from bonepile.server.errors import ServerError


def copy(data: Data = None, database: Database = None) -> None:
    """Copy the site's games and players into an empty PostgreSQL database, and check the copy."""
    from bonepile.server.admin.copies import copy_to_postgres
    from bonepile.server.storage.postgres import PostgresAddress

    if database is None:
        raise ServerError("Name the PostgreSQL database to copy into, with --database.")
    contents = copy_to_postgres(data_folder(data), address := PostgresAddress(database))
    print(f"Copied {tables_in_words(contents.tables)} to {address}. Every row matches.", flush=True)
    fail_if_damaged(contents)
