"""New tables: from a request, or from a table that is played again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bonepile.bots import DEFAULT_OPPONENT, bot_name
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError
from bonepile.game.deal import read_deal
from bonepile.game.fairness import new_secret
from bonepile.game.options import rules_from
from bonepile.server.bodies import NewTable
from bonepile.server.refusal import RefusedError
from bonepile.server.seating import HUMAN, LOCAL, Ticket, admit
from bonepile.server.sheet import Seat, Sheet
from bonepile.server.table import Table
from bonepile.server.text import one_line


def found(
    table_id: str, order: NewTable, key: str | None, name_length: int
) -> tuple[Table, Ticket]:
    rules, kinds = _rules_and_seats(order)
    names = order.names or [None] * len(kinds)
    if len(names) != len(kinds):
        raise RefusedError(f"names must have one entry for each of the {len(kinds)} seats.")
    names = [one_line(name, name_length, "A name") for name in names]
    own_seat = kinds.index(HUMAN)
    sheet = Sheet(rules.game, rules.options, (), new_secret(), clock=order.clock)
    founder, token = admit(
        sheet, one_line(order.name, name_length, "A name") or names[own_seat], key
    )
    sheet.seats = tuple(
        _seat(kind, name, founder.id) for kind, name in zip(kinds, names, strict=True)
    )
    sheet.set_seat(own_seat, Seat(founder.id))
    table = Table(table_id, rules, sheet)
    if order.deals:
        _fix_deals(table, order.deals)
    elif order.moves:
        raise RefusedError("moves needs deals, which says what tiles they were made with.")
    for number, move in enumerate(order.moves or (), 1):
        try:
            table.apply(move)
        except BonepileError as error:
            raise RefusedError(f"Move {number}: {error}", error.code) from None
    return table, Ticket(own_seat, token)


def rematch(table_id: str, old: Table) -> Table:
    if old.phase != "over":
        raise RefusedError("A rematch can begin once this match is over.", "not-now")
    return _successor(table_id, old, old.sheet.seats)


def replay(table_id: str, old: Table) -> Table:
    """The finished hands again, with everybody one seat further on."""
    deals = [hand["deal"] for hand in old.record()["hands"]]
    if not old.sheet.is_solo or not deals:
        raise RefusedError(
            "A deal can be played again only against the computer, once its hand is over.",
            "not-now",
        )
    *others, last = old.sheet.seats
    table = _successor(table_id, old, (last, *others))
    _fix_deals(table, deals)
    return table


def _rules_and_seats(order: NewTable) -> tuple[Rules, list[str]]:
    options = order.rules or {}
    if order.seats is None:
        rules = rules_from(order.game, options)
        return rules, [HUMAN] + [DEFAULT_OPPONENT] * (rules.players - 1)
    kinds = [kind.strip().lower() for kind in order.seats]
    rules = rules_from(order.game, {"players": len(kinds), **options})
    if len(kinds) != rules.players:
        raise RefusedError(
            f"The rules are for {rules.players} players, but seats lists {len(kinds)}.", "bad-seats"
        )
    if HUMAN not in kinds:
        raise RefusedError('One of the seats must be "human": that one is yours.', "bad-seats")
    return rules, kinds


def _seat(kind: str, name: str | None, founder: int) -> Seat:
    if kind == LOCAL:
        return Seat(founder, name=name, is_local=True)
    return Seat() if kind == HUMAN else Seat(bot=bot_name(kind))


def _fix_deals(table: Table, deals: Sequence[dict[str, Any]]) -> None:
    rules, sheet = table.rules, table.sheet
    if not sheet.is_solo:
        raise RefusedError("A table with fixed deals takes no other person.", "bad-seats")
    if rules.is_round_game and len(deals) > rules.rounds:
        raise RefusedError(f"There are more deals than the {rules.rounds} rounds.", "bad-deal")
    sheet.fixed_deals = tuple(
        read_deal(rules, number, deal).to_dict(rules) for number, deal in enumerate(deals)
    )
    sheet.practice = True
    table.deal()


def _successor(table_id: str, old: Table, seats: tuple[Seat, ...]) -> Table:
    """Everybody keeps their token, so each client has only to follow the new id."""
    sheet = Sheet(
        old.sheet.game,
        old.sheet.options,
        seats,
        new_secret(),
        people=tuple(replace(person, key_hash=None, salt="") for person in old.sheet.people),
        next_person=old.sheet.next_person,
        clock=old.sheet.clock,
        allows_spectators=old.sheet.allows_spectators,
        allows_hints=old.sheet.allows_hints,
    )
    sheet.clear_readiness()
    return Table(table_id, old.rules, sheet)
