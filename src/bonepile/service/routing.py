"""`Routes`: a list of handlers that a server, a browser's worker and /openapi.json can all read."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_type_hints

from bonepile.errors import RefusedError
from bonepile.i18n import msg
from bonepile.service.requests import Body, NewMove, Ready
from bonepile.service.responses import Answer
from bonepile.service.store import Store
from bonepile.tables.access import Caller

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
Token = Literal["unused", "optional", "needed"]


@dataclass(kw_only=True)
class Call:
    """One request, whatever carried it."""

    store: Store
    caller: Caller
    body: bytes | str = b""
    query: Mapping[str, str] = field(default_factory=dict)
    path: Mapping[str, str] = field(default_factory=dict)
    token: str | None = None
    """As it was sent, for the one answer that repeats it."""
    idempotency_key: str | None = None
    is_minimal: bool = False
    """The caller will be sent no answer, so none need be made."""
    name: str | None = None
    """The caller's usual name, for a request that gives none."""


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    answer: type[Answer] | None
    """None for a route that is private to the site's pages."""
    token: Token
    handler: Callable[..., Awaitable[Any]]
    request: type[Body] | None
    """The handler's second argument: the query of a GET, or else the body."""

    @property
    def may_be_minimal(self) -> bool:
        """Whether a caller who hears the answer on a socket can ask for none here."""
        return self.request in (NewMove, Ready)

    async def run(self, call: Call) -> Any:
        if self.request is None:
            return await self.handler(call)
        if self.method == "GET":
            return await self.handler(call, self.request.from_query(call.query))
        return await self.handler(call, self.request.read(call.body))


class Routes:
    def __init__(self) -> None:
        self._routes: list[Route] = []

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)

    def add(
        self, line: str, answer: type[Answer] | None, token: Token = "unused"
    ) -> Callable[[Handler], Handler]:
        """`line` is a method and a path, such as "GET /api/tables/{id}"."""

        def register(handler: Handler) -> Handler:
            method, path = line.split()
            request = get_type_hints(handler).get("request")
            self._routes.append(Route(method, path, answer, token, handler, request))
            return handler

        return register

    async def dispatch(self, method: str, path: str, call: Call) -> Any:
        """For a caller with no web framework. The answer is ready for `to_json`."""
        for route in self._routes:
            found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route.path), path)
            if found and route.method == method:
                call.path = found.groupdict()
                return await route.run(call)
        raise RefusedError(msg("There is nothing at this address."), "not-found")
