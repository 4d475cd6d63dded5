"""Whom the coach is talking to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from bonepile.i18n import Message


class Audience(NamedTuple):
    names: Sequence[str]
    you: int | None
    """The seat that is called "you". Every other goes by its name."""

    def about(self, seat: int, to_them: Message, of_them: Message, **values: object) -> Message:
        """One of two forms of a sentence. The second is given the seat's `name`."""
        form = to_them if seat == self.you else of_them.filled(name=self.names[seat])
        return form.filled(**values)
