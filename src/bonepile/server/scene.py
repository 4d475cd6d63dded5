"""The costly parts of a state, as JSON: each is made once a move, however many are sent it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_json

from bonepile.game.result import Outcome
from bonepile.game.view import View
from bonepile.present.layout import Arranger
from bonepile.present.position import words_of
from bonepile.present.words import Commentary
from bonepile.server.bodies import Arrangement
from bonepile.server.table import Table


@dataclass(slots=True)
class _Story:
    """What one seat has been told of a hand, to be added to rather than made again."""

    view: View
    version: int
    results: int = -1
    lasting: bytes = b""
    moves: int = 0
    history: bytes = b""
    voice: tuple[object, ...] = ()
    events: list[str] = field(default_factory=list)
    scores: tuple[object, ...] = ()
    score_sheet: bytes = b""

    def view_json(self, changes: dict[str, Any]) -> bytes:
        view = self.view
        if self.results != len(view.results):
            self.results, self.lasting = len(view.results), _inside(view.lasting_dict())
        if events := view.history_list(self.moves):
            self.history += b"," * bool(self.moves) + _inside(events)
            self.moves += len(events)
        position = _inside(view.position_dict() | changes)
        return b'{%b,%b,"history":[%b]}' % (self.lasting, position, self.history)

    def words_json(self, names: list[str], is_shared: bool, changes: dict[str, Any]) -> bytes:
        view = self.view
        says = Commentary(view, names, second_person=not is_shared)
        if self.voice != (voice := (is_shared, *names)):
            self.voice, self.events, self.scores = voice, [], ()
        self.events += map(says.event, view.history[len(self.events) :])
        if self.scores != (scores := (view.scores, view.result)):
            self.score_sheet, self.scores = to_json(says.score_sheet()), scores
        words = _inside(words_of(view, says) | changes | {"events": self.events})
        return b'{%b,"score_sheet":%b}' % (words, self.score_sheet)


class Scene:
    """Everything here is worked out from one seat's `View`. `at` is a count of moves to stop at."""

    def __init__(self, at: int | None = None) -> None:
        self._at = at
        self._version = -1
        self._parts: dict[tuple[object, ...], bytes] = {}
        self._arrangers: dict[Arrangement, Arranger] = {}
        self._stories: dict[int | None, _Story] = {}

    def view(self, table: Table, seat: int | None) -> bytes:
        story, key = self._story(table, seat), ("view", seat)
        if key not in self._parts:
            changes: dict[str, Any] = {}
            if self._at is not None or story.view.is_over:
                changes["legal_moves"] = []
            if story.view.is_over:
                changes |= {"turn": None, "hand_over": True}
            self._parts[key] = story.view_json(changes)
        return self._parts[key]

    def layout(self, table: Table, seat: int | None, shape: Arrangement) -> bytes:
        story, key = self._story(table, seat), ("layout", shape)
        if key not in self._parts:
            if shape not in self._arrangers:
                self._arrangers[shape] = Arranger(shape)
            self._parts[key] = to_json(self._arrangers[shape].lay_out(story.view).to_dict())
        return self._parts[key]

    def words(self, table: Table, seat: int | None, names: list[str]) -> bytes:
        story, key = self._story(table, seat), ("words", seat, *names)
        if key not in self._parts:
            # On a shared device nobody is "you".
            is_shared = seat is not None and any(
                other.is_local and other.person == table.sheet.seats[seat].person
                for other in table.sheet.seats
            )
            changes: dict[str, Any] = {}
            if table.sheet.ended_early and self._at is None:
                changes |= {"turn": "The host ended the match early.", "duty": None}
            if story.view.is_over or self._at is not None:
                changes |= {"moves": {}, "choices": {}}
            if len(self._parts) > 4 * len(names):
                self._parts.clear()
            self._parts[key] = story.words_json(names, is_shared, changes)
        return self._parts[key]

    def _story(self, table: Table, seat: int | None) -> _Story:
        version, story = table.sheet.version, self._stories.get(seat)
        if version != self._version:
            self._version, self._parts = version, {}
        if story is None or story.version != version:
            view = table.view(seat) if self._at is None else table.view_after(seat, self._at)
            if table.sheet.ended_early and self._at is None:
                view = replace(view, outcome=Outcome("ended", table.sheet.standing.winners))
            if story is not None and view.follow(story.view):
                story.view, story.version = view, version
            else:
                story = self._stories[seat] = _Story(view, version)
        return story


def _inside(content: dict[str, Any] | list[Any]) -> bytes:
    """Its JSON without the outer brackets."""
    return to_json(content)[1:-1]
