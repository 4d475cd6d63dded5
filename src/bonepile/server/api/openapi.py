"""/openapi.json, made from the routes when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

import bonepile
from bonepile.service import requests, responses
from bonepile.service.routing import Route

_DESCRIPTION = """\
Dominoes tables over JSON. Without a token the caller is a spectator.

The WebSocket `/api/tables/{id}/live` takes `{"token": ...}` as its first message (null for a
spectator), and then pushes the `CallerState` at every change. It takes moves too.
"""
_REFERENCE = "#/components/schemas/{model}"
_ERRORS = {
    "4XX": "The request was refused, and changed nothing.",
    "503": "The server cannot store a move or take more work.",
}
_TOKEN: dict[str, list[str]] = {"token": []}
_SECURITY = {"unused": [], "optional": [{}, _TOKEN], "needed": [_TOKEN]}


def describe(routes: Iterable[Route]) -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    models: list[type[BaseModel]] = [responses.Error]
    for route in routes:
        if route.answer is not None:
            paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, route.answer)
            models += filter(None, (route.answer, route.request))
    _, schemas = models_json_schema(
        [(one, "validation") for one in models], ref_template=_REFERENCE
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Bonepile", "version": bonepile.__version__, "description": _DESCRIPTION},
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, answer: type[BaseModel]) -> dict[str, Any]:
    answers: dict[str, Any] = {"200": {"description": "Done.", **_content(answer)}}
    for status, meaning in _ERRORS.items():
        answers[status] = {"description": meaning, **_content(responses.Error)}
    if route.may_be_minimal:
        answers["204"] = {"description": "Done, for a caller who sent Prefer: return=minimal."}
    operation: dict[str, Any] = {
        "operationId": route.handler.__name__,
        "description": route.handler.__doc__,
        "security": _SECURITY[route.token],
        "parameters": list(_parameters(route)),
        "responses": answers,
    }
    if route.request and route.method != "GET":
        # An empty body is read as {}.
        is_needed = any(field.is_required() for field in route.request.model_fields.values())
        operation["requestBody"] = {"required": is_needed, **_content(route.request)}
    return operation


def _parameters(route: Route) -> Iterator[dict[str, Any]]:
    text = {"schema": {"type": "string"}}
    for name in re.findall(r"\{(\w+)\}", route.path):
        yield {"name": name, "in": "path", "required": True, **text}
    queries = [route.request] if route.request and route.method == "GET" else []
    if route.answer is responses.CallerState:
        queries.append(requests.Wants)
    for query in queries:
        for name, schema in query.model_json_schema()["properties"].items():
            is_needed = query.model_fields[name].is_required()
            yield {"name": name, "in": "query", "required": is_needed, "schema": schema}
    if route.may_be_minimal:
        yield {"name": "Prefer", "in": "header", **text}
    if route.answer in (responses.Created, responses.Joined):
        about = "Random text. The same request with the same key gets the same seat."
        yield {"name": "Idempotency-Key", "in": "header", "description": about, **text}


def _content(model: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"content": {"application/json": {"schema": schema}}}
