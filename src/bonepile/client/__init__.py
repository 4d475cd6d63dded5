"""A seat at a server's table, for the terminal and for people's own bots. See docs/own-bot.md."""

from bonepile.client.connection import OfflineError
from bonepile.client.seat import RemoteSeat
from bonepile.client.state import RemoteState

__all__ = ["OfflineError", "RemoteSeat", "RemoteState"]
