"""`bonepile serve`: the site."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

from bonepile.cli.help import N_
from bonepile.cli.options import (
    Data,
    data_folder,
    flag,
    option,
    seconds_in,
    whole_from,
)
from bonepile.cli.output import say
from bonepile.cli.owner_options import Database, location_of
from bonepile.i18n import msg
from bonepile.server import addresses, folder, ports
from bonepile.server.errors import ServerError
from bonepile.server.settings import DEFAULT_PACE, Limits, Settings

HELP = N_("Run the site, and open it in your browser.")

_LOOPBACK = "127.0.0.1"
_HIGHEST_PORT = 65_535


def serve(
    host: Annotated[
        str | None,
        option(
            "H",
            N_(
                "The address to listen on. 0.0.0.0 lets your network in; by default only this "
                "computer can play."
            ),
        ),
    ] = None,
    port: Annotated[
        int | None,
        option(
            "P",
            N_("By default the last one used, or else the first free one from 8777."),
            parser=whole_from(0, _HIGHEST_PORT),
        ),
    ] = None,
    data: Data = None,
    database: Database = None,
    no_browser: Annotated[bool, flag("--no-browser", N_("Open no browser."))] = False,
    public_url: Annotated[
        str | None, option("URL", N_("The address, with any path, behind a tunnel or proxy."))
    ] = None,
    pace: Annotated[
        float, option("SECONDS", N_("How long a bot takes over each play."), parser=seconds_in)
    ] = DEFAULT_PACE,
    limit: Annotated[
        list[str] | None, option("NAME=VALUE", N_("Change one of the server's limits; repeatable."))
    ] = None,
) -> None:
    if host is not None and not host.strip():
        raise ServerError(msg("--host needs an address, such as 0.0.0.0."))
    home, limits = data_folder(data), Limits.parse(limit or ())
    public = None if public_url is None else addresses.checked_public_url(public_url)
    location = location_of(data, database)
    shared_database = None if isinstance(location, Path) else location
    with ExitStack() as held:
        if shared_database is None:
            lock = folder.lock(home)
            if lock is None:
                is_particular = any(given is not None for given in (host, port, public, limit))
                _join_running(home, is_particular or pace != DEFAULT_PACE, no_browser)
                return
            held.callback(lock.release)
        last_port = None if shared_database else folder.recall(home).get("port")
        choices = ports.usual_ports(last_port) if port is None else [port]
        listener = held.enter_context(ports.listen(host or _LOOPBACK, choices))
        bound, taken = listener.getsockname()[:2]
        own = addresses.url_at(_LOOPBACK if addresses.is_wildcard(bound) else bound, taken)
        shared = [addresses.url_at(address, taken) for address in _shared_addresses(bound)]
        if shared_database is None:
            chosen = {"port": taken} if port is None else {}
            folder.remember(home, url=own, shared_url=public or next(iter(shared), own), **chosen)

        def on_ready() -> None:
            _announce(own, [public] if public else shared, shared_database or home)
            if not no_browser:
                threading.Thread(target=_open_browser, args=(own,), daemon=True).start()

        from bonepile.server.launch import run

        network_url, token = next(iter(shared), None), os.getenv("BONEPILE_METRICS_TOKEN")
        settings = Settings(home, pace, limits, public, network_url, shared_database, token)
        with suppress(KeyboardInterrupt):
            run(settings, listener, on_ready)


def _join_running(home: Path, is_particular: bool, no_browser: bool) -> None:
    url = folder.recall(home).get("url")
    if is_particular or not isinstance(url, str):
        raise ServerError(
            msg(
                "Another Bonepile server is already using the data folder {folder}. Stop it "
                "first, or name another folder with --data.",
                folder=f"{home} ({url})" if url else home,
            ),
            "already-running",
        )
    say(msg("Bonepile is already running at {url}", url=url))
    if not no_browser:
        _open_browser(url)


def _shared_addresses(bound: str) -> list[str]:
    if addresses.is_wildcard(bound):
        return addresses.own_addresses()
    return [] if addresses.is_loopback(bound) else [bound]


def _announce(own: str, shared: list[str], place: object) -> None:
    say(msg("Bonepile is running at {url}", url=own))
    if shared:
        say(msg("Friends can join at {url}", url=shared[0]))
        for other in shared[1:]:
            say(msg("On another network, they can join at {url}", url=other))
        _print_qr_code(shared[0])
    else:
        command = "bonepile serve --host 0.0.0.0"
        say(msg("Only this computer can reach it. To let friends in: {command}", command=command))
    say(msg("Games are kept in {place}. Press Ctrl-C to stop.", place=place))


def _print_qr_code(url: str) -> None:
    import segno

    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(sys.stdout, compact=has_blocks, border=2)


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser on top of the server's own terminal.
    has_screen = any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME"))
    )
    if has_screen or not sys.platform.startswith("linux"):
        with suppress(webbrowser.Error, OSError):
            webbrowser.open(url)
