"""`/metrics`, for an owner who has set a token for it."""

from __future__ import annotations

import hmac

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from bonepile.errors import RefusedError
from bonepile.server.api.calls import address_of
from bonepile.server.api.live import Connections
from bonepile.server.rooms.registry import Registry
from bonepile.tables.tokens import hashed


def add_metrics(app: FastAPI, registry: Registry, connections: Connections) -> None:
    metrics, bots = registry.metrics, registry.workers.pools["bots"]
    metrics.watch("tables", "Tables in this server's memory.", lambda: len(registry.rooms))
    metrics.watch("sockets", "Open WebSockets.", lambda: connections.total)
    metrics.watch("bot_queue", "Bots that are waiting for a worker.", lambda: bots.waiting)
    wanted = hashed(f"Bearer {registry.settings.metrics_token}")

    async def show(request: Request) -> Response:
        if not hmac.compare_digest(hashed(request.headers.get("authorization", "")), wanted):
            registry.misses.spend(address_of(request))
            raise RefusedError("Send BONEPILE_METRICS_TOKEN as Authorization: Bearer.", "bad-token")
        return Response(
            metrics.page(), 200, {"Cache-Control": "no-store"}, CONTENT_TYPE_PLAIN_0_0_4
        )

    # A request from this computer proves nothing, since a proxy's or a tunnel's looks the same.
    if registry.settings.metrics_token:
        app.add_route("/metrics", show)
