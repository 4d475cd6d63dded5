"""Writing to a terminal of any kind, or to a pipe."""

from __future__ import annotations

import io
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# Wider than this, lines are hard to follow.
_WIDEST = 100
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tolerate_any_encoding() -> None:
    """Replace a character that the terminal lacks, or a stray byte typed in, rather than crash."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def inert(text: str) -> str:
    """Somebody's text on one line, with nothing in it that a terminal would obey."""
    return "".join(
        (" " if letter.isspace() else "?")
        if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_CONTROLS
        else letter
        for letter in text
    )


def say(message: object) -> None:
    """One line that is never wrapped, so that a path or a command in it can be copied."""
    print(inert(str(message)), flush=True)


def warn(message: object) -> None:
    print("\n".join(map(inert, str(message).split("\n"))), file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, default=str))


def console() -> Console:
    """Standard output, with colour where it has any. Strings are never read as markup."""
    from rich.console import Console

    screen = Console(markup=False, highlight=False, emoji=False)
    screen.width = min(screen.width, _WIDEST)
    return screen


@contextmanager
def progress_bar(label: object) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done, and of how much. Only a terminal shows it."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(escape(inert(str(label))))
        yield lambda done, total: bar.update(task, completed=done, total=total)
