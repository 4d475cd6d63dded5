"""Naming the players in a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from bonepile.game.phrases import listed


@dataclass(frozen=True, slots=True)
class Voice:
    """Names are never changed, not even by a capital, so each method knows where it stands."""

    names: Sequence[str]
    you: int | None

    def subject(self, *seats: int) -> str:
        """At the start of a sentence: "You", "North", "You and North"."""
        return self._listed(seats, "You")

    def object(self, *seats: int) -> str:
        return self._listed(seats, "you")

    def owner(self, seat: int) -> str:
        """Inside a sentence: "your", "North's"."""
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def does(self, seats: Sequence[int], verb: str) -> str:
        """Such as "You win", "North wins", "North and South win"."""
        is_third_person = len(seats) == 1 and seats[0] != self.you
        return f"{self.subject(*seats)} {verb}{'s' * is_third_person}"

    def _listed(self, seats: Sequence[int], you: str) -> str:
        others = [self.names[seat] for seat in seats if seat != self.you]
        return listed([you, *others] if self.you in seats else others, "and")
