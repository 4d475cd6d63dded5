"""One deal that fits the evidence, found by augmenting paths, so that no luck is needed."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from bonepile.engine.board import NOBODY, zeros
from bonepile.engine.sampling.evidence import Evidence
from bonepile.engine.tiles import UNKNOWN, lead_rank


@final
class _Matching:
    def __init__(self, evidence: Evidence, claim: i64) -> None:
        self.evidence: Final = evidence
        self.claim: Final = claim
        """The tile that gave the leader the lead, or `UNKNOWN` to leave the lead aside."""
        self.deal: Final = evidence.known[:]
        self.places: Final = vec[i64](evidence.hidden_places())
        self.visits: Final = zeros(len(self.deal))
        self.attempt: i64 = 0

    def complete(self) -> bool:
        for tile in self.evidence.hidden:
            self.attempt += 1
            if not self._place(tile):
                return False
        return True

    def _place(self, tile: i64) -> bool:
        for place in self.places:
            if self.deal[place] == UNKNOWN and self._allows(place, tile):
                self.deal[place] = tile
                return True
        for place in self.places:
            if self.visits[place] != self.attempt and self._allows(place, tile):
                self.visits[place] = self.attempt
                if self._place(self.deal[place]):
                    self.deal[place] = tile
                    return True
        return False

    def _allows(self, place: i64, tile: i64) -> bool:
        evidence = self.evidence
        if not evidence.allows(place, tile):
            return False
        is_dealt = place < evidence.dealt_count
        if tile == self.claim:
            return is_dealt and evidence.owners[place] == evidence.leader_holds_highest
        return self.claim == UNKNOWN or not is_dealt or lead_rank(tile) < lead_rank(self.claim)


def find_deal(evidence: Evidence) -> vec[i64]:
    """A whole deal that fits, or an empty one if the evidence contradicts itself."""
    for claim in _possible_claims(evidence):
        matching = _Matching(evidence, claim)
        if matching.complete():
            return matching.deal
    return zeros(0)


def _possible_claims(evidence: Evidence) -> list[int]:
    leader = evidence.leader_holds_highest
    if leader == NOBODY:
        return [UNKNOWN]
    best_known: i64 = -1
    for tile in evidence.known[: evidence.dealt_count]:
        if tile != UNKNOWN and lead_rank(tile) > best_known:
            best_known = lead_rank(tile)
    claims: list[int] = []
    for tile in evidence.hidden:
        if lead_rank(tile) > best_known and evidence.allows(
            leader * evidence.board.hand_size, tile
        ):
            claims.append(tile)
    return sorted(claims, key=lead_rank, reverse=True)
