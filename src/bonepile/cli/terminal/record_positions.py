"""Any position of a record. Hands count from 1 here, and move 0 is the deal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bonepile.game.match import Match
from bonepile.game.numbers import check_range


def record_at(
    match: Match,
    hand: int | None,
    move: int | None,
    option_names: Sequence[str] = ("--hand-number", "--at"),
) -> dict[str, Any]:
    """The record cut there. With no hand it is the last, and with no move that hand's end."""
    record = match.to_record()
    if hand is not None:
        check_range(option_names[0], hand, 1, len(record["hands"]), "out-of-range")
    *earlier, last = record["hands"][:hand]
    if move is not None:
        check_range(option_names[1], move, 0, len(last["moves"]), "out-of-range")
    if len(earlier) + 1 < len(record["hands"]) or move is not None:
        record.pop("stop", None)  # A resignation comes after the last move.
    return record | {"hands": [*earlier, last | {"moves": last["moves"][:move]}]}


def record_to_go_on_from(match: Match, hand: int | None, move: int | None) -> dict[str, Any]:
    """A number of moves alone counts in the first hand."""
    return record_at(match, 1 if hand is None and move is not None else hand, move)
