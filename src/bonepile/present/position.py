"""A position as a page is sent it: the view, where the tiles lie, and the words. Compiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from bonepile.engine.position import distinct_moves
from bonepile.game.move import Move, move_text
from bonepile.game.result import HandResult
from bonepile.game.tabletop import End
from bonepile.game.tile import tile_text
from bonepile.game.view import View
from bonepile.game.view_dict import event_dict, lasting_dict, position_dict
from bonepile.present.changes import Changes, SentValues, with_changes
from bonepile.present.layout import Arranger, Layout, Shape
from bonepile.present.words import Commentary

LATEST_HANDS: Final = 32
"""How many finished hands a position lists, so that its size does not grow with the match."""


def position(view: View, says: Commentary, shape: Shape) -> dict[str, Any]:
    feed = PositionFeed(Arranger(shape))
    feed.follow(view)
    return with_changes({}, feed.changes(view, says, {}))


class PositionFeed:
    """One reader's positions, each told by what has changed, so that a move costs little.

    The first is told whole, and any view may follow any other. After an error, use a new feed.
    """

    def __init__(self, arranger: Arranger | None) -> None:
        """Readers of one table can share an arranger. Without one there is no layout."""
        self._arranger = arranger
        self._view: View | None = None
        self._voice: object = None
        self._events_told = 0
        self._is_new_hand = True
        self._is_new_score = True
        self._layout: Layout | None = None
        self._results, self._rows = _PerHand(), _PerHand()
        self._ends: tuple[End, ...] = ()
        self._end_words: dict[str, dict[str, str]] = {}
        self._has_begun = False
        self._sent_view = SentValues("view.")
        self._sent_layout = SentValues("layout.")
        self._sent_words = SentValues("words.")

    def follow(self, view: View, voice: object = None) -> int:
        """Take up the next view, before `changes`. Gives the index of its first untold move.

        Words are kept while `voice` stays equal, so it must hold every name that they use.
        """
        last = self._view
        is_same_voice = last is not None and view.seat == last.seat and voice == self._voice
        if not is_same_voice:
            self._rows, self._ends = _PerHand(), ()
        if last is None or not is_same_voice or not (view is last or view.follow(last)):
            self._events_told, self._is_new_hand, self._is_new_score = 0, True, True
        elif view.results is not last.results:
            self._is_new_hand = self._is_new_score = True
        else:
            self._is_new_score = any(event.items for event in view.history[self._events_told :])
        self._view, self._voice = view, voice
        return self._events_told

    def changes(
        self,
        view: View,
        says: Commentary | None,
        made_by: dict[int, str],
        offers_moves: bool = True,
        last_words: dict[str, str | None] | None = None,
    ) -> Changes:
        """`made_by` names whoever made a move in place of its seat, by the move's index.

        `last_words` replace the usual ones. Either every call has `says`, or none does.
        """
        changes: Changes = []
        if not self._has_begun:
            layout: object = None if self._arranger is None else {}
            changes += [["view", {}], ["layout", layout], ["words", None if says is None else {}]]
        legal = view.legal_moves() if offers_moves else ()
        self._tell_view(view, legal, changes)
        if (
            self._arranger is not None
            and (laid := self._arranger.lay_out(view)) is not self._layout
        ):
            self._layout = laid
            self._sent_layout.update(laid.to_dict(), changes)
        if says is not None:
            self._tell_words(view, says, made_by, changes)
            words = self._passing_words(view, says, legal)
            self._sent_words.update(words | last_words if last_words else words, changes)
        self._has_begun, self._events_told = True, len(view.history)
        self._is_new_hand = self._is_new_score = False
        return changes

    def _tell_view(self, view: View, legal: tuple[Move, ...], changes: Changes) -> None:
        if self._is_new_hand:
            results = self._results.of(view, HandResult.to_dict)
            self._sent_view.update(lasting_dict(view, results), changes)
        self._sent_view.update(position_dict(view, legal), changes)
        events = [event_dict(event) for event in view.history[self._events_told :]]
        self._add_events("view.history", events, changes)

    def _tell_words(
        self, view: View, says: Commentary, made_by: dict[int, str], changes: Changes
    ) -> None:
        if self._is_new_hand:
            result = says.result(view.result) if view.result else None
            self._sent_words.update({"stage": says.stage(), "result": result}, changes)
        if self._is_new_score:
            sheet = says.sheet_with(self._rows.of(view, says.sheet_row))
            self._sent_words.update({"score_sheet": sheet}, changes)
        history = view.history
        untold = range(self._events_told, len(history))
        events = [says.event(history[at], by=made_by.get(at)) for at in untold]
        self._add_events("words.events", events, changes)

    def _add_events(self, path: str, events: list[Any], changes: Changes) -> None:
        """Only their number is kept, since a hand may have a hundred."""
        if self._events_told and events:
            changes.append([path, self._events_told, events])
        elif events or (self._is_new_hand and not self._events_told):
            changes.append([path, events])

    def _passing_words(
        self, view: View, says: Commentary, legal: tuple[Move, ...]
    ) -> dict[str, Any]:
        history = view.history
        return {
            "turn": says.turn(),
            "duty": says.duty(),
            "count": says.count(),
            "flash": says.flash(history[-1]) if history else None,
            "ends": self._words_for_ends(view.ends, says),
            "moves": {move_text(move.code): _move_words(says, move) for move in legal},
            "choices": _choices(view, legal),
            "matadors": [tile_text(tile) for tile in says.matadors()],
            "match_result": says.match_result(),
        }

    def _words_for_ends(self, ends: tuple[End, ...], says: Commentary) -> dict[str, dict[str, str]]:
        """Most ends stay as they were from move to move."""
        words: dict[str, dict[str, str]] = {}
        for at, end in enumerate(ends):
            if at < len(self._ends) and end is self._ends[at]:
                words[end.name] = self._end_words[end.name]
            else:
                words[end.name] = {
                    "place": says.place(end),
                    "needs": says.needs(end),
                    "text": says.end(end),
                }
        self._ends, self._end_words = ends, words
        return words


class _PerHand:
    """Something that is made once for each of the latest finished hands."""

    def __init__(self) -> None:
        self._results: tuple[HandResult, ...] = ()
        self._made: list[Any] = []

    def of(self, view: View, make: Callable[[HandResult], Any]) -> list[Any]:
        known = {id(result): self._made[at] for at, result in enumerate(self._results)}
        results = view.results[-LATEST_HANDS:]
        self._made = [known.get(id(result)) or make(result) for result in results]
        self._results = results
        return self._made


def _move_words(says: Commentary, move: Move) -> dict[str, Any]:
    return {"text": says.move(move), "calls_for": says.calls_for(move), "label": says.label(move)}


def _choices(view: View, legal: tuple[Move, ...]) -> dict[str, list[str]]:
    """For each playable tile, its moves that really differ."""
    plays: dict[str, list[int]] = {}
    for move in legal:
        if tile := move.tile:
            plays.setdefault(tile_text(tile), []).append(move.code)
    return {
        text: list(map(move_text, distinct_moves(view.board, codes) if len(codes) > 1 else codes))
        for text, codes in plays.items()
    }
