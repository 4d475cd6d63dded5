"""One seat at a server's table."""

from __future__ import annotations

import math
import secrets
from collections.abc import Iterator, Sequence
from typing import Any, Self

from bonepile.bots import Bot
from bonepile.client.connection import (
    Connection,
    StatusListener,
    log_status,
    not_bonepile,
    reading_an_answer,
)
from bonepile.client.link import TableLink, site_address
from bonepile.client.state import RemoteState, read_state
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError
from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.i18n import language

_SECONDS_TO_GET_A_SEAT = 30
# The table moved on while the request was on its way, and the socket brings the news.
_OVERTAKEN = ("stale", "not-your-turn", "wrong-hand", "not-now", "not-seated")


class RemoteSeat:
    """Get one from `join` or `create`, or come back to one with its `link` and `token`.

    A lost connection is tried again for as long as it takes, and `on_status` is told.
    """

    def __init__(self, link: str, token: str, on_status: StatusListener = log_status) -> None:
        parsed = TableLink.parse(link)
        self.link, self.token = str(parsed), token
        self._path = f"/api/tables/{parsed.table}"
        self._connection = Connection(parsed.site, on_status)
        self._version = 0

    @classmethod
    def join(
        cls,
        link: str,
        name: str | None = None,
        *,
        player_key: str | None = None,
        idempotency_key: str | None = None,
        on_status: StatusListener = log_status,
    ) -> Self:
        """Take the first open seat, or the seat that the link moves from another device."""
        parsed = TableLink.parse(link)
        body = {key: value for key, value in (("name", name), ("claim", parsed.claim)) if value}
        path = f"/api/tables/{parsed.table}/join"
        answer = _ask_for_seat(parsed.site, path, body, player_key, idempotency_key, on_status)
        return cls(link, answer["token"], on_status)

    @classmethod
    def create(
        cls,
        site: str,
        rules: Rules,
        others: Sequence[str],
        name: str | None = None,
        *,
        on_status: StatusListener = log_status,
    ) -> Self:
        """Open a table and take seat 0. Each of the `others` is a built-in bot, or `human`."""
        site = site_address(site)
        seats = ["human", *others]
        body = {"game": rules.game, "rules": rules.options, "seats": seats, "name": name}
        answer = _ask_for_seat(site, "/api/tables", body, None, None, on_status)
        return cls(f"{site}/t/{answer.get('id')}", answer["token"], on_status)

    def play(self, bot: Bot) -> RemoteState:
        """Let the bot play the seat until the match is over, and return the last state."""
        states = self.states()
        while (state := next(states)).phase != "over":
            if state.can_return:
                self.take_over()
            elif state.must_get_ready:
                self.ready(state)
            elif state.must_move and state.view:
                self.move(state, bot.choose(state.view))
        return state

    def states(self) -> Iterator[RemoteState]:
        """The state now and at every change, until `close`. It never goes back to an older one."""
        greeting = {"token": self.token, "language": language()}
        for sent in self._connection.messages(f"{self._path}/live", greeting):
            if (state := self._read(sent)).version == self._version:
                yield state

    def state(self) -> RemoteState:
        return self._read(self._insist(""))

    def move(self, state: RemoteState, move: Move | str) -> RemoteState:
        """Make a move in this state. If the table has moved on since, none is made."""
        return self._send("/moves", {"version": state.version, "move": str(move)})

    def ready(self, state: RemoteState, entropy: str | None = None) -> RemoteState:
        """Ask for the next deal, and add randomness to its shuffle."""
        body = {"hand": state.data.get("next_hand"), "entropy": entropy or secrets.token_hex(16)}
        return self._send("/ready", body)

    def take_over(self) -> RemoteState:
        """Take the seat back from its stand-in."""
        return self._send("/actions", {"action": "return"})

    def act(self, action: str, **fields: object) -> RemoteState:
        """One of the protocol's actions, such as `act("chat", text="Hello")`. It is sent once."""
        return self._read(self.request("/actions", {"action": action, **fields}))

    def record(self) -> Match:
        """The finished hands."""
        return Match.from_record(self._insist("/record"))

    def rematch(self) -> str:
        """The link of the next match's table, where the same token works."""
        with reading_an_answer():
            return f"{self._connection.site}/t/{self._insist('/rematch', {})['id']}"

    def request(self, route: str, body: object = None) -> dict[str, Any]:
        """Any other route of the table: a GET, or a POST if there is a body. It is sent once."""
        return self._connection.request(self._path + route, body, self.token)

    def close(self) -> None:
        """Disconnect. The seat is kept."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _insist(self, route: str, body: object = None) -> dict[str, Any]:
        """For requests that do no harm if they arrive twice."""
        return self._connection.request(self._path + route, body, self.token, patience=math.inf)

    def _send(self, route: str, body: object) -> RemoteState:
        try:
            return self._read(self._insist(route, body))
        except BonepileError as error:
            if error.code not in _OVERTAKEN:
                raise
        return self.state()

    def _read(self, sent: dict[str, Any]) -> RemoteState:
        state = read_state(sent)
        self._version = max(self._version, state.version)
        return state


def _ask_for_seat(
    site: str,
    path: str,
    body: object,
    player_key: str | None,
    idempotency_key: str | None,
    on_status: StatusListener,
) -> dict[str, Any]:
    connection = Connection(site, on_status)
    key = idempotency_key or secrets.token_hex(16)
    try:
        answer = connection.request(
            path, body, player_key, idempotency_key=key, patience=_SECONDS_TO_GET_A_SEAT
        )
    finally:
        connection.close()
    token = answer.get("token")
    if not (isinstance(token, str) and token.isascii() and token.isprintable() and token):
        raise not_bonepile()
    return answer
