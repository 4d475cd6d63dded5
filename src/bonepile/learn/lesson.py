"""The Matador lesson, played out in advance: every position that a learner can reach.

The page shows these on the table widget. So it needs no table on the server, knows no rules, and
answers each tap at once.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from bonepile.game.match import Match
from bonepile.game.move import Move
from bonepile.i18n import language
from bonepile.learn.lesson_corrections import corrections
from bonepile.learn.staged_matches import staged
from bonepile.learn.texts import content
from bonepile.present.layout import SHAPES
from bonepile.present.position import position
from bonepile.present.words import Commentary

GAME = "matador"

Script = Mapping[str, Any]
Moment = dict[str, Any]
"""static/js/learn/types.d.ts describes its keys."""


def lesson_steps() -> list[dict[str, Any]]:
    return _steps(language())


@cache
def _steps(_language: str) -> list[dict[str, Any]]:
    return [
        {
            "id": key,
            "title": step["title"],
            "start": _moment(staged(GAME, step), step, step["turns"], praise=""),
        }
        for key, step in content("lesson").items()
    ]


def _moment(match: Match, step: Script, turns: Sequence[Script], praise: str) -> Moment:
    shown = {"position": _position(match), "praise": praise}
    if not turns:
        return shown | {"kind": "done", "text": step["moral"]}
    view = match.view(0)
    return shown | {
        "kind": "turn",
        "text": turns[0]["task"],
        "is_quiz": turns[0].get("quiz", False),
        "corrections": corrections(view),
        "moves": {str(move): _after(match, move, step, turns) for move in view.legal_moves()},
    }


def _after(before: Match, move: Move, step: Script, turns: Sequence[Script]) -> Moment:
    turn, *later = turns
    match = before.copy()
    match.play(move)
    laid = str(move).partition("@")[0]
    if laid not in turn["right"]:
        text = turn["detours"][laid]
        return {"kind": "detour", "position": _position(match), "praise": "", "text": text}
    praise = turn["right"][laid]
    if "reply" not in turn:
        return _moment(match, step, later, praise)
    waiting = {"kind": "wait", "position": _position(match), "praise": praise, "text": ""}
    match.play(turn["reply"])
    return waiting | {"next": _moment(match, step, later, praise)}


def _position(match: Match) -> dict[str, Any]:
    view = match.view(0)
    says = Commentary(view, match.players)
    shown = {shape: position(view, says, shape) for shape in SHAPES}
    return {
        "view": shown["wide"]["view"],
        "layouts": {shape: shown[shape]["layout"] for shape in SHAPES},
        "words": to_jsonable_python(shown["wide"]["words"]),
        "seats": [
            {"kind": "bot" if seat else "human", "name": name, "person": seat, "connected": True}
            for seat, name in enumerate(match.players)
        ],
    }
