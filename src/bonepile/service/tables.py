"""The routes of a table. docs/protocol.md describes them."""

from __future__ import annotations

from typing import Any

from bonepile.errors import BonepileError, RefusedError
from bonepile.game.view import View
from bonepile.i18n import msg
from bonepile.service import actions, requests, responses
from bonepile.service.errors import body_of
from bonepile.service.routing import Call, Routes
from bonepile.service.state import state_of
from bonepile.service.store import Store
from bonepile.service.summaries import summary, tallies
from bonepile.tables import access, claims, creation, dealing, moves, results, seating
from bonepile.tables.access import Caller
from bonepile.tables.names import clean_name, names_at
from bonepile.tables.seating import Ticket
from bonepile.tables.table import Table
from bonepile.tables.table_state import HUMAN
from bonepile.tables.tokens import hashed, plain

ROUTES = Routes()


async def play(store: Store, table_id: str, caller: Caller, version: int, move: str) -> Table:
    """The one path of a person's move, from HTTP or from a socket."""

    def command(table: Table) -> None:
        moves.play(table, access.seated(table, caller), version, move)

    return (await store.change(table_id, command))[0]


async def get_ready(
    store: Store, table_id: str, caller: Caller, hand: int, entropy: str | None
) -> Table:
    def command(table: Table) -> None:
        person, away = access.seated(table, caller), store.attendance(table_id).away
        dealing.ask_for_hand(table, person, hand, entropy or "", away)

    return (await store.change(table_id, command))[0]


async def obey(store: Store, table_id: str, caller: Caller, order: requests.SocketMessage) -> None:
    """A socket's move or `ready`. Its answer is the next state that the socket is sent."""
    if order.move is not None and order.version is not None:
        await play(store, table_id, caller, order.version, order.move)
    elif order.move is None and order.hand is not None:
        await get_ready(store, table_id, caller, order.hand, order.entropy)
    else:
        raise RefusedError(msg("A move needs the version of the state that it answers."))


async def visit(call: Call) -> Table:
    """The table that the path names, if the caller may look at it."""
    table = await call.store.table(call.path["id"], call.caller)
    access.viewer(table, call.caller)
    return table


@ROUTES.add("POST /api/tables", responses.Created)
async def create_table(call: Call, request: requests.NewTable) -> dict[str, Any]:
    """Open a table, and take its first seat for a person."""
    store, key = call.store, call.idempotency_key
    table, ticket = _new_table(call, request)
    store.allow_new_table(table, call.caller)
    # Two callers who pick the same key for different tables must not meet.
    request_hash = key and hashed(repr((key, request.model_dump(exclude_defaults=True))))
    table_id = await store.add(table, request_hash)
    if table_id != table.id:
        earlier = seating.earlier_ticket(await store.table(table_id, call.caller), key)
        if earlier is None:
            raise RefusedError(msg("The seat that this request took has moved on."), "seat-in-use")
        ticket = earlier
    return {"id": table_id, **ticket._asdict()}


@ROUTES.add("POST /api/tables/{id}/join", responses.Joined, "optional")
async def join(call: Call, request: requests.Join) -> dict[str, Any]:
    """Take the first open seat, become a named spectator, or take over a seat with a claim."""
    store, caller, key = call.store, call.caller, call.idempotency_key
    name = clean_name(request.name, store.name_length) or call.name
    found = await store.table(call.path["id"], caller)
    if access.find_person(found, caller) not in found.seated:
        await _check_not_blocked(call, found)

    def command(table: Table) -> Ticket:
        if request.claim is not None:
            return claims.redeem(table, request.claim, name, key, caller.player)
        return _join(call, table, name, request.watch)

    moved, ticket = await store.change(found.id, command)
    while request.claim is not None and moved.rematch:
        moved, _ = await store.change(
            moved.rematch, lambda table: claims.give_to_player(table, ticket.token, caller.player)
        )
    await store.table(found.id, Caller.holding(ticket.token, caller.player, caller.address))
    return ticket._asdict()


