"""Which languages there are, and which one the reader wants."""

from __future__ import annotations

import os
import re
from contextvars import ContextVar
from functools import cache

ENGLISH = "en"

_language = ContextVar("language", default=ENGLISH)
language = _language.get
"""The language that messages are put into now."""


class speaking:  # noqa: N801 - it is used as a function is, like `contextlib.suppress`
    """Within this block, and only in this task or thread, `str(message)` is in that language."""

    def __init__(self, code: str) -> None:
        self._code = code

    def __enter__(self) -> None:
        self._token = _language.set(self._code)

    def __exit__(self, *_: object) -> None:
        _language.reset(self._token)


@cache
def catalogue_paths() -> dict[str, str]:
    """Each language's .po file. BONEPILE_LOCALES names a folder of further ones, to try them."""
    folders = [os.path.join(os.path.dirname(__file__), "locales"), os.getenv("BONEPILE_LOCALES")]
    return {
        os.path.splitext(name)[0]: os.path.join(folder, name)
        for folder in folders
        if folder and os.path.isdir(folder)
        for name in sorted(os.listdir(folder))
        if name.endswith((".po", ".mo"))
    }


def languages() -> tuple[str, ...]:
    return (ENGLISH, *catalogue_paths())


def choose_language(*wishes: str | None) -> str:
    """The first wish that can be met. Each is a code, a locale or an Accept-Language header."""
    for wish in filter(None, wishes):
        for code in _by_preference(wish):
            if code in languages():
                return code
    return ENGLISH


def _by_preference(wish: str) -> list[str]:
    found = re.findall(r"(?:^|,)\s*([a-z]+)[^,;]*(?:;\s*q=([01](?:\.\d*)?))?", wish[:200].lower())
    weighted = [(float(weight or 1), code) for code, weight in found]
    return [code for weight, code in sorted(weighted, key=lambda pair: -pair[0]) if weight]
