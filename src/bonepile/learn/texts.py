"""The prose in content/."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup, escape

from bonepile.engine.rules import OptionValue

_TILE_OR_SUM = re.compile(r"\b\d+(?:-\d+|(?: \+ \d+)+ = \d+)\b")


@dataclass(frozen=True, slots=True)
class Entry:
    """A tip, mistake, question, myth, variation or word of the glossary."""

    id: str
    games: list[str]
    title: str
    text: str
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    """A variation's house rules."""
    subject: str = ""
    """What was measured, for a tip that is a belief rather than a habit."""


@cache
def content(name: str) -> Mapping[str, Any]:
    path = files("bonepile.learn") / "content" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def entries(name: str, game: str | None = None) -> list[Entry]:
    """Those of one file, or only those that are about a game."""
    found = [Entry(key, **fields) for key, fields in content(name).items()]
    return [entry for entry in found if game is None or game in entry.games]


def prose(text: str) -> Markup:
    """Text as HTML, with curled apostrophes, in which no line breaks inside a tile or a sum."""
    safe = escape(text.replace("'", "\u2019"))
    return Markup(_TILE_OR_SUM.sub(r'<span class="whole">\g<0></span>', str(safe)))
