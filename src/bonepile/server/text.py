"""Names and chat lines, made safe to show anywhere as one line of text."""

from __future__ import annotations

import re

from bonepile.server.refusal import RefusedError

# Control characters drive terminals, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str | None, longest: int, what: str) -> str | None:
    """None if nothing is left."""
    line = " ".join(_UNPRINTABLE.sub(" ", text or "").split())
    if len(line) > longest:
        raise RefusedError(f"{what} can have {longest} characters at most.", "too-long")
    return line or None
