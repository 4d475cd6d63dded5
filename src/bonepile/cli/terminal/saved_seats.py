"""Taking a seat at a server's table, and keeping its token so as to come back to it."""

from __future__ import annotations

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from bonepile.cli.terminal.data_folder import locked
from bonepile.cli.terminal.player_keys import KEY_REFUSALS, PlayerKeys
from bonepile.cli.terminal.seating import title_of
from bonepile.client import RemoteSeat
from bonepile.client.connection import StatusListener
from bonepile.client.link import TableLink
from bonepile.errors import BonepileError, RecordError
from bonepile.game.record.files import read_json, write_json
from bonepile.i18n import msg

FORMAT = "bonepile-seat"
VERSION = 1


class SavedSeat:
    """One for each table and name or bot, so that two terminals can sit at one table."""

    def __init__(self, folder: Path, url: str, name: str | None, bot: str | None) -> None:
        self._folder, self._url, self._name, self._bot = folder, url, name, bot
        self._link = TableLink.parse(url)
        self._kept = self._find() or {}

    def sit(self, on_status: StatusListener) -> RemoteSeat:
        claim = self._link.claim
        if not claim and (seat := self._come_back(on_status)):
            return seat
        # The key is kept before it is sent, so that a lost answer does not cost the seat.
        if self._kept.get("claim") != claim or "key" not in self._kept:
            self.keep(key=secrets.token_hex(16), claim=claim)
        name = self._name or (self._bot and str(msg("{name} bot", name=title_of(self._bot))))
        # A bot plays as nobody, so that its results are not the player's.
        players = PlayerKeys(self._folder)
        key = None if self._bot else players.key_for(self._link.site)
        try:
            seat = RemoteSeat.join(
                self._url,
                name,
                player_key=key,
                idempotency_key=self._kept["key"],
                on_status=on_status,
            )
        except BonepileError as error:
            if key and error.code in KEY_REFUSALS:
                raise players.signed_out(self._link.site) from None
            if error.code == "bad-claim" and (seat := self._come_back(on_status)):
                return seat
            raise
        self.keep(token=seat.token)
        return seat

    def move_to(self, url: str) -> None:
        """A rematch is a new table that takes the same token."""
        self._url, self._link = url, TableLink.parse(url)
        self._kept = {"token": self._kept["token"]}
        self.keep()

    def sent_for(self, hand: int) -> tuple[str | None, str | None]:
        """The commitment seen and the entropy sent, if this hand was asked for."""
        kept = self._kept if self._kept.get("hand") == hand else {}
        return kept.get("commitment"), kept.get("entropy")

    def keep(self, **fields: object) -> None:
        about = {"format": FORMAT, "version": VERSION, "table": str(self._link)}
        self._kept = {"name": self._name, "bot": self._bot} | self._kept | about | fields
        with locked(self._folder, "seats") as place:
            write_json(place / self._file_name(), self._kept, private=True)

    def forget(self) -> None:
        with locked(self._folder, "seats") as place:
            (place / self._file_name()).unlink(missing_ok=True)
        self._kept = {}

    def _come_back(self, on_status: StatusListener) -> RemoteSeat | None:
        if not self._kept.get("token"):
            return None
        seat = RemoteSeat(self._url, str(self._kept["token"]), on_status)
        try:
            seat.state()
        except BonepileError as error:
            seat.close()
            if error.code not in ("bad-token", "bad-key", "not-seated"):
                raise
            self.forget()
            return None
        return seat

    def _file_name(self) -> str:
        who = repr((self._kept.get("name"), self._kept.get("bot")))
        return f"{digest(str(self._link))}-{digest(who)}.json"

    def _find(self) -> dict[str, Any] | None:
        mine = []
        for path in sorted(self._folder.glob(f"seats/{digest(str(self._link))}-*.json")):
            with suppress(RecordError):
                kept = read_json(path)
                is_readable = isinstance(kept, dict) and kept.get("version") == VERSION
                if is_readable and kept.get("bot") == self._bot:
                    mine.append(kept)
        named = [kept for kept in mine if kept.get("name") == self._name]
        seated = [kept for kept in named + mine * (self._name is None) if kept.get("token")]
        return next(iter(seated + named), None)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
