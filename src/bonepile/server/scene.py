"""The costly parts of a state, as JSON: each is made once a move, however many are sent it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from bonepile.engine.position import distinct_moves
from bonepile.game.move import move_text
from bonepile.game.view import View
from bonepile.game.words import Commentary, ScoreSheet
from bonepile.layout import Arranger
from bonepile.server.bodies import Arrangement
from bonepile.server.table import Table


class _Told(NamedTuple):
    """A seat's sentences so far, to be added to rather than made again."""

    setting: tuple[object, ...]
    moves: tuple[int, ...]
    events: list[str]
    scores: tuple[object, ...]
    score_sheet: ScoreSheet


class Scene:
    """Everything here is worked out from one seat's `View`. `at` is a count of moves to stop at."""

    def __init__(self, at: int | None = None) -> None:
        self._at = at
        self._version = -1
        self._views: dict[int | None, View] = {}
        self._parts: dict[tuple[object, ...], bytes] = {}
        self._arrangers: dict[Arrangement, Arranger] = {}
        self._told: dict[int | None, _Told] = {}

    def view(self, table: Table, seat: int | None) -> bytes:
        view, key = self._seen(table, seat), ("view", seat)
        if key not in self._parts:
            data = view.to_dict()
            if self._at is not None or view.is_over:
                data["legal_moves"] = []
            if view.is_over:
                data |= {"turn": None, "hand_over": True}
            self._parts[key] = to_json(data)
        return self._parts[key]

    def layout(self, table: Table, seat: int | None, shape: Arrangement) -> bytes:
        view, key = self._seen(table, seat), ("layout", shape)
        if key not in self._parts:
            if shape not in self._arrangers:
                self._arrangers[shape] = Arranger(shape)
            self._parts[key] = to_json(self._arrangers[shape].lay_out(view).to_dict())
        return self._parts[key]

    def words(self, table: Table, seat: int | None, names: list[str]) -> bytes:
        view, key = self._seen(table, seat), ("words", seat, *names)
        if key not in self._parts:
            # On a shared device nobody is "you".
            is_shared = seat is not None and any(
                other.is_local and other.person == table.sheet.seats[seat].person
                for other in table.sheet.seats
            )
            says = Commentary(view, names, second_person=not is_shared)
            told = self._tell(view, says, (view.hand_number, is_shared, *names))
            words = words_of(view, says) | {"events": told.events, "score_sheet": told.score_sheet}
            if table.sheet.ended_early and self._at is None:
                words |= {"turn": "The host ended the match early.", "duty": None}
            if view.is_over or self._at is not None:
                words |= {"moves": {}, "choices": {}}
            if len(self._parts) > 4 * len(names):
                self._parts.clear()
            self._parts[key] = to_json(words)
        return self._parts[key]

    def _seen(self, table: Table, seat: int | None) -> View:
        if table.sheet.version != self._version:
            self._version, self._views, self._parts = table.sheet.version, {}, {}
        if seat not in self._views:
            view = table.view(seat) if self._at is None else table.view_after(seat, self._at)
            if table.sheet.ended_early and self._at is None:
                view = replace(view, _match_winners=table.sheet.standing.winners)
            self._views[seat] = view
        return self._views[seat]

    def _tell(self, view: View, says: Commentary, setting: tuple[object, ...]) -> _Told:
        moves, scores = view._sight.moves, (view.scores, view.result)
        old = self._told.get(view.seat)
        if old and (old.setting != setting or moves[: len(old.moves)] != old.moves):
            old = None
        events = old.events if old else []
        events = [*events, *map(says.event, view.history[len(events) :])]
        sheet = old.score_sheet if old and old.scores == scores else says.score_sheet()
        told = self._told[view.seat] = _Told(setting, moves, events, scores, sheet)
        return told


def _choices(view: View) -> dict[str, list[str]]:
    """For each playable tile, its moves that really differ."""
    plays: dict[str, list[int]] = {}
    for move in view.legal_moves():
        if move.tile is not None:
            plays.setdefault(str(move.tile), []).append(move._code)
    return {
        tile: list(map(move_text, distinct_moves(view._table, codes) if codes[1:] else codes))
        for tile, codes in plays.items()
    }


def words_of(view: View, says: Commentary) -> dict[str, Any]:
    return {
        "stage": says.stage(),
        "turn": says.turn(),
        "duty": says.duty(),
        "count": says.count(),
        "ends": {
            end.name: {"place": says.place(end), "needs": says.needs(end), "text": says.end(end)}
            for end in view.ends
        },
        "moves": {
            str(move): {"text": says.move(move), "calls_for": says.calls_for(move)}
            for move in view.legal_moves()
        },
        "choices": _choices(view),
        "matadors": [str(tile) for tile in view.hand if says.is_matador(tile)],
        "result": says.result(view.result) if view.result else None,
        "match_result": says.match_result(),
    }
