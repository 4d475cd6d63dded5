"""A position as a page is sent it: the view, where the tiles lie, and the words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bonepile.engine.moves import lays_tile
from bonepile.engine.position import distinct_moves
from bonepile.game.move import Move, move_text
from bonepile.game.tabletop import End
from bonepile.game.view import View
from bonepile.i18n import language
from bonepile.present.layout import Arranger, Shape
from bonepile.present.words import Commentary

LATEST_HANDS = 32
"""How many finished hands a position lists, so that its size does not grow with the match."""


def position(view: View, says: Commentary, shape: Shape) -> dict[str, Any]:
    return PositionBuilder().build(view, says, shape)


@dataclass(slots=True)
class _Told:
    """What one seat has been told of a hand. Lists are replaced, never changed in place."""

    view: View
    results: int = -1
    lasting: dict[str, Any] = field(default_factory=dict)
    history: list[dict[str, Any]] = field(default_factory=list)
    voice: object = None
    events: list[str] = field(default_factory=list)
    scores: object = None
    score_sheet: object = None
    stage: str = ""
    ends: dict[tuple[str, int, int], dict[str, Any]] = field(default_factory=dict)
    """The words for each end, most of which stay as they were from move to move."""


class PositionBuilder:
    """Builds the positions of one match, working only on what is new since the last."""

    def __init__(self) -> None:
        self._told: dict[tuple[int | None, str], _Told] = {}
        self._layouts: dict[Shape, tuple[Arranger, object, dict[str, Any]]] = {}

    def build(
        self,
        view: View,
        says: Commentary | None,
        shape: Shape | None,
        made_by: Mapping[int, str] | None = None,
        voice: object = None,
    ) -> dict[str, Any]:
        """`made_by` names whoever made a move in place of its seat, by the move's index.

        Words are kept while `voice` stays equal, so it must hold every name that they use.
        """
        told = self.follow(view)
        return {
            "view": _view(told),
            "layout": shape and self._layout(view, shape),
            "words": says and _words(told, says, made_by or {}, voice),
        }

    def follow(self, view: View) -> _Told:
        """What this seat was last told, or a fresh start if the view does not continue that."""
        told = self._told.get(key := (view.seat, language()))
        if told is None or not (view is told.view or view.follow(told.view)):
            told = self._told[key] = _Told(view)
        told.view = view
        return told

    def _layout(self, view: View, shape: Shape) -> dict[str, Any]:
        moves, end = view.sight.moves, len(view.sight.moves)
        while end and not lays_tile(moves[end - 1]):
            end -= 1
        moment = view.hand_number, moves[:end], view.ends, view.trains
        arranger, known, layout = self._layouts.get(shape) or (Arranger(shape), None, {})
        if moment != known:
            layout = arranger.lay_out(view).to_dict()
            self._layouts[shape] = arranger, moment, layout
        return layout


def _view(told: _Told) -> dict[str, Any]:
    view = told.view
    if told.results != len(view.results):
        latest = replace(view, results=view.results[-LATEST_HANDS:])
        told.results, told.lasting = len(view.results), latest.lasting_dict()
    told.history = told.history + view.history_list(len(told.history))
    return {**told.lasting, **view.position_dict(), "history": told.history}


def _words(
    told: _Told, says: Commentary, made_by: Mapping[int, str], voice: object
) -> dict[str, Any]:
    view = told.view
    if told.voice != voice:
        told.voice, told.events, told.scores, told.ends = voice, [], None, {}
    told.events = told.events + [
        says.event(view.history[at], by=made_by.get(at))
        for at in range(len(told.events), len(view.history))
    ]
    if told.scores != (scores := (view.scores, len(view.results))):
        told.scores, told.score_sheet = scores, says.score_sheet(latest=LATEST_HANDS)
    told.stage = told.stage or says.stage()
    legal = view.legal_moves()
    return {
        "stage": told.stage,
        "turn": says.turn(),
        "duty": says.duty(),
        "count": says.count(),
        "flash": says.flash(view.history[-1]) if view.history else None,
        "ends": {end.name: _end_words(told, says, end) for end in view.ends},
        "moves": {str(move): _move_words(says, move) for move in legal},
        "choices": _choices(view, legal),
        "matadors": list(map(str, filter(says.is_matador, view.hand)))
        if view.rules.join_sum
        else [],
        "result": says.result(view.result) if view.result else None,
        "match_result": says.match_result(),
        "events": told.events,
        "score_sheet": told.score_sheet,
    }


def _end_words(told: _Told, says: Commentary, end: End) -> dict[str, Any]:
    if (key := (end.name, end.number, end.openings)) not in told.ends:
        told.ends[key] = {"place": says.place(end), "needs": says.needs(end), "text": says.end(end)}
    return told.ends[key]


def _move_words(says: Commentary, move: Move) -> dict[str, Any]:
    return {"text": says.move(move), "calls_for": says.calls_for(move), "label": says.label(move)}


def _choices(view: View, legal: tuple[Move, ...]) -> dict[str, list[str]]:
    """For each playable tile, its moves that really differ."""
    plays: dict[str, list[int]] = {}
    for move in legal:
        if tile := move.tile:
            plays.setdefault(str(tile), []).append(move.code)
    return {
        text: list(map(move_text, distinct_moves(view.board, codes) if codes[1:] else codes))
        for text, codes in plays.items()
    }
