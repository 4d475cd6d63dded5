"""Deals drawn evenly from all those that fit what a seat has seen."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from bonepile.engine.board import NOBODY, Board, zeros
from bonepile.engine.opening import holder_of_highest
from bonepile.engine.rng import Rng
from bonepile.engine.sampling.evidence import Evidence
from bonepile.engine.sampling.matching import find_deal
from bonepile.engine.sight import Sight

_WARM_UP_SWEEPS: Final = 8
_SHORT_CYCLE: Final = 4
_LONG_CYCLE_ODDS: Final = 32


@final
class Sampler:
    """A Markov chain over whole deals, which moves tiles round short cycles of places.

    Each step is as likely as its reverse, so every deal that fits is equally likely. The chain
    starts from a deal that fits and never leaves those, so it cannot fail or stall.
    """

    def __init__(self, sight: Sight, rng: Rng) -> None:
        evidence = Evidence(sight)
        deal = find_deal(evidence)
        self.is_consistent: Final = len(deal) > 0
        """False for a reported game in which somebody passed or led against the rules."""
        if not len(deal):
            evidence = Evidence(sight, False)
            deal = find_deal(evidence)
        self.evidence: Final = evidence
        self.deal: Final = deal
        self.rng: Final = rng
        self.loose: Final = _loose_places(evidence, deal)
        self.path: Final = zeros(4 * len(self.loose) + _SHORT_CYCLE)
        for _ in range(_WARM_UP_SWEEPS):
            self.advance()

    def advance(self) -> None:
        """Move on to another deal."""
        self.rotate(len(self.loose))
        self.shuffle_boneyard()

    def rotate(self, times: i64) -> None:
        """Move on to a deal nearby: each time, a few tiles change places."""
        step: i64
        for step in range(times if len(self.loose) else i64(0)):  # noqa: B007 - typed, so that the loop is unboxed
            is_long = self.rng.below(_LONG_CYCLE_ODDS) == 0
            self._rotate_once(len(self.path) if is_long else i64(_SHORT_CYCLE))

    def shuffle_boneyard(self) -> None:
        self.rng.shuffle_from(self.deal, self.evidence.board.next_draw)

    def fill(self, board: Board) -> None:
        """Set a board to the present position, with the hidden tiles of the current deal."""
        evidence = self.evidence
        board.copy_from(evidence.board)
        board.deal = self.deal
        place: i64
        for place in range(board.next_draw):
            tile = self.deal[place]
            if evidence.known[place] != tile and not board.is_laid(tile):
                board.reveal(evidence.owners[place], tile)

    def _rotate_once(self, most_swaps: i64) -> None:
        """Swap tiles through one place until it holds one that fits, or else undo it all."""
        evidence = self.evidence
        count: i64 = len(self.loose)
        pivot = self.loose[self.rng.below(count)]
        swaps: i64 = 0
        while swaps < most_swaps:
            other = self.loose[self.rng.below(count)]
            if not evidence.allows(other, self.deal[pivot]):
                other = pivot
            self._swap(pivot, other)
            self.path[swaps] = other
            swaps += 1
            if evidence.allows(pivot, self.deal[pivot]):
                if self._lead_fits():
                    return
                break
        while swaps:
            swaps -= 1
            self._swap(pivot, self.path[swaps])

    def _swap(self, one: i64, other: i64) -> None:
        tile = self.deal[one]
        self.deal[one] = self.deal[other]
        self.deal[other] = tile

    def _lead_fits(self) -> bool:
        leader = self.evidence.leader_holds_highest
        if leader == NOBODY:
            return True
        board = self.evidence.board
        return holder_of_highest(self.deal, board.players, board.hand_size) == leader


def _loose_places(evidence: Evidence, deal: vec[i64]) -> vec[i64]:
    """The hidden places, less those of laid tiles that can only have come the way they did."""
    places = vec[i64](evidence.hidden_places())
    loose = vec[i64]()
    for place in places:
        if not evidence.board.is_laid(deal[place]) or _could_move(
            evidence, places, place, deal[place]
        ):
            loose = append(loose, place)
    return loose


def _could_move(evidence: Evidence, places: vec[i64], place: i64, tile: i64) -> bool:
    for other in places:
        both_dealt = place < evidence.dealt_count and other < evidence.dealt_count
        if other != place and not both_dealt and evidence.allows(other, tile):
            return True
    return False
