"""The clock: which turn it is timing, pausing it, and changing its setting."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.tables import chat, seating
from bonepile.tables.table import Table
from bonepile.tables.table_state import HUMAN, LONGEST_SHORT_CLOCK, Countdown, TableState

LONGEST_CLOCK = 14 * 86_400
_TIME_TO_READ_A_RESULT = 30
"""With a long clock, the next deal waits this many seconds at most."""
MISSED_BY_SECONDS = 2
"""A clock that ran out longer ago than this did so while nothing was running to notice."""


def follow(table: Table, before: Table) -> None:
    """Start the clock when a new turn begins, and only then: a draw does not give more time."""
    awaited = _awaited(table)
    if awaited == _awaited(before):
        return
    if awaited is None or table.clock is None:
        table.countdown = None
    else:
        is_brief = table.phase == "between" and table.has_long_clock
        allowed = _TIME_TO_READ_A_RESULT if is_brief else table.clock
        table.countdown = Countdown(table.clock, table.updated + allowed)


def remaining(countdown: Countdown, now: float) -> float:
    return max(countdown.ends_at - (countdown.paused_at or now), 0)


def is_short_clock_running(table: TableState) -> bool:
    running = table.countdown
    return bool(running and running.paused_at is None and running.seconds <= LONGEST_SHORT_CLOCK)


def should_pause(table: TableState, away: Collection[int]) -> bool:
    """A short clock stands still while nobody is there."""
    if table.countdown is None or table.countdown.seconds > LONGEST_SHORT_CLOCK:
        return False
    return all(person.id in away for person in table.seated)


def pause(table: TableState, as_of: float) -> None:
    """`as_of` is when anybody was last there, so that the time since then is given back."""
    if (running := table.countdown) and is_short_clock_running(table):
        began = running.ends_at - running.seconds
        table.countdown = replace(running, paused_at=min(max(as_of, began), running.ends_at))


def resume(table: TableState) -> None:
    if (paused := table.countdown) and paused.paused_at is not None:
        table.countdown = Countdown(paused.seconds, table.updated + remaining(paused, 0))


def set_clock(table: Table, seconds: int | None) -> None:
    if seconds == table.clock:
        return
    table.check_not_over()
    if table.is_rated:
        raise RefusedError(msg("A rated game keeps the clock that it began with."), "not-now")
    if table.phase != "waiting":
        _check_fair(table, seconds or 0)
    table.clock = seconds
    if table.has_long_clock:
        for person in table.seated:
            seating.take_seat_back(table, person)
    chat.tell(table, "clock-set" if seconds else "clock-off", seconds=seconds)


def _check_fair(table: Table, seconds: int) -> None:
    """Refuse a change by which a host could win on time against somebody who is asleep."""
    if table.is_solo:
        return
    if table.has_long_clock and seconds < (table.clock or 0):
        message = msg("During a match, a clock of over an hour can only be made longer.")
        raise RefusedError(message, "not-now")
    if not table.has_long_clock and seconds > LONGEST_SHORT_CLOCK:
        message = msg("A clock of over an hour must be set before the first deal.")
        raise RefusedError(message, "not-now")


def _awaited(table: Table) -> tuple[int | None, ...] | None:
    """A key that changes whenever a new wait for a person begins. None if nobody is awaited."""
    if table.turn is not None and table.seats[table.turn].kind == HUMAN:
        return table.next_hand, table.turn, table.notes[-1].taken_back
    if table.phase == "between" and not table.open_seats:
        is_awaited = any(seat.kind == HUMAN for seat in table.seats)
        return (table.next_hand,) if is_awaited else None
    return None
