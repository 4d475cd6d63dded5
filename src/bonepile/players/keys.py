"""A player's id and secrets, and the name of a device."""

from __future__ import annotations

import secrets

from bonepile.tables.tokens import new_claim

_PREFIX = "bp-"
_BROWSERS = {
    "bonepile": "Bonepile",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def new_player_id() -> str:
    return secrets.token_hex(8)


def new_key() -> str:
    return _PREFIX + secrets.token_hex(24)


def is_key(token: str) -> bool:
    """Whether it is a player's key, rather than a seat's token."""
    return token.startswith(_PREFIX)


def new_recovery_key() -> str:
    """Twice as long as a link's code, because it never runs out."""
    return f"{new_claim()}-{new_claim()}"


def device_label(user_agent: str) -> str | None:
    """Such as "Safari, iPhone". No more of the header is kept."""
    said = user_agent.lower()
    browser = next((name for mark, name in _BROWSERS.items() if mark.lower() in said), None)
    system = next((name for name in _SYSTEMS if name.lower() in said), None)
    return ", ".join(filter(None, (browser, system))) or None
