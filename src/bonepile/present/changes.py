"""A state told as changes to the one before. docs/protocol.md gives their form. Compiled."""

from __future__ import annotations

from typing import Any

Changes = list[list[Any]]
"""`[path, value]` sets a value. `[path, n, items]` keeps a list's first n items, and adds these."""


class SentValues:
    """One object of a state, as its reader holds it."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._values: dict[str, Any] = {}

    def update(self, values: dict[str, Any], changes: Changes) -> None:
        """Add a change for each value that differs. They are kept, so never edit one."""
        for key, value in values.items():
            before = self._values.get(key, self)
            if value is before or value == before:
                continue
            self._values[key] = value
            kept = len(before) if isinstance(before, list) and isinstance(value, list) else 0
            if kept and len(value) > kept and value[:kept] == before:
                changes.append([self._prefix + key, kept, value[kept:]])
            else:
                changes.append([self._prefix + key, value])


def with_changes(old: dict[str, Any], changes: Changes) -> dict[str, Any]:
    """A new state, which shares with the old one whatever has not changed."""
    state = dict(old)
    copied: set[str] = set()
    for change in changes:
        path: str = change[0]
        outer, _, key = path.rpartition(".")
        if outer and outer not in copied:
            copied.add(outer)
            state[outer] = dict(state[outer])
        holder: dict[str, Any] = state[outer] if outer else state
        holder[key] = change[1] if len(change) == 2 else holder[key][: change[1]] + change[2]
    return state
