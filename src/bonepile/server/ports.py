"""Finding a port to listen on."""

from __future__ import annotations

import errno
import socket
import sys
from collections.abc import Iterable

from bonepile.game.phrases import quoted
from bonepile.i18n import Message, msg
from bonepile.server.errors import ServerError

DEFAULT_PORT = 8777
_NEIGHBOURS = 20
_ANY = 0
_BACKLOG = 2048


def usual_ports(remembered: object) -> list[int]:
    """The last port comes first, because what a browser has stored is tied to the port."""
    last = [remembered] if type(remembered) is int and 0 < remembered < 65_536 else []
    return [*last, *range(DEFAULT_PORT, DEFAULT_PORT + _NEIGHBOURS), _ANY]


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first of the ports that is free."""
    for port in ports:
        try:
            return _listening(host, port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                fault = msg("Port {port} is in use by another program.", port=port)
            elif error.errno == errno.EACCES:
                fault = msg("You are not allowed to use port {port}.", port=port)
            else:
                raise _bad_host(host, error.strerror) from error
        except (UnicodeError, TypeError) as error:
            raise _bad_host(host, msg("it is not an address")) from error
    advice = msg("{cause} Choose another with --port, or leave that out.", cause=fault)
    raise ServerError(advice, "port-in-use")


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol makes asyncio turn off Nagle's delay on each connection.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except BaseException:
        listener.close()
        raise
    return listener


def _bad_host(host: str, reason: Message | str | None) -> ServerError:
    return ServerError(
        msg(
            "Cannot listen on {host}: {cause}. --host takes an address of this computer, or "
            "0.0.0.0 for all of them.",
            host=quoted(host),
            cause=reason,
        )
    )
