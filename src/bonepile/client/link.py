"""The addresses of sites and tables, read as people paste them."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from bonepile.errors import BonepileError
from bonepile.game.phrases import quoted
from bonepile.i18n import msg


@dataclass(frozen=True)
class TableLink:
    site: str
    """With the path that the site runs under, and no final slash."""
    table: str
    claim: str | None = None

    @classmethod
    def parse(cls, url: str) -> TableLink:
        """Read an invitation, or a link that moves a seat."""
        address, fragment = split_address(url)
        if found := re.fullmatch(r"(.+//.+)/(?:t|api/tables)/([A-Za-z0-9-]{1,40})", address):
            return cls(found[1], found[2].lower().replace("-", ""), fragment.get("claim"))
        raise BonepileError(
            msg(
                "{given} is not a table's link, which looks like http://HOST:PORT/t/CODE.",
                given=quoted(url),
            ),
            "bad-link",
        )

    def __str__(self) -> str:
        return f"{self.site}/t/{self.table}"


def site_address(url: str) -> str:
    if address := split_address(url)[0]:
        return address
    raise BonepileError(
        msg(
            "{given} is not a site's address, which looks like http://HOST:PORT.", given=quoted(url)
        ),
        "bad-link",
    )


def split_address(url: str) -> tuple[str, dict[str, str]]:
    """The address less its query and final slash, and the values after `#`. Empty if it is none."""
    text = url.strip().lstrip("<").rstrip(">.")
    with suppress(ValueError):
        parts = urlsplit(text if re.match(r"\w+://", text) else f"http://{text}")
        is_site = parts.hostname and parts.port != 0 and not re.search(r"[@\s]", parts.netloc)
        if is_site and parts.scheme in ("http", "https") and re.fullmatch("[!-~]*", parts.path):
            fragment = {name: values[0] for name, values in parse_qs(parts.fragment).items()}
            return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}", fragment
    return "", {}
