"""A table as plain data, and back. Reading replays the match and checks every move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter

from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.move import move_text
from bonepile.game.options import rules_from
from bonepile.game.record import format as records
from bonepile.tables.table import HandNotes, Table, stopped
from bonepile.tables.table_state import TableState

DAMAGE = (BonepileError, ValueError, LookupError, TypeError)
"""What reading a damaged table raises."""
STATE_FIELDS = tuple(field.name for field in fields(TableState))
_STATE = TypeAdapter(TableState)


def to_data(table: Table) -> dict[str, Any]:
    hands = [deal_data(table, at) | moves_data(table, at) for at in range(table.next_hand)]
    return {**_STATE.dump_python(table, mode="json"), "hands": hands}


def deal_data(table: Table, number: int) -> dict[str, Any]:
    (written,) = records.write(table.rules, (), [table.dealt_match().hands[number]])["hands"]
    return {"deal": written["deal"], "fairness": written.get("fairness")}


def moves_data(table: Table, number: int) -> dict[str, Any]:
    notes, hand = table.notes[number], table.dealt_match().hands[number]
    moves = list(map(move_text, hand.moves))
    return {"moves": moves, "movers": list(notes.movers), "taken_back": notes.taken_back}


def checked_state(data: Mapping[str, Any]) -> TableState:
    state = _STATE.validate_python(data)
    if len(state.seats) != rules_from(state.game, state.options).players:
        raise ValueError("its seats do not agree with its rules")
    return state


def from_data(data: Mapping[str, Any]) -> Table:
    state = checked_state(data)
    table = Table(**vars(state), rules=rules_from(state.game, state.options))
    hands: Sequence[Mapping[str, Any]] = data["hands"]
    if hands:
        table.notes = tuple(HandNotes(tuple(one["movers"]), one["taken_back"]) for one in hands)
        record = records.write(table.rules, (), []) | {"players": None, "hands": hands}
        table.match = Match.from_record(record)
        if table.early_end:
            table.match = stopped(table.match, table.early_end, table.winners)
    if table.turn != (table.match and table.match.turn):
        raise ValueError("its hands do not agree with its state")
    return table
