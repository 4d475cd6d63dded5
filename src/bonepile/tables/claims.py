"""Moving a seat to another device, by a link that works once."""

from __future__ import annotations

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.tables import access, seating
from bonepile.tables.access import Caller
from bonepile.tables.seating import Ticket
from bonepile.tables.table import Table
from bonepile.tables.table_state import Claim, TableState
from bonepile.tables.tokens import hashed, new_claim, plain


def offer(table: TableState, seat: int, seconds: float) -> str:
    """Make a claim on the seat, which replaces any earlier one."""
    claim = new_claim()
    made = Claim(hashed(plain(claim)), seat, _token_hash_at(table, seat), table.updated + seconds)
    table.claims = (*(other for other in table.claims if other.seat != seat), made)
    return claim


def redeem(
    table: Table, claim: str, name: str | None, key: str | None, player: str | None
) -> Ticket:
    """Give the seat a new token, which ends its old one."""
    found = next((one for one in table.claims if one.claim_hash == hashed(plain(claim))), None)
    seat = _seat_of(table, found) if found else None
    if seat is None:
        if earlier := seating.earlier_ticket(table, key):
            return earlier
        raise RefusedError(msg("That link has been used, or has run out."), "bad-claim")
    table.claims = tuple(other for other in table.claims if other is not found)
    holder = table.person(table.seats[seat].person)
    for other in access.people_of(table, player):
        if other is holder:
            continue
        if table.seats_of(other):
            raise RefusedError(msg("You already have a seat at this table."), "seat-in-use")
        seating.dismiss(table, other)
    if holder is None:
        person, token = seating.admit(table, name, key, player)
        seating.sit(table, person, seat)
        return Ticket(seat, token)
    token = seating.renew_token(table, holder, key)
    give_to_player(table, token, player)
    return Ticket(seat, token)


def give_to_player(table: TableState, token: str, player: str | None) -> None:
    """Make the token's seat this player's, unless that would move a rating or a result."""
    holder = access.find_person(table, Caller.holding(token))
    if holder is None or any(one is not holder for one in access.people_of(table, player)):
        return
    if table.is_rated or table.phase == "over":
        table.update_person(holder.id, has_moved=player != holder.player)
    else:
        table.update_person(holder.id, player=player)


def _seat_of(table: TableState, claim: Claim) -> int | None:
    """None if the claim has lapsed. It follows its person if the host has rearranged the seats."""
    if claim.expires <= table.updated:
        return None
    seats = [claim.seat, *(range(len(table.seats)) if claim.token_hash else ())]
    return next((at for at in seats if _token_hash_at(table, at) == claim.token_hash), None)


def _token_hash_at(table: TableState, seat: int) -> str | None:
    holder = table.person(table.seats[seat].person)
    return holder.token_hash if holder else None
