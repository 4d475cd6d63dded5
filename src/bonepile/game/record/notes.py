"""What a server adds to a hand's record: who made moves for others, and what was taken back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from bonepile.errors import RecordError
from bonepile.game.deal import Deal
from bonepile.game.hand import Hand
from bonepile.i18n import msg


class Notes(NamedTuple):
    deal: Deal
    moves: tuple[int, ...]
    """The hand as it was read. It may since have been undone and played otherwise."""
    made_by: Mapping[str, str]
    taken_back: int

    def to_dict(self, hand: Hand) -> dict[str, Any]:
        """As much as is still true of the hand."""
        if hand.deal.tiles != self.deal.tiles:
            return {}
        made_by = {}
        for index, (then, now) in enumerate(zip(self.moves, hand.moves, strict=False)):
            if then != now:
                break
            if str(index) in self.made_by:
                made_by[str(index)] = self.made_by[str(index)]
        written = {"made_by": made_by, "taken_back": self.taken_back}
        return {key: value for key, value in written.items() if value}


def read_notes(entry: Mapping[str, Any], hand: Hand) -> Notes | None:
    made_by, taken_back = entry.get("made_by") or {}, entry.get("taken_back") or 0
    if not made_by and not taken_back:
        return None
    if not isinstance(made_by, Mapping) or not all(isinstance(n, str) for n in made_by.values()):
        raise RecordError(msg('"made_by" must give a name for the index of each such move.'))
    if type(taken_back) is not int or taken_back < 0:
        raise RecordError(msg('"taken_back" must be a whole number, 0 or more.'))
    names = {str(index): name for index, name in made_by.items()}
    return Notes(hand.deal, tuple(hand.moves), names, taken_back)
