"""Style sheets, scripts and fonts, at addresses that browsers may keep until the files change."""

from __future__ import annotations

import hashlib
import mimetypes
import posixpath
import re
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).parents[1] / "static"
_IMPORT = re.compile(r'^(?:import|\}) (?:.* )?"(\.[^"]+)";$', re.MULTILINE)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _LastingFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


def mount_assets(app: FastAPI) -> None:
    # Windows takes these from its registry, which often has scripts as plain text.
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount(_prefix(), _LastingFiles(directory=_FOLDER))


def static(path: str) -> str:
    return f"{_prefix()}/{path}"


@cache
def imported_by(*scripts: str) -> list[str]:
    """Every module that these import, however indirectly, so that a page asks for all at once."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall((_FOLDER / script).read_text(encoding="utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative))
            if path not in found:
                found.append(path)
    return found[len(scripts) :]


@cache
def _prefix() -> str:
    digest = hashlib.sha256()
    for path in sorted(_FOLDER.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"
