"""`bonepile backup`: copy the server's database."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Annotated

import typer

from bonepile.cli.options import Data, data_folder
from bonepile.game.phrases import counted


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="A new file, or a folder for one named by the time. By default, this folder.",
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Copy the site's games to a file, safely even while it is running."""
    from bonepile.server.admin import back_up

    target = (file or Path()).expanduser()
    if target.is_dir():
        target /= time.strftime("bonepile-%Y%m%d-%H%M%S.db")
    count = back_up(data_folder(data), target)
    print(f"Copied {counted(count, 'table')} to {target}")
    print("To restore it, put it in an empty data folder as bonepile.db.")
