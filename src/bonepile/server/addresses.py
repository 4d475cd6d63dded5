"""The addresses at which people can reach this server."""

from __future__ import annotations

import ipaddress
import re
import socket
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from bonepile.game.phrases import quoted
from bonepile.i18n import msg
from bonepile.server.errors import ServerError
from bonepile.server.settings import Settings

# Parts of the names of adapters that lead to this computer's own containers and virtual machines,
# and of those that lead into a VPN, where only its other members can follow.
_INTERNAL = re.compile(
    r"^(docker|podman|cni|br-|virbr|lx[cd]br|vboxnet|vmnet|vnic|bridge1\d\d)|^veth(?!ernet)"
    r"|virtualbox|vmware|wsl|default switch"
)
_VPN = re.compile(r"^(u?tun|tap|wg|zt|ppp|ipsec)|vpn|tailscale|zerotier|wireguard|nordlynx|warp")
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
    """This computer's IPv4 addresses that others can reach, with its home network's first."""
    import psutil

    ranked, states = [], psutil.net_if_stats()
    for name, entries in psutil.net_if_addrs().items():
        state = states.get(name.partition(":")[0])
        if state is None or not state.isup or _INTERNAL.search(name.lower()):
            continue
        for entry in (entry for entry in entries if entry.family == socket.AF_INET):
            address = ipaddress.ip_address(text := entry.address)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                is_vpn = bool(entry.ptp or _VPN.search(name.lower()))
                # An address that ends in .1 is usually this computer's side of a virtual bridge.
                rank = is_vpn, text.endswith(".1"), not address.is_private, text[:8] != "192.168."
                ranked.append((rank, text))
    return [text for _, text in sorted(ranked)]


def with_mapped_forms(addresses: str) -> list[str]:
    """Each address or network, and the form in which a listener on `::` sees an IPv4 one."""
    forms = [address.strip() for address in addresses.split(",")]
    for address in forms.copy():
        with suppress(ValueError):
            network = ipaddress.IPv4Network(address)
            forms.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return forms


@lru_cache(maxsize=32)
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
    if site_of(bare) is None or re.search(r"[?#@\s\\]|//|/\.\.?(/|$)", bare.partition("://")[2]):
        raise ServerError(
            msg(
                "--public-url must be a site's address, such as https://dominoes.example.org or "
                "https://example.org/dominoes, not {given}.",
                given=quoted(url),
            )
        )
    return bare


def base_path(public_url: str | None) -> str:
    """The path that the site is under, such as "/dominoes", or "" at the root."""
    return unquote(urlsplit(public_url or "").path)


def shared_url(settings: Settings, used: str) -> str:
    """The address to give to others, knowing the one that the caller used."""
    site = site_of(used)
    is_shareable = site is not None and not is_loopback(site[0]) and not is_wildcard(site[0])
    return settings.public_url or (used if is_shareable else settings.network_url or used)


def advice_on(url: str) -> str | None:
    site = site_of(url)
    if site is not None and not is_loopback(site[0]):
        return None
    advice = msg(
        "Only this computer can reach this site. To let in other devices on your network, "
        "stop Bonepile and start it with: {command}. Your games will still be here.",
        command="bonepile serve --host 0.0.0.0",
    )
    return str(advice)


def qr_code(url: str) -> str:
    import segno

    return segno.make_qr(url).svg_data_uri(scale=6, light="white")
