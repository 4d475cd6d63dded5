"""The HTTP routes. docs/protocol.md describes them."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Request, Response
from pydantic_core import to_json

import bonepile
from bonepile.errors import BonepileError
from bonepile.server import actions, answers, bodies, express
from bonepile.server.addresses import advice_on, qr_code, shared_url
from bonepile.server.context import address_of, enter, lobby_of, token_of
from bonepile.server.live import live
from bonepile.server.presence import Wants
from bonepile.server.refusal import body_of
from bonepile.server.room import Room
from bonepile.server.summaries import summarise
from bonepile.server.tokens import spoken

TOKEN_SCHEME = "token"
_TABLE = "/api/tables/{id}"

Layout = Annotated[bodies.Arrangement | None, Query(description="Add where the tiles lie.")]
Words = Annotated[bool, Query(description="Add the game in sentences.")]
Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=200,
        description="Random text. The same request with the same key gets the same seat.",
    ),
]

router = APIRouter()
router.add_websocket_route(f"{_TABLE}/live", live)


def _gives(answer: type[answers.Answer], token: str = "unused", **more: Any) -> dict[str, Any]:
    """A route's description. Answers go out as ready JSON, which the tests hold to the model."""
    needed: list[dict[str, list[str]]] = [{TOKEN_SCHEME: []}]
    security = {"unused": [], "optional": [{}, *needed], "needed": needed}[token]
    return {
        "response_model": None,
        "openapi_extra": {"security": security, "x-answer": answer.__name__, **more},
    }


def _json(content: object) -> Response:
    body = content if isinstance(content, bytes) else to_json(content)
    return Response(body, media_type="application/json")


def _page_of(request: Request, room: Room) -> str:
    used = f"{request.url.scheme}://{request.url.netloc}"
    return f"{shared_url(lobby_of(request).settings, used)}/t/{room.table.id}"


@router.get("/healthz", **_gives(answers.Health))
async def health(request: Request) -> Response:
    """200 when the server can serve, and 503 while it cannot store moves."""
    await lobby_of(request).store.check()
    return _json({"status": "ok", "app": "bonepile", "version": bonepile.__version__})


@router.post("/api/tables", **_gives(answers.Created))
async def create_table(request: Request, order: bodies.NewTable, key: Key = None) -> Response:
    """Open a table, and take its first seat for a person."""
    table_id, ticket = await lobby_of(request).create(order, key or None, address_of(request))
    return _json({"id": table_id, **ticket._asdict()})


@router.post(f"{_TABLE}/join", **_gives(answers.Joined, "optional"))
async def join(request: Request, id: str, order: bodies.Join, key: Key = None) -> Response:
    """Take the first open seat, become a named spectator, or take over a seat with a claim."""
    lobby = lobby_of(request)
    room = await lobby.find(id, address_of(request))
    ticket = await actions.join(lobby, room, order, token_of(request), key or None)
    room.caller(ticket.token)
    return _json(ticket._asdict())


@router.get(_TABLE, **_gives(answers.State, "optional"))
async def get_state(
    request: Request,
    id: str,
    layout: Layout = None,
    words: Words = False,
    at: Annotated[int | None, Query(ge=0, description="Stop after so many moves.")] = None,
) -> Response:
    """All that the caller may know."""
    room, token = await enter(request, id)
    return _json(room.state_for(token, Wants(layout, words), at))


@router.post(f"{_TABLE}/moves", **_gives(answers.State, "needed", **express.DESCRIPTION))
async def make_move(
    request: Request, id: str, order: bodies.NewMove, layout: Layout = None, words: Words = False
) -> Response:
    """Answers once the move is stored; 409 if `version` is stale."""
    room, token = await enter(request, id)
    await room.play(token, order)
    return _json(room.state_for(token, Wants(layout, words)))


@router.post(f"{_TABLE}/ready", **_gives(answers.State, "needed"))
async def ask_for_hand(
    request: Request, id: str, order: bodies.Ready, layout: Layout = None, words: Words = False
) -> Response:
    """The hand is dealt when every seat is taken and every person has asked for it."""
    room, token = await enter(request, id)
    async with room.change() as draft:
        draft.table.ask_for_hand(draft.table.sheet.player(token), order.hand, order.entropy or "")
    return _json(room.state_for(token, Wants(layout, words)))


@router.get(f"{_TABLE}/check", **_gives(answers.Checked, "needed"))
async def check_move(
    request: Request, id: str, move: Annotated[str, Query(max_length=200)]
) -> Response:
    """A move in full, or why it cannot be made. Nothing is played."""
    room, token = await enter(request, id)
    person = room.table.sheet.player(token)
    try:
        return _json({"move": str(room.table.legal_move(person, move)), "refusal": None})
    except BonepileError as error:
        return _json({"move": None, "refusal": body_of(error)})


@router.post(f"{_TABLE}/actions", **_gives(answers.State, "needed"))
async def act(
    request: Request,
    id: str,
    action: Annotated[bodies.Action, Body(discriminator="action")],
    layout: Layout = None,
    words: Words = False,
) -> Response:
    """Chat, rename, take back a move, or do one of the host's jobs."""
    room, token = await enter(request, id)
    await actions.act(lobby_of(request), room, token, action)
    return _json(room.state_for(token, Wants(layout, words)))


@router.post(f"{_TABLE}/rematch", **_gives(answers.NextTable, "needed"))
async def rematch(request: Request, id: str, order: bodies.Rematch) -> Response:
    """The one table that follows this one. The same token works there."""
    room, token = await enter(request, id)
    following = await lobby_of(request).rematch(room, token, order.same_deals, address_of(request))
    sheet = following.table.sheet
    return _json({"id": following.table.id, "seat": sheet.first_seat_of(sheet.signed(token))})


@router.post(f"{_TABLE}/transfer", **_gives(answers.Transfer, "needed"))
async def transfer_seat(request: Request, id: str) -> Response:
    """A claim that moves the caller's seat to whoever joins with it."""
    room, token = await enter(request, id)
    claim = await actions.transfer(room, token)
    url = f"{_page_of(request, room)}#claim={claim}"
    return _json({"claim": claim, "url": url, "qr": await asyncio.to_thread(qr_code, url)})


@router.get(f"{_TABLE}/invitation", **_gives(answers.Invitation, "optional"))
async def get_invitation(request: Request, id: str) -> Response:
    """The link, short code and QR code that bring others to this table."""
    room, _ = await enter(request, id)
    url = _page_of(request, room)
    qr = await asyncio.to_thread(qr_code, url)
    return _json({"url": url, "code": spoken(room.table.id), "qr": qr, "advice": advice_on(url)})


@router.get(f"{_TABLE}/record", **_gives(answers.Record, "optional"))
async def get_record(request: Request, id: str) -> Response:
    """The finished hands only."""
    room, _ = await enter(request, id)
    return _json(room.table.record())


@router.post("/api/summaries", **_gives(answers.Summaries))
async def get_summaries(request: Request, held: bodies.Holdings) -> Response:
    """The tables that these tokens open, newest first, and the results by game and level."""
    return _json(await lobby_of(request).store.read(summarise, held.tables))
