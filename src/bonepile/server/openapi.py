"""/openapi.json, made when it is first asked for so that the server starts sooner."""

from __future__ import annotations

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic.json_schema import models_json_schema

from bonepile.server import answers
from bonepile.server.routes import TOKEN_SCHEME

_DESCRIPTION = """\
Dominoes tables over JSON. Without a token the caller is a spectator.

The WebSocket `/api/tables/{id}/live` takes `{"token": ...}` as its first message (null for a
spectator), and then pushes the caller's `State` at every change.
"""
_REFERENCE = "#/components/schemas/{model}"
_ERRORS = {
    "4XX": "The request was refused, and changed nothing.",
    "503": "The server cannot store a move or take more work.",
}


def describe(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(
        title=app.title, version=app.version, description=_DESCRIPTION, routes=app.routes
    )
    models = [answers.Error]
    for path in document["paths"].values():
        for operation in path.values():
            name = operation.pop("x-answer")
            models.append(getattr(answers, name))
            operation["responses"].pop("422", None)
            operation["responses"] |= {"200": _response("Done.", name)} | {
                status: _response(meaning, "Error") for status, meaning in _ERRORS.items()
            }
            if "requestBody" in operation:
                _mark_optional(operation["requestBody"], document["components"]["schemas"])
    _, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REFERENCE
    )
    components = document["components"]
    # FastAPI lists its own form of validation error, which this server never sends.
    for unused in ("HTTPValidationError", "ValidationError"):
        components["schemas"].pop(unused, None)
    components["schemas"] |= schemas["$defs"]
    components["securitySchemes"] = {TOKEN_SCHEME: {"type": "http", "scheme": "bearer"}}
    return document


def _response(meaning: str, model: str) -> dict[str, Any]:
    schema = {"$ref": _REFERENCE.format(model=model)}
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _mark_optional(body: dict[str, Any], schemas: dict[str, Any]) -> None:
    """An empty body is read as {}, so one with no required field may be left out."""
    name = body["content"]["application/json"]["schema"].get("$ref", "").rpartition("/")[2]
    if name and "required" not in schemas[name]:
        body["required"] = False
