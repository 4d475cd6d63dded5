"""Style sheets, scripts and fonts, at addresses that browsers may keep until the files change."""

from __future__ import annotations

import gzip
import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

_FOLDER = Path(__file__).parents[2] / "site" / "static"
_IMPORT = re.compile(r'^(?:import|\}) (?:.* )?"(\.[^"]+)";', re.MULTILINE)

# Not from `mimetypes`: Windows takes those from its registry, which often calls scripts plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


def mount_assets(app: FastAPI) -> None:
    app.add_route(static("{path:path}"), _serve, include_in_schema=False)
    app.add_route("/favicon.ico", _favicon, include_in_schema=False)


def static(path: str) -> str:
    return f"{_prefix()}/{path}"


@cache
def imported_by(*scripts: str) -> list[str]:
    """Every module that these import, however indirectly, so that a page asks for all at once."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall(_files()[script].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative))
            if path not in found:
                found.append(path)
    return found[len(scripts) :]


async def _serve(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in _files():
        raise HTTPException(404)
    body = _files()[path]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = _compressed(path), "gzip"
    return Response(body, 200, headers, _TYPES[posixpath.splitext(path)[1]])


async def _favicon(_: Request) -> Response:
    return RedirectResponse(static("icon.svg"))


@cache
def _files() -> dict[str, bytes]:
    """Read once, so that an upgrade under a running server cannot mix two releases in a page."""
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(_files()[path], mtime=0)


@cache
def _prefix() -> str:
    return f"/static/{hashlib.sha256(b''.join(_files().values())).hexdigest()[:10]}"
