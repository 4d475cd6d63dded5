"""The player that this terminal is at each site, and their games there."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

from bonepile.cli import output
from bonepile.cli.terminal.data_folder import KeptFile
from bonepile.client.connection import Connection, reading_an_answer
from bonepile.errors import BonepileError
from bonepile.i18n import all_of, msg, msg_in
from bonepile.present.words import GAME_CARDS

_MOST_FINISHED = 5
_OUTCOMES = {
    "won": msg_in("my game", "Won"),
    "lost": msg_in("my game", "Lost"),
    "tied": msg_in("my game", "Tied"),
}
KEY_REFUSALS = ("bad-key", "no-player")


class PlayerKeys:
    """A key is sent only to the site that gave it."""

    def __init__(self, folder: Path) -> None:
        self._file = KeptFile(folder, "players", {"keys": {}})

    def sites(self) -> list[str]:
        return list(self._file.read()["keys"])

    def key_for(self, site: str) -> str | None:
        key: str | None = self._file.read()["keys"].get(site)
        return key

    def sign_in(self, site: str, code: str) -> None:
        # The folder is known to be writable before a code that works once is spent.
        with self._file.changing() as kept, closing(Connection(site)) as connection:
            answer = connection.request("/api/devices", {"code": code.strip()})
            with reading_an_answer():
                kept["keys"][site] = str(answer["key"])

    def sign_out(self, site: str) -> None:
        key = self.key_for(site)
        if key is None:
            raise BonepileError(msg("This terminal is no player at {site}.", site=site))
        with closing(Connection(site)) as connection, reading_an_answer():
            for device in self._ask(connection, "/api/me/devices")["devices"]:
                if device["is_this"]:
                    connection.request(
                        f"/api/me/devices/{device['id']}", None, key, method="DELETE"
                    )
        self._forget(site)

    def show_games(self, site: str) -> None:
        """Those that wait for the player come first."""
        with closing(Connection(site)) as connection, reading_an_answer():
            name = self._ask(connection, "/api/me")["name"] or msg("a player with no name")
            tables = self._ask(connection, f"/api/me/tables?limit={_MOST_FINISHED}")["tables"]
            output.say(msg("At {site} you are {name}.", site=site, name=name))
            tables.sort(key=lambda table: (not table["awaited"], table["phase"] == "over"))
            for table in tables:
                output.say(f"  {site}/t/{table['id']}  {_summary(table)}")
            if any(table["phase"] != "over" for table in tables):
                output.say(msg("Go on with one: bonepile play --join LINK"))

    def signed_out(self, site: str) -> BonepileError:
        """Forget a key that the site has refused, and say so."""
        self._forget(site)
        return BonepileError(
            msg(
                "This terminal has been signed out of {site}. 'bonepile me LINK' adds it again.",
                site=site,
            ),
            "no-player",
        )

    def _ask(self, connection: Connection, path: str) -> dict[str, Any]:
        try:
            return connection.request(path, None, self.key_for(connection.site))
        except BonepileError as error:
            raise (
                self.signed_out(connection.site) if error.code in KEY_REFUSALS else error
            ) from None

    def _forget(self, site: str) -> None:
        with self._file.changing() as kept:
            kept["keys"].pop(site, None)


def _summary(table: dict[str, Any]) -> object:
    card = GAME_CARDS.get(table["game"])
    stage = _OUTCOMES.get(table["outcome"], msg_in("my game", "Over"))
    if table["phase"] != "over":
        stage = msg_in("my game", "Your turn") if table["awaited"] else msg_in("my game", "Waiting")
    others = [
        name or msg("Open seat") for at, name in enumerate(table["names"]) if at != table["seat"]
    ]
    game = card.title if card else table["game"]
    return msg("{stage}: {game} with {names}", stage=stage, game=game, names=all_of(others))
