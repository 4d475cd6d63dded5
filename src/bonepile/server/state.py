"""The state that one caller is sent. `answers.State` describes it."""

from __future__ import annotations

from typing import Any

from pydantic_core import to_json

from bonepile.game.fairness import commitment_to
from bonepile.server.presence import Presence, Wants
from bonepile.server.scene import Scene
from bonepile.server.sheet import Person, Sheet
from bonepile.server.table import Table

_NULL = b"null"


def render_state(
    table: Table,
    presence: Presence,
    person: Person | None,
    wants: Wants,
    scene: Scene,
    clock_remaining: float | None,
) -> bytes:
    """Built from a list of what may be told: nothing hidden is ever put in and taken out."""
    sheet = table.sheet
    names, seat, host = sheet.names, table.seat_shown_to(person), presence.host(sheet)
    remaining = None if clock_remaining is None else round(max(clock_remaining, 0), 1)
    plain = {
        "id": table.id,
        "version": sheet.version,
        "game": sheet.game,
        "rules": sheet.options,
        "phase": table.phase,
        "next_hand": table.next_hand,
        "commitment": commitment_to(sheet.secret),
        "fairness": _fairness(table),
        "seat": seat,
        "you": None if person is None else _you(table, person, host),
        "seats": _seats(sheet, names, presence),
        "host": sheet.first_seat_of(host),
        "spectators": _spectators(sheet, presence),
        "allows_spectators": sheet.allows_spectators,
        "allows_hints": sheet.allows_hints,
        "chat": sheet.chat,
        "clock": None if sheet.clock is None else {"seconds": sheet.clock, "remaining": remaining},
        "practice": sheet.practice,
        "ended_early": sheet.ended_early,
        "rematch": sheet.rematch,
    }
    view = layout = words = _NULL
    if table.match is not None:
        view = scene.view(table, seat)
        layout = scene.layout(table, seat, wants.layout) if wants.layout else _NULL
        words = scene.words(table, seat, names) if wants.words else _NULL
    return b'%b,"view":%b,"layout":%b,"words":%b}' % (to_json(plain)[:-1], view, layout, words)


def _fairness(table: Table) -> dict[str, Any] | None:
    hand = table.hand
    if hand is None or hand.scores_after is None or hand.deal.fairness is None:
        return None
    return hand.deal.fairness._asdict() | {"deal": hand.deal.to_dict(table.rules)}


def _you(table: Table, person: Person, host: Person) -> dict[str, Any]:
    return {
        "id": person.id,
        "name": table.sheet.name_of(person),
        "seats": table.sheet.seats_of(person),
        "is_host": person.id == host.id,
        "can_take_back": table.last_tile_of(person) is not None,
    }


def _seats(sheet: Sheet, names: list[str], presence: Presence) -> list[dict[str, Any]]:
    connected = presence.connected
    return [
        {
            "kind": seat.kind,
            "name": None if seat.kind == "open" else name,
            "bot": seat.bot,
            "person": seat.person,
            "ready": seat.is_ready,
            "connected": seat.bot is not None or seat.person in connected,
            "away": seat.person in presence.away,
        }
        for seat, name in zip(sheet.seats, names, strict=True)
    ]


def _spectators(sheet: Sheet, presence: Presence) -> list[dict[str, Any]]:
    connected = presence.connected
    return [
        {"id": person.id, "name": sheet.name_of(person), "connected": person.id in connected}
        for person in sheet.spectators
    ] + [{"id": stranger.id, "name": None, "connected": True} for stranger in presence.strangers]
