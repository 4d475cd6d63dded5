"""Whether a server dealt a finished hand as it had promised. See docs/fair-deals.md."""

from __future__ import annotations

from bonepile.client import RemoteState
from bonepile.client.connection import reading_an_answer
from bonepile.game.deal import Fairness, read_deal
from bonepile.game.fairness import fault_in
from bonepile.game.tile import tile_of
from bonepile.i18n import Message, msg


@reading_an_answer()
def fault_in_deal(
    state: RemoteState, commitment: str | None, entropy: str | None
) -> Message | str | None:
    """`commitment` and `entropy` are what this seat saw and sent before the deal."""
    rules, view, sent = state.rules, state.view, state.data["fairness"]
    assert view is not None
    proof = Fairness(sent["commitment"], sent["secret"], tuple(sent["entropy"]))
    deal = read_deal(rules, view.hand_number, sent["deal"])
    if commitment not in (None, proof.commitment):
        return msg("the commitment is not the one that was shown before the deal")
    if entropy is not None and entropy not in proof.entropy:
        return msg("your randomness was left out")
    draws = [event.drawn for event in view.history if event.move.kind == "draw"]
    laid = {event.move.tile for event in view.history if event.seat == view.seat}
    dealt = {*view.hand, *laid} - {*draws, None}
    if dealt != set(map(tile_of, deal.hand(rules, state.seat))):
        return msg("your hand is not the one in the deal")
    boneyard = map(tile_of, deal.boneyard(rules))
    if any(drawn not in (None, due) for drawn, due in zip(draws, boneyard, strict=False)):
        return msg("the tiles that you drew are not those in the deal")
    return fault_in(rules, view.hand_number, deal, proof)
