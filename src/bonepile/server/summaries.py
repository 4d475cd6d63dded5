"""One person's tables and results, from the tokens that their browser has kept."""

from __future__ import annotations

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from bonepile.bots import OPPONENTS
from bonepile.server import database
from bonepile.server.answers import Outcome
from bonepile.server.bodies import Held
from bonepile.server.sheet import Person, Sheet
from bonepile.server.tokens import plain

_OUTCOMES: tuple[Outcome, ...] = ("won", "lost", "tied")


def summarise(connection: sqlite3.Connection, held: Sequence[Held]) -> dict[str, Any]:
    tables = []
    tallies: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for table_id, updated, sheet, person in _held_sheets(connection, held):
        seats = sheet.seats_of(person)
        outcome = _outcome(sheet, seats)
        tables.append(
            _summary(sheet, person) | {"id": table_id, "outcome": outcome, "updated": updated}
        )
        if outcome and not sheet.practice and not sheet.ended_early:
            tallies[sheet.game, _level(sheet, seats[0])][outcome] += 1
    results = [
        {"game": game, "level": level} | {outcome: tally[outcome] for outcome in _OUTCOMES}
        for (game, level), tally in tallies.items()
    ]
    return {"tables": tables, "results": results}


def _held_sheets(
    connection: sqlite3.Connection, held: Sequence[Held]
) -> Iterator[tuple[str, int, Sheet, Person]]:
    tokens = {plain(entry.id): entry.token for entry in held}
    for table_id, updated, text in database.read_sheets(connection, list(tokens)):
        try:
            sheet = database.read_sheet(text)
        except ValueError:
            continue  # One damaged table must not hide the others.
        if person := sheet.holder_of(tokens[table_id]):
            yield table_id, updated, sheet, person


def _summary(sheet: Sheet, person: Person) -> dict[str, Any]:
    standing = sheet.standing
    return {
        "game": sheet.game,
        "phase": standing.phase,
        "seat": sheet.first_seat_of(person),
        "names": [None if at in sheet.open_seats else name for at, name in enumerate(sheet.names)],
        "bots": [seat.bot for seat in sheet.seats],
        "scores": standing.scores or [0] * len(sheet.seats),
        "winners": standing.winners,
        "your_turn": standing.turn in sheet.seats_of(person),
        "practice": sheet.practice,
        "rematch": sheet.rematch,
    }


def _side(sheet: Sheet, seat: int) -> set[int]:
    return {seat, (seat + 2) % 4} if sheet.options.get("teams") else {seat}


def _outcome(sheet: Sheet, seats: list[int]) -> Outcome | None:
    standing = sheet.standing
    if standing.phase != "over" or not standing.scores or len(seats) != 1:
        return None
    winners = set(standing.winners)
    if winners == _side(sheet, seats[0]):
        return "won"
    return "tied" if seats[0] in winners or not winners else "lost"


def _level(sheet: Sheet, seat: int) -> str | None:
    bots = [other.bot or "" for at, other in enumerate(sheet.seats) if at not in _side(sheet, seat)]
    if not all(bots):
        return None
    return max(bots, key=lambda bot: OPPONENTS.index(bot) if bot in OPPONENTS else -1)
