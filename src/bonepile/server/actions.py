"""Everything that people do at a table besides moving."""

from __future__ import annotations

from typing import assert_never

from bonepile.server import bodies, database, seating
from bonepile.server.lobby import Lobby
from bonepile.server.refusal import RefusedError
from bonepile.server.room import Room
from bonepile.server.seating import Ticket
from bonepile.server.sheet import Person
from bonepile.server.table import Table
from bonepile.server.text import one_line
from bonepile.server.tokens import new_claim

TRANSFER_SECONDS = 15 * 60


async def join(
    lobby: Lobby, room: Room, order: bodies.Join, token: str | None, key: str | None
) -> Ticket:
    name = one_line(order.name, lobby.settings.limits.name_length, "A name")
    async with room.change() as draft:
        table, sheet = draft.table, draft.table.sheet
        earlier = seating.earlier_ticket(sheet, key)
        if order.claim is not None:
            seat = await lobby.store.read(database.claimed_seat, table, order.claim)
            if seat is not None:
                draft.also.append(database.spending_claim(table, order.claim))
                return Ticket(seat, seating.take_over(table, seat, name, key))
            if earlier is None:
                raise RefusedError("That link has been used, or has run out.", "bad-claim")
        token = earlier.token if earlier else token
        if token is not None:
            person = sheet.signed(token)
        else:
            if order.watch:
                sheet.caller(None)
                room.check_room_for_spectator()
            person, token = seating.admit(sheet, name, key)
        if not order.watch and not sheet.seats_of(person):
            seating.sit(table, person)
        return Ticket(sheet.first_seat_of(person), token)


async def transfer(room: Room, token: str | None) -> str:
    claim = new_claim()
    async with room.change() as draft:
        sheet = draft.table.sheet
        seat = sheet.first_seat_of(sheet.player(token))
        assert seat is not None
        draft.also.append(database.offering_claim(draft.table, seat, claim, TRANSFER_SECONDS))
    return claim


async def act(lobby: Lobby, room: Room, token: str | None, action: bodies.Action) -> None:
    limits = lobby.settings.limits
    async with room.change() as draft:
        table, sheet = draft.table, draft.table.sheet
        person = sheet.signed(token)
        match action:
            case bodies.Chat():
                text = one_line(action.text, limits.chat_length, "A chat line")
                if text is None:
                    raise RefusedError("There is nothing in that chat line.")
                lobby.chats.spend((table.id, person.id))
                sheet.say(text, person)
            case bodies.Rename():
                name = one_line(action.name, limits.name_length, "A name")
                lobby.chats.spend((table.id, person.id))
                seating.rename(table, person, name, action.seat)
            case bodies.TakeBack():
                table.take_back(sheet.player(token), action.version)
            case _:
                if person != (host := room.presence.host(sheet)):
                    message = f"Only the host, {sheet.name_of(host)}, can do that."
                    raise RefusedError(message, "not-host")
                _act_as_host(room, table, person, action)


def _act_as_host(room: Room, table: Table, host: Person, action: bodies.HostAction) -> None:
    match action:
        case bodies.Arrange():
            seating.arrange(table, action.order)
        case bodies.GiveSeat():
            seating.hand_over(table, host, action.seat, action.to, room.presence.away)
        case bodies.Fill():
            seating.fill(table, action.bot)
        case bodies.Remove():
            _remove(room, table, action.spectator)
        case bodies.AllowSpectators():
            table.sheet.allows_spectators = action.allow
        case bodies.AllowHints():
            if table.sheet.allows_hints != action.allow:
                table.sheet.allows_hints = action.allow
                table.sheet.say(
                    f"Hints are now {'allowed' if action.allow else 'off'} for everybody."
                )
        case bodies.SetClock():
            table.sheet.clock = action.seconds
        case bodies.End():
            table.end_early()
        case _:
            assert_never(action)


def _remove(room: Room, table: Table, spectator: int) -> None:
    for stranger in room.presence.strangers:
        if stranger.id == spectator:
            room.detach(stranger, RefusedError("The host has removed you.", "removed"))
            return
    table.sheet.forget(seating.spectator(table.sheet, spectator))
