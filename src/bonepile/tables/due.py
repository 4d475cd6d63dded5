"""What a table does by itself: bots' turns, forced moves, and a clock that has run out."""

from __future__ import annotations

from typing import NamedTuple

from bonepile.bots import OPPONENTS
from bonepile.game.view import View
from bonepile.tables import chat, dealing, leaving
from bonepile.tables.table import Mover, Table
from bonepile.tables.table_state import CLOCK, LONGEST_SHORT_CLOCK

OVERDUE_SECONDS = 5
"""After this long, any server may make a move that another has failed to make."""

QUICK_PACE = 0.4
"""The share of a bot's usual time that a chore with a `forced_move` takes."""


class Chore(NamedTuple):
    """A move, a deal or a resignation that the table must make by itself."""

    version: int
    mover: Mover
    bot: str | None = None
    """The bot that chooses the move, if one must be chosen."""
    forced_move: str | None = None
    at: float | None = None
    """When the clock runs out. Any other chore is due at once."""


def next_chore(table: Table) -> Chore | None:
    if table.turn is not None:
        seat = table.seats[table.turn]
        if seat.bot:
            return Chore(table.version, seat.bot, seat.bot, plainly_forced(table.view(table.turn)))
        if table.has_long_clock and (forced := plainly_forced(table.view(table.turn))):
            return Chore(table.version, seat.person, forced_move=forced)
    countdown = table.countdown
    if countdown is None or countdown.paused_at is not None:
        return None
    needs_move = table.turn is not None and countdown.seconds <= LONGEST_SHORT_CLOCK
    return Chore(table.version, CLOCK, OPPONENTS[0] if needs_move else None, at=countdown.ends_at)


def due_at(table: Table) -> float | None:
    chore = next_chore(table)
    return chore and (chore.at or table.updated + OVERDUE_SECONDS)


def carry_out(table: Table, chore: Chore, move: str | None) -> None:
    """Does nothing if the table has moved on since the chore was taken up."""
    if chore != next_chore(table):
        return
    if table.turn is None:
        dealing.stop_waiting_for(table, [person.id for person in table.seated])
        if not table.has_long_clock:
            chat.tell(table, "clock-dealt")
    elif move is None:
        leaving.resign(table, table.turn, "timeout")
    else:
        if chore.mover == CLOCK and not _has_clock_moved_this_turn(table):
            chat.tell_of_seat(table, "clock-moved", table.turn)
        table.apply(move, chore.mover)


def plainly_forced(view: View) -> str | None:
    """A draw or a pass that everybody knows to be forced, so making it quickly reveals nothing."""
    first, *others = view.legal_moves()
    is_idle = first.kind in ("draw", "pass") and not view.rules.voluntary_draw
    return str(first) if is_idle and not others else None


def _has_clock_moved_this_turn(table: Table) -> bool:
    history = table.view(table.turn).history
    return table.notes[-1].movers[-1:] == (CLOCK,) and history[-1].seat == table.turn
