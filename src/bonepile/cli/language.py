"""Which language a command line is to be answered in."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Sequence

from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted
from bonepile.i18n import choose_language, languages, msg, one_of

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language() -> str:
    """As gettext chooses it, and on Windows the language of the display."""
    wishes = next(filter(None, map(os.getenv, _VARIABLES)), "")
    if sys.platform == "win32" and not wishes:
        import ctypes

        wishes = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return choose_language(*wishes.split(":"))


def take_language(args: Sequence[str]) -> tuple[str, list[str]]:
    """The language and the other arguments. Help and errors need it before the rest is parsed."""
    code, rest, remaining = system_language(), [], iter(args)
    for arg in remaining:
        name, equals, value = arg.partition("=")
        if name == "--language":
            code = _known(value if equals else next(remaining, ""))
        else:
            rest += [arg, *remaining] if arg == "--" else [arg]
    return code, rest


def _known(given: str) -> str:
    code = choose_language(given)
    if not given.lower().startswith(code):
        raise BonepileError(
            msg(
                "There is no language {given}. --language takes {codes}.",
                given=quoted(given),
                codes=one_of(languages()),
            ),
            "unknown-language",
        )
    return code