@ROUTES.add("GET /api/tables/{id}", responses.CallerState, "optional")
async def get_state(call: Call, request: requests.Moment) -> dict[str, Any]:
    """All that the caller may know."""
    return _state(call, _wants(call), await visit(call), request.at)


@ROUTES.add("POST /api/tables/{id}/moves", responses.CallerState, "needed")
async def make_move(call: Call, request: requests.NewMove) -> dict[str, Any]:
    """Answers once the move is stored; 409 if `version` is stale."""
    wants, table = _wants(call), await visit(call)
    table = await play(call.store, table.id, call.caller, request.version, request.move)
    return _state(call, wants, table)


@ROUTES.add("POST /api/tables/{id}/ready", responses.CallerState, "needed")
async def ask_for_hand(call: Call, request: requests.Ready) -> dict[str, Any]:
    """The hand is dealt when every seat is taken and every person has asked for it."""
    wants, table = _wants(call), await visit(call)
    table = await get_ready(call.store, table.id, call.caller, request.hand, request.entropy)
    return _state(call, wants, table)


@ROUTES.add("GET /api/tables/{id}/check", responses.Checked, "needed")
async def check_move(call: Call, request: requests.MoveToCheck) -> dict[str, Any]:
    """A move in full, or why it cannot be made. Nothing is played."""
    table = await visit(call)
    person = access.seated(table, call.caller)
    try:
        return {"move": str(moves.legal_move(table, person, request.move)), "refusal": None}
    except BonepileError as error:
        return {"move": None, "refusal": body_of(error)}


@ROUTES.add("POST /api/tables/{id}/actions", responses.CallerState, "needed")
async def act(call: Call, request: requests.Action) -> dict[str, Any]:
    """Chat, resign, leave, take back a move, or do one of the host's jobs."""
    wants, found = _wants(call), await visit(call)
    if isinstance(request.root, requests.Chat | requests.Rename):
        await _check_not_blocked(call, found)
    table, _ = await call.store.change(
        found.id, lambda table: actions.act(call.store, table, call.caller, request.root)
    )
    return _state(call, wants, table)


@ROUTES.add("POST /api/tables/{id}/rematch", responses.NextTable, "needed")
async def rematch(call: Call, request: requests.Rematch) -> dict[str, Any]:
    """The one table that follows this one. The same token works there."""

    field = "replay" if request.same_deals else "rematch"
    table, played_out = await visit(call), None
    # Asking twice opens one table, but never one that has been played to its end.
    while (known := getattr(table, field)) and not played_out:
        following = await call.store.table(known, call.caller)
        if following.phase != "over":
            break
        if request.same_deals:
            played_out = known
        else:
            table = following
    if table.rematch is None:
        await _check_not_blocked(call, table)

    def command(draft: Table) -> str:
        if access.seated(draft, call.caller).has_left:
            raise RefusedError(msg("You have left this table."), "not-seated")
        if getattr(draft, field) in (None, played_out):
            draft.successor = (creation.replay if request.same_deals else creation.rematch)(draft)
            call.store.allow_new_table(draft.successor, call.caller)
            setattr(draft, field, draft.successor.id)
        return str(getattr(draft, field))

    _, table_id = await call.store.change(table.id, command)
    following = await call.store.table(table_id, call.caller)
    return {"id": table_id, "seat": following.first_seat_of(access.signed(following, call.caller))}


@ROUTES.add("GET /api/tables/{id}/record", responses.Record, "optional")
async def get_record(call: Call) -> dict[str, Any]:
    """The finished hands only."""
    return results.record(await visit(call))


