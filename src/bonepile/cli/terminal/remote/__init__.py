"""A seat at a server's table. See docs/protocol.md."""

from bonepile.cli.terminal.remote.game import RemoteGame

__all__ = ["RemoteGame"]
