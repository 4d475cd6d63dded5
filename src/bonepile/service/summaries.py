"""One person's tables and results, in brief."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, get_args

from bonepile.game.options import rules_from
from bonepile.present.words import house_rules
from bonepile.tables.access import Caller, find_person
from bonepile.tables.names import names_at
from bonepile.tables.table_state import Person, PersonResult, TableState, Verdict


def summary(table: TableState, person: Person) -> dict[str, Any]:
    result, running = table.result_of(person), table.countdown
    own = [at for at in table.seats_of(person) if not table.seats[at].bot]
    is_held_up = (
        table.phase in ("waiting", "between")
        and not (table.open_seats or table.is_solo)
        and any(not table.seats[at].is_ready for at in own)
    )
    seat = table.first_seat_of(person)
    return {
        "id": table.id,
        "game": table.game,
        "phase": table.phase,
        "seat": person.dealt_seat if seat is None else seat,
        "names": _names(table),
        "bots": [one.bot if one.person is None else None for one in table.seats],
        "sides": rules_from(table.game, table.options).sides,
        "scores": table.scores or [0] * len(table.seats),
        "winners": table.winners,
        "your_turn": table.turn in own,
        "awaited": table.turn in own or is_held_up,
        "due": running.ends_at if running and running.paused_at is None else None,
        "outcome": result and result.outcome,
        "ended_early": table.early_end is not None,
        "practice": table.is_practice,
        "rated": table.is_rated,
        "rating": rating_of(result),
        "rematch": table.rematch,
        "updated": int(table.updated),
    }


def listing(table: TableState, caller: Caller) -> dict[str, Any]:
    """What anybody may know of an open table."""
    return {
        "id": table.id,
        "game": table.game,
        "rules": table.options,
        "house_rules": house_rules(rules_from(table.game, table.options)),
        "clock": table.clock,
        "rated": table.is_rated,
        "names": _names(table),
        "is_mine": find_person(table, caller) in table.seated,
    }


def rating_of(result: PersonResult | None) -> dict[str, int | None] | None:
    if result is None or result.rating is None:
        return None
    return {"rating": result.rating, "change": result.rating_change}


def tallies(counts: Iterable[tuple[str, str | None, str | None, int]]) -> list[dict[str, Any]]:
    """Wins, losses and ties by game and level, from rows of game, level, outcome and count."""
    totals: defaultdict[tuple[str, str | None], Counter[str | None]] = defaultdict(Counter)
    for game, level, outcome, count in counts:
        totals[game, level][outcome] += count
    return [
        {"game": game, "level": level} | {outcome: tally[outcome] for outcome in get_args(Verdict)}
        for (game, level), tally in totals.items()
    ]


def _names(table: TableState) -> list[str | None]:
    names = names_at(table).seats
    return [None if at in table.open_seats else name for at, name in enumerate(names)]
