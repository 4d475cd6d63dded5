"""A table's state, read into the library's own types. docs/protocol.md describes the JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from bonepile.client.connection import not_bonepile, reading_an_answer
from bonepile.engine.rules import Rules
from bonepile.errors import BonepileError
from bonepile.game.options import rules_from
from bonepile.game.view import View
from bonepile.i18n import msg


@dataclass(frozen=True)
class RemoteState:
    version: int
    rules: Rules
    phase: str
    """`waiting` before the first deal, `playing`, `between` hands, or `over`."""
    seat: int
    view: View | None
    """None before the first deal."""
    must_move: bool
    must_get_ready: bool
    """Whether the next deal waits for this seat."""
    can_return: bool
    """Whether a stand-in is playing this seat."""
    data: dict[str, Any] = field(repr=False)
    """All that the server sent."""


@reading_an_answer()
def read_state(sent: dict[str, Any]) -> RemoteState:
    rules, seat, phase = rules_from(sent["game"], sent["rules"]), sent["seat"], sent["phase"]
    if seat is None:
        raise BonepileError(msg("You have no seat at this table."), "not-seated")
    if len(sent["seats"]) != rules.players or seat not in range(rules.players):
        raise not_bonepile()
    view = sent["view"] and View.from_dict(sent["view"])
    own = sent["seats"][seat]
    is_own_to_play = own["kind"] == "human"
    return RemoteState(
        version=int(sent["version"]),
        rules=rules,
        phase=phase,
        seat=seat,
        view=view,
        must_move=is_own_to_play and phase == "playing" and view.turn == seat,
        must_get_ready=is_own_to_play and phase in ("waiting", "between") and not own["ready"],
        can_return="return" in sent["you"]["may"],
        data=sent,
    )
