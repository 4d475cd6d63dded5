"""Table ids, seat tokens and claims: how they are made, read and hashed."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from typing import TypedDict

# No vowels, so that no code spells a word; no digits, which are misread as letters.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 8
_CLAIM_LENGTH = 16
_GROUP = 4


class StoredToken(TypedDict):
    token_hash: str
    key_hash: str | None
    salt: str


def new_table_id() -> str:
    return _letters(_ID_LENGTH)


def new_claim() -> str:
    return spoken(_letters(_CLAIM_LENGTH))


def spoken(code: str) -> str:
    """Such as BKTW-RMPX."""
    return "-".join(code[at : at + _GROUP] for at in range(0, len(code), _GROUP)).upper()


def plain(code: str) -> str:
    """An id or a claim, however it was typed."""
    return "".join(code.lower().replace("-", " ").split())


def new_token(key: str | None) -> tuple[str, StoredToken]:
    """A random token. With an idempotency key it can be made again, but only with that key."""
    salt = secrets.token_hex(32) if key else ""
    token = token_from(salt, key) if key else secrets.token_hex(24)
    return token, {"token_hash": hashed(token), "key_hash": key and hashed(key), "salt": salt}


def token_from(salt: str, key: str) -> str:
    return hmac.new(salt.encode(), key.encode(), "sha256").hexdigest()[:48]


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()


def _letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))
