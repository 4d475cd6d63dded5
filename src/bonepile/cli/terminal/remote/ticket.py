"""Taking a seat, and keeping its token so as to come back to it."""

from __future__ import annotations

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from bonepile.cli.terminal import saves
from bonepile.cli.terminal.remote.link import Link, not_bonepile
from bonepile.errors import BonepileError, RecordError
from bonepile.game.record.files import read_json, write_json

FORMAT = "bonepile-seat"
VERSION = 1
_OWNER_ONLY = 0o700


class Ticket:
    """One for each table and name or bot, so that two terminals can sit at one table."""

    def __init__(self, folder: Path, link: Link, name: str | None, bot: str | None) -> None:
        self._folder, self.link, self._name, self._bot = folder / "seats", link, name, bot
        self._kept = self._find() or {}

    @property
    def token(self) -> str:
        return str(self._kept["token"])

    def request(self, route: str, body: object = None) -> dict[str, Any]:
        """Ask the table, as this seat."""
        return self.link.request(route, self.token, body)

    def sit(self) -> None:
        if self._kept.get("token") and not self.link.claim:
            try:
                self.request("")
                return
            except BonepileError as error:
                if error.code != "bad-token":
                    raise
            self._kept = {}
        # The key is kept before it is sent, so that a lost answer does not cost the seat.
        if self._kept.get("claim") != self.link.claim or "key" not in self._kept:
            self.keep(key=secrets.token_hex(16), claim=self.link.claim)
        name = self._name or (self._bot and f"{self._bot.capitalize()} bot")
        body = {key: value for key, value in (("name", name), ("claim", self.link.claim)) if value}
        try:
            token = self.link.request("/join", None, body, self._kept["key"]).get("token")
        except BonepileError as error:
            if error.code == "bad-claim" and self._kept.get("token"):
                return
            raise
        if not (isinstance(token, str) and token.isascii() and token.isprintable() and token):
            raise not_bonepile()
        self.keep(token=token)

    def move_to(self, table: str) -> None:
        """A rematch is a new table that takes the same token."""
        self.link = Link.parse(f"{self.link.site}/t/{table}")
        self._kept = {"token": self.token}
        self.keep()

    def sent_for(self, hand: int) -> tuple[str | None, str | None]:
        """The commitment seen and the entropy sent, if this hand was asked for."""
        kept = self._kept if self._kept.get("hand") == hand else {}
        return kept.get("commitment"), kept.get("entropy")

    def keep(self, **fields: object) -> None:
        about = {"format": FORMAT, "version": VERSION, "table": self.link.page}
        self._kept = {"name": self._name, "bot": self._bot} | self._kept | about | fields
        with saves.writing_in(self._folder):
            self._folder.chmod(_OWNER_ONLY)
        who = _digest(repr((self._kept["name"], self._kept["bot"])))
        write_json(self._folder / f"{_digest(self.link.page)}-{who}.json", self._kept)

    def _find(self) -> dict[str, Any] | None:
        tickets = []
        for path in sorted(self._folder.glob(f"{_digest(self.link.page)}-*.json")):
            with suppress(RecordError):
                kept = read_json(path)
                if isinstance(kept, dict) and kept.get("version") == VERSION:
                    tickets.append(kept)
        mine = [kept for kept in tickets if kept.get("bot") == self._bot]
        named = [kept for kept in mine if kept.get("name") == self._name and kept.get("token")]
        if self._name is None and not named:
            named = [kept for kept in mine if kept.get("token")]
        unanswered = [kept for kept in mine if kept.get("name") == self._name]
        return next(iter(named + unanswered), None)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
