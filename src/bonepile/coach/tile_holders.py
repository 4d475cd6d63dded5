"""Where each unseen tile can be, as far as the lead, the draws and the passes prove."""

from __future__ import annotations

from collections import defaultdict

from bonepile.engine.sampling.sampler import Sampler


def possible_holders(sampler: Sampler) -> dict[int, set[int]]:
    """For each unseen tile, the seats that may hold it. The boneyard counts as one more seat.

    A deal that fits is a matching of tiles to places. A tile can be at another place exactly if
    that edge lies on an alternating cycle, which the transitive closure below finds.
    """
    evidence, deal = sampler.evidence, sampler.deal
    places = evidence.hidden_places()
    tiles = [deal[place] for place in places]
    # Bit j of takes[i]: place i could take the tile that is now at place j.
    takes = [
        sum(1 << index for index, tile in enumerate(tiles) if evidence.allows(place, tile))
        for place in places
    ]
    reaches = takes.copy()
    for middle in range(len(places)):
        for index, reached in enumerate(reaches):
            if reached >> middle & 1:
                reaches[index] |= reaches[middle]
    holders = defaultdict(set)
    for source, tile in enumerate(tiles):
        if not evidence.board.is_laid(tile):
            for target, place in enumerate(places):
                if takes[target] >> source & 1 and reaches[source] >> target & 1:
                    holders[tile].add(evidence.owners[place])
    return dict(holders)
