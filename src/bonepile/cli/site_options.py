"""What the commands of a site's owner share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bonepile.cli import output
from bonepile.cli.options import data_folder
from bonepile.cli.status import FAILED

if TYPE_CHECKING:
    from bonepile.server.admin.copies import Contents
    from bonepile.server.storage.opening import Location

Database = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="BONEPILE_DATABASE",
        help="A postgresql:// address, where games are kept in place of the data folder.",
    ),
]


def location_of(data: Path | None, database: str | None) -> Location:
    from bonepile.server.folder import database_in
    from bonepile.server.storage.postgres import PostgresAddress

    return database_in(data_folder(data)) if database is None else PostgresAddress(database)


def tables_in_words(count: int) -> str:
    return f"{count} table{'' if count == 1 else 's'}"


def fail_if_damaged(contents: Contents) -> None:
    from bonepile.tables.tokens import spoken

    if contents.unreadable:
        codes = ", ".join(map(spoken, contents.unreadable[:10]))
        count = tables_in_words(len(contents.unreadable))
        output.warn(output.inert(f"But the saved games of {count} are damaged, such as {codes}."))
        raise typer.Exit(FAILED)
