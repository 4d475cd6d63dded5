"""The errors that Bonepile raises on purpose."""

from __future__ import annotations

from collections.abc import Sequence

from bonepile.i18n import Message


class BonepileError(Exception):
    """Bad input of any kind.

    `code` is a stable name for programs, the same one that the server sends.
    The message is for a player, in the language in force when it is read. Its wording may change.
    """

    code = "error"
    cause: Message | str | None = None
    """For a fault in a list of moves, the message without the number of the move."""

    def __init__(self, message: Message | str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code

    @property
    def message(self) -> str:
        return str(self)


class RulesError(BonepileError):
    """A game, option, deal, seat or bot that the rules do not allow."""

    code = "bad-rules"


class NotationError(BonepileError):
    """Text that is not a tile or a move."""

    code = "bad-notation"


class IllegalMoveError(BonepileError):
    """A move that can be read, but not made in this position."""

    code = "illegal-move"


class AmbiguousMoveError(BonepileError):
    """A short form that could mean several moves, which `choices` lists in full."""

    code = "ambiguous-move"
    choices: tuple[str, ...]

    def __init__(self, message: Message | str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class RecordError(BonepileError):
    """A record that cannot be read or replayed."""

    code = "bad-record"


class SolveError(BonepileError):
    """A hand that `solve` cannot solve, or not within its limit."""

    code = "unsolved"


class RefusedError(BonepileError):
    """A request that a table or the server will not carry out."""

    code = "bad-request"
