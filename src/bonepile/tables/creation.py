"""New tables: from a request, or from a table that is played again."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from bonepile.bots import DEFAULT_OPPONENT, bot_name
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError, RefusedError
from bonepile.game.deal import read_deal
from bonepile.game.fairness import new_secret
from bonepile.game.match import Match
from bonepile.game.options import rules_from
from bonepile.i18n import msg
from bonepile.tables import dealing, results, seating
from bonepile.tables.changes import changed
from bonepile.tables.table import HandNotes, Table
from bonepile.tables.table_state import HUMAN, Person, Seat
from bonepile.tables.tokens import new_table_id

LOCAL = "local"


def rules_and_seats(
    game: str, options: Mapping[str, Any], seats: Sequence[str] | None
) -> tuple[Rules, list[str]]:
    if seats is None:
        rules = rules_from(game, options)
        return rules, [HUMAN] + [DEFAULT_OPPONENT] * (rules.players - 1)
    kinds = [kind.strip().lower() for kind in seats]
    rules = rules_from(game, {"players": len(kinds), **options})
    if len(kinds) != rules.players:
        message = msg(
            "The rules are for {players} players, but the list of seats has {listed}.",
            players=rules.players,
            listed=len(kinds),
        )
        raise RefusedError(message, "bad-seats")
    if HUMAN not in kinds:
        raise RefusedError(msg('One of the seats must be "human": that one is yours.'), "bad-seats")
    return rules, kinds


def empty_table(rules: Rules, now: float, **settings: Any) -> Table:
    return Table(
        new_table_id(), rules.game, rules.options, new_secret(), now, rules=rules, **settings
    )


def seat_everybody(
    table: Table, host: Person, kinds: Sequence[str], names: Sequence[str | None]
) -> None:
    table.host = host.id
    table.seats = tuple(_seat(kind, host) for kind in kinds)
    table.set_seat(kinds.index(HUMAN), Seat(host.id))
    for at, seat in enumerate(table.seats):
        if seat.is_local:
            seating.rename(table, host, names[at], at)
    if table.is_rated:
        _check_rated(table, host)


def fix_deals(table: Table, deals: Sequence[dict[str, Any]], moves: Sequence[str] = ()) -> Table:
    """A practice table that starts at once, with these moves made."""

    def start(draft: Table) -> None:
        dealing.deal_next(draft)
        for number, move in enumerate(moves, 1):
            try:
                draft.apply(move, None)
            except BonepileError as error:
                message = msg("Move {number}: {cause}", number=number, cause=error)
                raise RefusedError(message, error.code) from None

    rules = table.rules
    if not table.is_solo or table.is_rated:
        message = msg("A table with fixed deals takes no other person, and is not rated.")
        raise RefusedError(message, "bad-seats")
    if rules.is_round_game and len(deals) > rules.rounds:
        raise RefusedError(msg("There are more deals than rounds."), "bad-deal")
    table.fixed_deals = tuple(
        read_deal(rules, number, deal).to_dict(rules) for number, deal in enumerate(deals)
    )
    table.is_practice = True
    return changed(table, start, table.updated)[0]


def rematch(old: Table) -> Table:
    if old.phase != "over":
        raise RefusedError(msg("A rematch can begin once this match is over."), "not-now")
    return _successor(old, old.seats, is_rated=old.is_rated)


def replay(old: Table) -> Table:
    """The last finished hand again, from the same scores, with everybody one seat further on."""
    record = results.record(old)
    if not old.is_solo or not record["hands"]:
        message = msg(
            "A deal can be played again only against the computer, once its hand is over."
        )
        raise RefusedError(message, "not-now")
    hands = [{"deal": hand["deal"], "moves": hand["moves"]} for hand in record["hands"]]
    hands[-1]["moves"] = []

    def start(draft: Table) -> None:
        dealing.note_starters(draft)
        draft.notes = tuple(HandNotes((None,) * len(hand["moves"])) for hand in hands)
        draft.go_to(Match.from_record(record | {"hands": hands, "stop": None}))

    *others, last = old.seats
    table = _successor(old, (last, *others), is_rated=False)
    table.fixed_deals, table.is_practice = tuple(hand["deal"] for hand in hands), True
    return changed(table, start, table.updated)[0]


def _seat(kind: str, host: Person) -> Seat:
    if kind == LOCAL:
        return Seat(host.id, is_local=True)
    return Seat() if kind == HUMAN else Seat(bot=bot_name(kind))


def _check_rated(table: Table, host: Person) -> None:
    if host.player is None:
        raise RefusedError(msg("A rated game needs a player's key."), "no-player")
    if table.clock is None:
        raise RefusedError(msg("A rated game needs a clock."))
    if table.rules != rules_from(table.game, {"players": table.rules.players}):
        raise RefusedError(msg("A rated game is played with no house rules."))
    if any(seat.is_local for seat in table.seats):
        raise RefusedError(msg("In a rated game one player holds one seat."), "bad-seats")
    if any(seat.bot and results.strength(seat.bot) < 0 for seat in table.seats):
        raise RefusedError(msg("Only the four levels of bot play rated games."), "bad-seats")


def _successor(old: Table, seats: Sequence[Seat], is_rated: bool) -> Table:
    """Everybody keeps their token, so each client has only to follow the new id."""
    people = {
        person.id: Person(
            person.id,
            person.name,
            person.token_hash,
            player=None if person.has_moved else person.player,
        )
        for person in old.people
        if not person.has_left
    }
    table = empty_table(
        old.rules,
        old.updated,
        people=tuple(people.values()),
        next_person=old.next_person,
        clock=old.clock,
        is_rated=is_rated,
        allows_spectators=old.allows_spectators,
        allows_hints=old.allows_hints,
    )
    table.seats = tuple(
        Seat(seat.person, name=seat.name, is_local=seat.is_local)
        if seat.person in people
        else Seat(bot=seat.bot if seat.person is None else None)
        for seat in seats
    )
    table.host = old.host if old.host in people else table.seated[0].id
    return table
