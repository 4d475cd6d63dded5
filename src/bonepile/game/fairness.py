"""Deals that a server cannot choose, and that anybody can check. See docs/fair-deals.md."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Sequence

from bonepile.engine.rules import Rules
from bonepile.game.deal import Deal, Fairness, shuffled_deal
from bonepile.i18n import msg

_SECRET_BYTES = 32


def new_secret() -> str:
    """Drawn afresh for each hand, so that one hand's secret says nothing about the next."""
    return secrets.token_hex(_SECRET_BYTES)


def commitment_to(secret: str) -> str:
    return _digest(secret)


def fair_deal(rules: Rules, hand_number: int, secret: str, entropy: Sequence[str]) -> Deal:
    """The one deal that follows from the server's secret and a text from each seat."""
    # Hashing each text first keeps one seat's text from posing as several.
    key = _digest("\n".join([secret, *map(_digest, entropy)]))
    deal = shuffled_deal(rules, hand_number, bytes.fromhex(key))
    return deal._replace(fairness=Fairness(commitment_to(secret), secret, tuple(entropy)))


def fault_in(rules: Rules, hand_number: int, deal: Deal, proof: Fairness) -> str | None:
    """Why the proof does not account for the deal; None if it does."""
    if commitment_to(proof.secret) != proof.commitment.lower():
        return str(msg("the secret is not the one that the server committed to"))
    due = fair_deal(rules, hand_number, proof.secret, proof.entropy)
    if _holdings(rules, due) != _holdings(rules, deal) or due.starter != deal.starter:
        return str(msg("the tiles are not those that the secret and the players' randomness give"))
    return None


def _holdings(rules: Rules, deal: Deal) -> list[Sequence[int]]:
    """The order of the boneyard matters; the order within a hand does not."""
    hands = [sorted(deal.hand(rules, seat)) for seat in range(rules.players)]
    return [*hands, deal.boneyard(rules)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
