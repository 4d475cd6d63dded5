"""The moves on offer, and what a typed line means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from bonepile.cli.terminal.typed_commands import word
from bonepile.errors import AmbiguousMoveError, NotationError
from bonepile.game.move import Move
from bonepile.game.notation.spelling import number_trains
from bonepile.game.tile import Tile
from bonepile.game.view import View
from bonepile.i18n import msg


class Menu:
    """Moves that come to the same position are offered once, in their shortest form."""

    def __init__(self, view: View) -> None:
        self._view = view
        offered: dict[Move, str] = {}
        for move in sorted(view.legal_moves(), key=lambda m: m.tile or (-1, -1), reverse=True):
            text, meant = _shortest(view, move)
            offered.setdefault(meant, text)
        self.moves = list(offered)
        self.texts = list(offered.values())

    def label(self, number: int) -> str:
        """What to type for an entry: its number, with `#` if that reads as a tile in hand."""
        return f"#{number}" if self._tile_like(str(number)) else str(number)

    def entry_for(self, move: Move | str) -> tuple[str, str]:
        """The label and the text under which a legal move is offered."""
        at = self.moves.index(_shortest(self._view, self._view.parse_move(move))[1])
        return self.label(at + 1), self.texts[at]

    def read(self, line: str, names: Sequence[str] = ()) -> Move:
        """The move that a line means. An empty one makes the only move, if there is only one."""
        text, last = line.strip(), len(self.moves)
        if not text and len(self.moves) == 1:
            return self.moves[0]
        if not text:
            raise NotationError(
                msg(
                    "Type a move or its number, 1 to {last}, or {help}.",
                    last=last,
                    help=word("help"),
                )
            )
        found = re.fullmatch(r"(#?) ?([0-9]{1,4})", text)
        if not found or not self.moves:
            return self._view.parse_move(number_trains(text, names))
        is_marked, digits = found.groups()
        if 1 <= int(digits) <= len(self.moves) and not digits.startswith("0"):
            if not is_marked and (tile := self._tile_like(digits)):
                raise AmbiguousMoveError(
                    msg(
                        "Type {tile} for the tile, or #{number} for that move.",
                        tile=tile,
                        number=digits,
                    )
                )
            return self.moves[int(digits) - 1]
        if is_marked or len(digits) == 1:
            raise NotationError(
                msg("There is no move {number}. The last is {last}.", number=digits, last=last)
            )
        return self._view.parse_move(text)

    def _tile_like(self, digits: str) -> Tile | None:
        if len(digits) != 2:
            return None
        tile = Tile(*sorted(map(int, digits), reverse=True))
        return tile if tile in self._view.hand else None


def _shortest(view: View, move: Move) -> tuple[str, Move]:
    if move.halves and move.end and move.tile:
        is_matador = view.rules.join_sum == move.tile.weight
        first, last = move.halves if is_matador else move.tile
        place = move.end.rpartition("-")[2]
        for text in (str(move.tile), f"{first}-{last}@{place}"):
            with suppress(AmbiguousMoveError):
                return text, view.parse_move(text)
    return str(move), move
