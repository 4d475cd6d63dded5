"""The prose in content/. It is written in English, and translated by the catalogues."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup, escape

from bonepile.engine.rules import OptionValue
from bonepile.i18n import Message, language

_PROSE_KEYS = frozenset(
    ("title", "text", "subject", "introduction", "differences", "history", "difficulty", "caption")
) | {"task", "right", "detours", "moral", "claim"}
_TILE_OR_SUM = re.compile(r"\b\d+(?:-\d+|(?: \+ \d+)+ = \d+)\b")


@dataclass(frozen=True, slots=True)
class Article:
    """A tip, mistake, question, myth, variation or word of the glossary."""

    id: str
    games: list[str]
    title: str
    text: str
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    """A variation's house rules."""
    subject: str = ""
    """What was measured, for a tip that is a belief rather than a habit."""


def with_prose_changed(data: Any, change: Callable[[str], object], is_prose: bool = False) -> Any:
    """A copy of a file's data, in which every text for a reader has been through `change`."""
    if isinstance(data, dict):
        return {
            key: with_prose_changed(value, change, is_prose or key in _PROSE_KEYS)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [with_prose_changed(item, change, is_prose) for item in data]
    return change(data) if is_prose and isinstance(data, str) else data


def translated(file_name: str, text: str) -> str:
    """A text's context in the catalogues is the name of its file."""
    return str(Message(text, {}, context=file_name))


def content(name: str) -> Mapping[str, Any]:
    """In the language in force."""
    return _content(name, language())


@cache
def _content(name: str, _language: str) -> Mapping[str, Any]:
    written = (files("bonepile.learn") / "content" / f"{name}.toml").read_text(encoding="utf-8")
    data: Mapping[str, Any] = tomllib.loads(written)
    return {key: with_prose_changed(data[key], lambda text: translated(name, text)) for key in data}


def entries(name: str, game: str | None = None) -> list[Article]:
    """Those of one file, or only those that are about a game."""
    found = [Article(key, **fields) for key, fields in content(name).items()]
    return [entry for entry in found if game is None or game in entry.games]


def prose(text: object) -> Markup:
    """Text as HTML, with curled apostrophes, in which no line breaks inside a tile or a sum."""
    safe = escape(str(text).replace("'", "\u2019"))
    return Markup(_TILE_OR_SUM.sub(r'<span class="whole">\g<0></span>', str(safe)))
