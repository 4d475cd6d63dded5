"""Reading what people type, and wiping the screen between them."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console

from bonepile.cli.output import inert

PROMPT = "> "
_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_LINES_TO_SCROLL_AWAY = 100


def is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def is_watched() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def enable_editing() -> None:
    """Arrow keys, where Python has them. No history, which would show the next player tiles."""
    if is_typed() and is_watched() and sys.platform != "win32":
        with suppress(ImportError):
            import readline

            readline.set_auto_history(False)


def ask(prompt: object = PROMPT) -> str:
    """One line. Raises `EOFError` at the end of input."""
    if sys.stdin is None:
        raise EOFError
    line = input(inert(str(prompt)))
    if not (is_typed() and is_watched()):
        print(inert(line))
    return line


def lines_as_they_come() -> Iterator[str]:
    """Typed lines, for a background thread.

    Python crashes at exit if such a thread holds the buffer's lock, so this reads the raw stream.
    On a Windows console it gives UTF-8 whatever the code page.
    """
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return
    encoding, buffer = sys.stdin.encoding, sys.stdin.buffer
    raw = buffer.raw if isinstance(buffer, io.BufferedReader) else buffer
    with suppress(OSError, ValueError):
        for line in iter(raw.readline, b""):
            yield line.decode(encoding, "replace").strip()


def discard_typed_ahead() -> None:
    """So that one Enter too many does not turn the next player's hand face up."""
    if not is_typed():
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def can_wipe(console: Console) -> bool:
    return not (console.is_dumb_terminal or console.legacy_windows)


def wipe(console: Console) -> None:
    # A terminal that has hung up has nothing left to hide.
    with suppress(OSError):
        blank = _WIPE_SCREEN_AND_SCROLLBACK if can_wipe(console) else "\n" * _LINES_TO_SCROLL_AWAY
        print(blank, end="", flush=True)
