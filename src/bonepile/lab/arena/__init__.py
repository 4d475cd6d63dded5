"""Measures bots against each other. docs/arena.md describes `arena` and its report."""

from bonepile.lab.arena.report import ArenaReport
from bonepile.lab.arena.runner import arena

__all__ = ["ArenaReport", "arena"]
