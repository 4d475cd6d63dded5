"""The routes of the pages and of their files."""

import json
import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.staticfiles import StaticFiles

from bonepile.errors import RefusedError, RulesError
from bonepile.game.options import game_name
from bonepile.i18n import choose_language, language, languages, msg, speaking
from bonepile.present.words import GAME_CARDS
from bonepile.server.api.calls import call_from
from bonepile.server.middleware import error_response
from bonepile.server.storage import players
from bonepile.service.errors import status_of
from bonepile.site import assets
from bonepile.site.addresses import Addresses
from bonepile.site.gallery import game_picture
from bonepile.site.new_game import rulebook, setup_form
from bonepile.site.pages import all_pages, play
from bonepile.site.rendering import Page, render
from bonepile.tables.table import Table

_YEAR = 365 * 86_400
_FOR_EVER = f"public, max-age={_YEAR}, immutable"
# Windows takes these from its registry, which often calls scripts plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class LastingFiles(StaticFiles):
    """Their address changes when they do, so a browser never needs to ask again."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = _FOR_EVER
        return response


def add_pages(app: FastAPI) -> None:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount(assets.static_root(), LastingFiles(directory=assets.FOLDER))
    routes: dict[str, Callable[[Request], Any]] = {
        "/t/{code}": partial(_in_readers_language, _table),
        "/join": partial(_in_readers_language, _join),
        "/static/messages/{language}/{name}": _messages,
        "/new/form": partial(_about_rules, setup_form),
        "/new/rules": partial(_about_rules, rulebook),
        "/pictures/{game}.svg": _picture,
        "/favicon.ico": _favicon,
        "/manifest.webmanifest": _manifest,
        **{
            path: partial(_in_readers_language, partial(_listed_page, page))
            for path, page in (all_pages() | play.pages_with_a_server()).items()
        },
        "/learn/{name}": _guide_by_another_name,
    }
    for path, answer in routes.items():
        app.add_route(path, answer, include_in_schema=False)
    app.add_exception_handler(404, _not_found)


def _addresses(request: Request) -> Addresses:
    return Addresses(quote(request.scope.get("root_path", "")))


def _path(request: Request) -> str:
    return str(request.scope["path"].removeprefix(request.scope.get("root_path", "")))


def _html(request: Request, page: Page, status: int = 200) -> Response:
    text = render(page, _path(request), _addresses(request))
    return HTMLResponse(text, status, {"Cache-Control": "no-cache"})


async def _in_readers_language(
    answer: Callable[[Request], Awaitable[Response]], request: Request
) -> Response:
    """A language that is asked for is kept: in a cookie, and for the player's other devices."""
    asked, setting = request.query_params.get("language"), None
    with suppress(RefusedError):  # A page can be read while the database cannot.
        call = await call_from(request, None)
        setting = call.player and call.player.language
        if call.player and asked in languages() and asked != setting:
            await call.store.database.write(players.update, call.player.id, language=asked)
    with speaking(choose_language(asked, setting, language())):
        response = await answer(request)
    if asked in languages():
        response.set_cookie("language", asked or "", _YEAR, path=_addresses(request).root or "/")
    return response


async def _listed_page(page: Callable[[], Page], request: Request) -> Response:
    return _html(request, page())


async def _find(request: Request, code: str) -> Table:
    call = await call_from(request, None)
    return await call.store.table(code, call.caller)


async def _table(request: Request) -> Response:
    try:
        table = await _find(request, request.path_params["code"])
    except RefusedError as error:
        page = play.missing(msg("This table cannot be opened"), error.message)
        return _html(request, page, status_of(error))
    return _html(request, play.table(table.id, table.rules))


async def _join(request: Request) -> Response:
    """Takes a short code, or a whole link that was pasted in its place."""
    typed = request.query_params.get("code", "")
    if not typed:
        return _html(request, play.join())
    code = typed.strip().partition("#")[0].partition("?")[0].rstrip("/.").rpartition("/")[2]
    try:
        table = await _find(request, code)
    except RefusedError as error:
        return _html(request, play.join(typed, error.message))
    return RedirectResponse(_addresses(request).page(f"/t/{table.id}"), 303)


async def _about_rules(describe: Callable[[str, list[str]], object], request: Request) -> Response:
    query = request.query_params
    answer = describe(query.get("game", ""), query.getlist("rule"))
    return Response(json.dumps(answer, default=str), media_type="application/json")


async def _picture(request: Request) -> Response:
    game = request.path_params["game"]
    if game not in GAME_CARDS:
        raise HTTPException(404)
    return Response(game_picture(game), 200, {"Cache-Control": "max-age=86400"}, "image/svg+xml")


async def _messages(request: Request) -> Response:
    path, script = assets.messages_script(choose_language(request.path_params["language"]))
    if path != _path(request):
        raise HTTPException(404)
    return Response(script, 200, {"Cache-Control": _FOR_EVER}, "text/javascript")


async def _manifest(_: Request) -> Response:
    return Response(json.dumps(assets.manifest()), media_type="application/manifest+json")


async def _favicon(request: Request) -> Response:
    return RedirectResponse(_addresses(request).static("icon.svg"))


async def _guide_by_another_name(request: Request) -> Response:
    try:
        game = game_name(request.path_params["name"])
    except RulesError:
        raise HTTPException(404) from None
    return RedirectResponse(_addresses(request).page(f"/learn/{game}"), 308)


async def _not_found(request: Request, _: Exception) -> Response:
    """A page for a person who has lost their way, and the usual error for a program."""
    error = RefusedError(msg("There is nothing at this address."), "not-found")
    if "text/html" in request.headers.get("accept", "") and not _path(request).startswith("/api/"):
        return _html(request, play.missing(msg("Page not found"), error.message), 404)
    return error_response(error)
