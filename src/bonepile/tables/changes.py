"""The one way in which a table changes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from bonepile.tables import clocks, dealing, results
from bonepile.tables.table import Table

T = TypeVar("T")


def changed(table: Table, command: Callable[[Table], T], now: float) -> tuple[Table, T]:
    """The table after the command, and the command's answer. `table` itself stays as it was.

    If nothing changed, the same table comes back and there is nothing to store.
    """
    draft = table.copy()
    draft.updated = now
    answer = command(draft)
    # During a hand a change of seats keeps the version, so that it makes nobody's move stale.
    if draft.phase in ("waiting", "between") and _line_up(draft) != _line_up(table):
        draft.version += 1
        dealing.deal_if_ready(draft)
    clocks.follow(draft, table)
    if draft.phase == "over" and table.phase != "over":
        draft.results = results.results_of(draft)
    if draft.version == table.version and _is_same(draft, table):
        return table, answer
    draft.revision += 1
    return draft, answer


def _line_up(table: Table) -> list[tuple[object, ...]]:
    return [(seat.person, seat.bot, seat.entropy) for seat in table.seats]


def _is_same(draft: Table, table: Table) -> bool:
    untimed = draft.copy()
    untimed.updated = table.updated
    return untimed == table.copy()
