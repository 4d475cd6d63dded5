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
            for name, part in value.items():
                earlier = before[name]
                if part is earlier or part == earlier:
                    continue
                if type(part) is list and earlier and part[: len(earlier)] == earlier:
                    changes.append([f"{key}.{name}", len(earlier), part[len(earlier) :]])
                else:
                    changes.append([f"{key}.{name}", part])
        elif value != before:
            changes.append([key, value])
    return changes
