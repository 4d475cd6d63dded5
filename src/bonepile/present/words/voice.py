"""Choosing the form of a sentence by who it is about: the reader, one player or several."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from bonepile.i18n import Message, all_of, msg_in


class Voice(NamedTuple):
    names: Sequence[str]
    you: int | None = None
    """The seat that is called "you". Every other goes by its name."""

    def listed(self, seats: Sequence[int]) -> Message:
        """To begin a sentence or head a column: "You", "North", "You and North"."""
        others = [self.names[seat] for seat in seats if seat != self.you]
        return all_of([msg_in("in a list of players", "You"), *others][self.you not in seats :])

    def say(self, seats: Sequence[int], yours: Message, theirs: Message, **values: object) -> str:
        """`yours` for the reader alone; otherwise `theirs`, a plural that begins with {names}."""
        if tuple(seats) == (self.you,):
            return str(yours.filled(**values))
        return str(theirs.filled(names=self.listed(seats), count=len(seats), **values))

    def about(self, seat: int, yours: Message, theirs: Message, **values: object) -> Message:
        """`yours` for the reader's seat; otherwise `theirs`, which is given the seat's {name}."""
        form = yours if seat == self.you else theirs.filled(name=self.names[seat])
        return form.filled(**values)
