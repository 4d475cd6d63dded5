"""What differs between two states, for a socket that has asked for changes."""

from __future__ import annotations

from typing import Any

_NESTED = ("view", "layout", "words")


def changes_between(old: dict[str, Any], new: dict[str, Any]) -> list[list[Any]]:
    """`[path, value]` sets a value. `[path, n, items]` keeps a list's first n, and adds items."""
    changes: list[list[Any]] = []
    for key, value in new.items():
        before = old[key]
        if value is before:
            continue
        if key in _NESTED and before and value and before.keys() == value.keys():
            changes += [
                _change(f"{key}.{name}", before[name], part)
                for name, part in value.items()
                if part is not before[name] and part != before[name]
            ]
        elif value != before:
            changes.append([key, value])
    return changes


def _change(path: str, before: object, after: object) -> list[Any]:
    if type(before) is list and type(after) is list and before and after[: len(before)] == before:
        return [path, len(before), after[len(before) :]]
    return [path, after]
