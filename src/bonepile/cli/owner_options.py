"""What the commands of a site's owner share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bonepile.cli import output
from bonepile.cli.exit_status import FAILED
from bonepile.cli.help import N_
from bonepile.cli.options import data_folder, option
from bonepile.i18n import plural

if TYPE_CHECKING:
    from bonepile.server.admin.copies import Contents
    from bonepile.server.storage.opening import Location

Database = Annotated[
    str | None,
    option(
        "URL",
        N_("A postgresql:// address, where games are kept in place of the data folder."),
        "--database",
        envvar="BONEPILE_DATABASE",
    ),
]


def location_of(data: Path | None, database: str | None) -> Location:
    from bonepile.server.folder import database_in
    from bonepile.server.storage.postgres import PostgresAddress

    return database_in(data_folder(data)) if database is None else PostgresAddress(database)


def fail_if_damaged(contents: Contents) -> None:
    from bonepile.tables.tokens import spoken

    if contents.unreadable:
        codes = ", ".join(map(spoken, contents.unreadable[:10]))
        warning = plural(
            "But the saved game of {count} table is damaged: {codes}.",
            "But the saved games of {count} tables are damaged, such as {codes}.",
            count=len(contents.unreadable),
            codes=codes,
        )
        output.warn(warning)
        raise typer.Exit(FAILED)
