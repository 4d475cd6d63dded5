"""A position as a page is sent it: the view, where the tiles lie, and the words."""

from __future__ import annotations

from typing import Any

from bonepile.engine.position import distinct_moves
from bonepile.game.move import move_text
from bonepile.game.view import View
from bonepile.present.layout import Shape, lay_out
from bonepile.present.words import Commentary


def position(view: View, says: Commentary, shape: Shape) -> dict[str, Any]:
    return {
        "view": view.to_dict(),
        "layout": lay_out(view, shape).to_dict(),
        "words": words_of(view, says) | {"events": says.events()},
    }


def _choices(view: View) -> dict[str, list[str]]:
    """For each playable tile, its moves that really differ."""
    plays: dict[str, list[int]] = {}
    for move in view.legal_moves():
        if tile := move.tile:
            plays.setdefault(str(tile), []).append(move.code)
    return {
        text: list(map(move_text, distinct_moves(view.board, codes) if codes[1:] else codes))
        for text, codes in plays.items()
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
        "matadors": list(map(str, filter(says.is_matador, view.hand)))
        if view.rules.join_sum
        else [],
        "result": says.result(view.result) if view.result else None,
        "match_result": says.match_result(),
    }