@ROUTES.add("POST /api/summaries", responses.Summaries)
async def get_summaries(call: Call, request: requests.Holdings) -> dict[str, Any]:
    """The tables that these tokens open, newest first, and the results by game and level."""
    tokens = {held.token for held in request.tables}
    holders = {token: await call.store.caller_with(token) for token in tokens}
    callers = {plain(held.id): holders[held.token] for held in request.tables}
    states = sorted(await call.store.states(list(callers)), key=lambda table: -table.updated)
    own = [
        (table, one) for table in states if (one := access.find_person(table, callers[table.id]))
    ]
    return {
        "tables": [summary(table, person) for table, person in own],
        "results": tallies(
            (table.game, result.level, result.outcome, 1)
            for table, person in own
            if (result := table.result_of(person)) and result.counted
        ),
    }


async def ask_coach(
    call: Call, request: requests.Question
) -> tuple[View, list[str], list[str | None]]:
    """The view, names and bots for `service.coach` to work on, once the table has been told."""
    table, view = await call.store.change(
        (await visit(call)).id,
        lambda table: moves.ask_coach(table, access.seated(table, call.caller), request.ask),
    )
    return view, names_at(table).seats, [seat.bot for seat in table.seats]


def _new_table(call: Call, request: requests.NewTable) -> tuple[Table, Ticket]:
    rules, kinds = creation.rules_and_seats(request.game, request.rules or {}, request.seats)
    given = request.names or [None] * len(kinds)
    if len(given) != len(kinds):
        raise RefusedError(msg("The list of names must have one entry for each seat."))
    *names, name = (clean_name(one, call.store.name_length) for one in (*given, request.name))
    seat = kinds.index(HUMAN)
    table = creation.empty_table(
        rules, call.store.now(), clock=request.clock, is_listed=request.open, is_rated=request.rated
    )
    host, token = seating.admit(
        table, name or names[seat] or call.name, call.idempotency_key, call.caller.player
    )
    creation.seat_everybody(table, host, kinds, names)
    if request.deals:
        table = creation.fix_deals(table, request.deals, request.moves or ())
    elif request.moves:
        raise RefusedError(msg("Moves can be given only with the deal that they were made on."))
    return table, Ticket(seat, token)


def _join(call: Call, table: Table, name: str | None, only_watch: bool) -> Ticket:
    caller, token = call.caller, call.token
    if earlier := seating.earlier_ticket(table, call.idempotency_key):
        caller, token = Caller.holding(earlier.token), earlier.token
    person = (access.signed if caller.token_hash else access.find_person)(table, caller)
    if person is None:
        # An address may be a whole household's, so it keeps nobody from a seat.
        access.check_not_removed(table, Caller(player=caller.player))
    if only_watch and (person is None or person.has_left):
        access.check_may_watch(table, caller)
        call.store.allow_spectator(table)
    if person is None:
        person, token = seating.admit(table, name, call.idempotency_key, caller.player)
    elif token is None:
        token = seating.renew_token(table, person, call.idempotency_key)
    if table.seats_of(person):
        return Ticket(table.first_seat_of(person), token)
    if only_watch:
        table.update_person(person.id, has_left=False)
    else:
        seating.sit(table, person)
    return Ticket(table.first_seat_of(person), token)


async def _check_not_blocked(call: Call, table: Table) -> None:
    person = access.find_person(table, call.caller)
    if await call.store.is_blocked(table, (person and person.player) or call.caller.player):
        raise RefusedError(msg("Somebody at this table has blocked you."), "blocked")


def _wants(call: Call) -> requests.Wants:
    """Read before anything changes, so that a bad query changes nothing."""
    return requests.Wants.from_query(call.query)


def _state(
    call: Call, wants: requests.Wants, table: Table, at: int | None = None
) -> dict[str, Any]:
    if call.is_minimal:
        return {}
    person, store = access.find_person(table, call.caller), call.store
    attendance, snapshots = store.attendance(table.id), store.snapshots(table.id)
    return state_of(table, person, wants, attendance, snapshots, store.now(), at)
