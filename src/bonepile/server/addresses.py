"""The addresses at which people can reach this server."""

from __future__ import annotations

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from bonepile.game.phrases import quoted
from bonepile.server.refusal import ServerError
from bonepile.server.settings import Settings

OPEN_UP = (
    "Only this computer can reach this table. To let friends on your network in, stop Bonepile "
    "and start it with: bonepile serve --host 0.0.0.0. Your games will still be here."
)
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtual",
    "vmnet",
    "vmware",
    "tun",
    "utun",
    "wsl",
    "bridge",
)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. They are read, never probed."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                rank = (is_virtual, not text.startswith("192.168."), not address.is_private)
                ranked.append((rank, text))
    return [text for _, text in sorted(ranked)]


@lru_cache(maxsize=32)  # Asked twice for every move.
def site_of(url: str) -> tuple[str, int | None] | None:
    """The host and any unusual port of a web address; None if it is not one."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
            return None
        return parts.hostname, None if parts.port in _DEFAULT_PORTS.values() else parts.port
    except ValueError:
        return None


def checked_public_url(url: str) -> str:
    bare = url.strip().rstrip("/")
    if site_of(bare) is None or any(mark in bare.partition("://")[2] for mark in "/?#@ "):
        raise ServerError(
            "--public-url must be a site's address with no path, such as "
            f"https://dominoes.example.org, not {quoted(url)}."
        )
    return bare


def shared_url(settings: Settings, used: str) -> str:
    """The address to give to others, knowing the one that the caller used."""
    site = site_of(used)
    is_shareable = site is not None and not is_loopback(site[0]) and not is_wildcard(site[0])
    return settings.public_url or (used if is_shareable else settings.network_url or used)


def advice_on(url: str) -> str | None:
    site = site_of(url)
    return OPEN_UP if site is None or is_loopback(site[0]) else None


def qr_code(url: str) -> str:
    import segno

    return segno.make_qr(url).svg_data_uri(scale=6, light="white")
