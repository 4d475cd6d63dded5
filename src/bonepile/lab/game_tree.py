"""A match as a game tree, in which each dealt or drawn tile is an event of chance."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bonepile.engine.moves import DRAW
from bonepile.engine.opening import tiles_to_deal
from bonepile.engine.rng import Rng
from bonepile.engine.rules import Rules
from bonepile.engine.sampling.sampler import Sampler
from bonepile.engine.tiles import set_size
from bonepile.game.deal import Deal
from bonepile.game.hand import Hand
from bonepile.game.view import View
from bonepile.lab.actions import actions_of
from bonepile.lab.observation import TILE_INDEX, TILES
from bonepile.lab.view_text import dealt_text, recollection

MOST_HANDS = 1000
"""Hands can score nothing for ever, but a tree must end. A match this long is drawn."""


@dataclass(frozen=True)
class GameNode:
    """Never changed, so a copy is the node itself.

    A chance outcome is a tile's index, or the size of the set plus the seat that wins the lot.
    The boneyard has no order until chance picks from it.
    """

    rules: Rules
    earlier: tuple[Hand, ...] = ()
    recollections: tuple[tuple[str, ...], ...] = ()
    """What each seat saw of each earlier hand."""
    earlier_events: int = 0
    """How many actions and outcomes the earlier hands took."""
    events: int = 0
    dealt: tuple[int, ...] = ()
    hand: Hand | None = None
    """None until the deal is complete."""
    is_drawing: bool = False

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    @property
    def is_over(self) -> bool:
        return self.hand is not None and self.hand.scores_after is not None

    @property
    def turn(self) -> int | None:
        """None when it is chance's turn, or nobody's."""
        if self.hand is None or self.is_drawing or self.is_over:
            return None
        return self.hand.board.turn

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.hand and self.hand.match_winners) or ()

    @cached_property
    def offered(self) -> dict[int, int]:
        """Each legal action, with its move."""
        if self.hand is None or self.turn is None:
            return {}
        return actions_of(self.rules).offered(self.hand.board.legal(), self.turn)

    @cached_property
    def outcomes(self) -> list[int]:
        """What chance may do. All are equally likely."""
        rules = self.rules
        if self.hand is not None:
            left = self.hand.deal.tiles[self.hand.board.next_draw :] if self.is_drawing else ()
            return sorted(TILE_INDEX[tile] for tile in left)
        if len(self.dealt) == rules.players * rules.hand_size:
            return [set_size(rules.max_pip) + seat for seat in range(rules.players)]
        return [TILE_INDEX[tile] for tile in self._undealt()]

    def after(self, event: int) -> GameNode:
        """The child for one of `offered` or `outcomes`."""
        hand = self.hand
        if hand is None:
            return self._after_dealing(event)
        if self.is_drawing:
            tiles, top = list(hand.deal.tiles), hand.board.next_draw
            tiles.insert(top, tiles.pop(tiles.index(TILES[event])))
            deal = Deal(tuple(tiles), hand.deal.starter)
            drawn = Hand(self.rules, deal, hand.opening, [*hand.moves, DRAW])
            return self._child(hand=drawn, is_drawing=False)
        if self.offered[event] == DRAW:
            return self._child(is_drawing=True)
        moved = Hand(self.rules, hand.deal, hand.opening, [*hand.moves, self.offered[event]])
        return self._child(hand=moved)._or_next_deal()

    def view(self, seat: int) -> View | None:
        """None during a deal."""
        if self.hand is None:
            return None
        finished = (*self.earlier, self.hand) if self.is_over else self.earlier
        results = tuple([hand.result for hand in finished])
        return View(self.hand.seen_by(seat), results, self.hand.outcome)

    def knowledge(self, seat: int) -> str:
        """All that a seat has seen of the match, a hand to a line."""
        size, view = self.rules.hand_size, self.view(seat)
        now = recollection(view) if view else dealt_text(self.dealt[seat * size :][:size])
        lines = (f"seat {seat}", *(seen[seat] for seen in self.recollections), now)
        return "\n".join(lines) + (" draw" if self.is_drawing else "")

    def imagined_events(self, seat: int, seed: int) -> list[int]:
        """This hand's events again, with hidden tiles drawn evenly from all that fit the view."""
        rules, hand = self.rules, self.hand
        assert hand is not None
        sight = hand.seen_by(seat)
        sampled = [TILE_INDEX[tile] for tile in Sampler(sight, Rng(seed)).deal]
        in_hands = rules.players * rules.hand_size
        events, boneyard = sampled[:in_hands], iter(sampled[in_hands:])
        if self._draws_lots():
            events.append(set_size(rules.max_pip) + sight.opening.leader)
        board, actions = sight.opening_board(), actions_of(rules)
        for move in sight.moves:
            events.append(actions.of_move(move, board.turn))
            if move == DRAW:
                events.append(next(boneyard))
            board.apply(move)
        return [*events, actions.of_move(DRAW, board.turn)] if self.is_drawing else events

    def _child(self, **changes: Any) -> GameNode:
        return replace(self, events=self.events + 1, **changes)

    def _undealt(self) -> list[int]:
        dealt = set(self.dealt)
        return [tile for tile in tiles_to_deal(self.rules, len(self.earlier)) if tile not in dealt]

    def _draws_lots(self) -> bool:
        return (self.earlier[-1].next_lead_by() if self.earlier else self.rules.lead) == "lot"

    def _after_dealing(self, outcome: int) -> GameNode:
        starter = outcome - set_size(self.rules.max_pip)
        if starter >= 0:
            return self._child(hand=self._opened(starter))
        child = self._child(dealt=(*self.dealt, TILES[outcome]))
        if len(child.dealt) < self.rules.players * self.rules.hand_size or self._draws_lots():
            return child
        return replace(child, hand=child._opened(0))

    def _opened(self, starter: int) -> Hand:
        deal = Deal((*self.dealt, *self._undealt()), starter)
        return self.earlier[-1].followed_by(deal) if self.earlier else Hand.first(self.rules, deal)

    def _or_next_deal(self) -> GameNode:
        hand = self.hand
        assert hand is not None
        if not self.is_over or hand.match_winners is not None:
            return self
        if len(self.earlier) + 1 == MOST_HANDS:
            return self
        views = filter(None, map(self.view, range(self.rules.players)))
        seen = (*self.recollections, tuple(map(recollection, views)))
        return GameNode(self.rules, (*self.earlier, hand), seen, self.events, self.events)
